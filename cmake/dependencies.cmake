# What the library needs to build. A parent project's own GLM and spdlog are used if it has defined them.
find_package(Threads REQUIRED)
if(NOT TARGET glm::glm)
    find_package(glm REQUIRED)
endif()

if(TARGET spdlog::spdlog_header_only)
    set(spdlog_folders $<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>)
else()
    find_path(TERRACULL_SPDLOG_INCLUDE_DIR spdlog/spdlog.h REQUIRED DOC "spdlog's headers (Debian: libspdlog-dev)")
    set(spdlog_folders ${TERRACULL_SPDLOG_INCLUDE_DIR})
    if(NOT EXISTS ${TERRACULL_SPDLOG_INCLUDE_DIR}/spdlog/fmt/bundled/format.h)
        find_path(TERRACULL_FMT_INCLUDE_DIR fmt/format.h REQUIRED DOC "fmt's headers (Debian: libfmt-dev)")
        list(APPEND spdlog_folders ${TERRACULL_FMT_INCLUDE_DIR})
    endif()
endif()

# spdlog and fmt, with nothing to link.
add_library(terracull_spdlog_headers INTERFACE)
target_include_directories(terracull_spdlog_headers SYSTEM INTERFACE ${spdlog_folders})
target_compile_definitions(terracull_spdlog_headers INTERFACE FMT_HEADER_ONLY)
# On Windows, fmt 11 and later refuse to compile unless string literals are UTF-8, which is not MSVC's default.
if(MSVC)
    target_compile_options(terracull_spdlog_headers INTERFACE /utf-8)
elseif(WIN32)
    target_compile_options(terracull_spdlog_headers INTERFACE -fexec-charset=UTF-8)
endif()
