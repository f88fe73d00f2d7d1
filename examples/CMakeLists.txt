add_subdirectory(common)
add_subdirectory(chunk-viewer)

if(NOT TERRACULL_BUILD_TESTS OR NOT TARGET headless_gl)
    return()
endif()

find_path(TERRACULL_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb DOC "stb's headers (Debian: libstb-dev)")
if(NOT TERRACULL_STB_INCLUDE_DIR)
    terracull_leave_out("the numbered examples" "stb_image_write.h was not found (Debian: libstb-dev)")
    return()
endif()

add_library(example_support STATIC common/example_support.c common/stb_image_write.c)
target_include_directories(example_support SYSTEM PRIVATE ${TERRACULL_STB_INCLUDE_DIR})
target_compile_definitions(example_support PRIVATE EXAMPLE_SUPPORT_DIR="${CMAKE_CURRENT_SOURCE_DIR}/common")
target_link_libraries(example_support PUBLIC headless_gl $<$<BOOL:${UNIX}>:m> PRIVATE host_glad)
terracull_warnings(example_support)

# An example is also a test: it fails unless its culled frames match its unculled ones. Arguments: what it links.
function(terracull_example name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
    add_executable(${name} ${sources})
    target_compile_definitions(${name} PRIVATE EXAMPLE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    target_link_libraries(${name} PRIVATE example_support ${ARGN})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    terracull_warnings(${name})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS example)
endfunction()

terracull_example(01-blocks terracull::terrain host_glad)
terracull_example(03-own-indices terracull::cull host_glad)

terracull_example(04-old-engine terracull::terracull host_glad)
# Its two renderers are versions of one file, with the same private names.
set_target_properties(04-old-engine PROPERTIES UNITY_BUILD OFF)
add_test(NAME 04-old-engine_fallback COMMAND 04-old-engine --old-driver)
set_tests_properties(04-old-engine_fallback PROPERTIES LABELS example)

find_package(GLEW QUIET)
find_package(OpenGL QUIET)
if(TARGET GLEW::GLEW AND TARGET OpenGL::GL)
    terracull_example(02-c99-columns terracull::terracull GLEW::GLEW OpenGL::GL)
else()
    message(STATUS "terracull: there is no GLEW, so 02-c99-columns loads OpenGL with glad")
    terracull_example(02-c99-columns terracull::terracull host_glad)
    target_compile_definitions(02-c99-columns PRIVATE EXAMPLE_WITHOUT_GLEW)
endif()
