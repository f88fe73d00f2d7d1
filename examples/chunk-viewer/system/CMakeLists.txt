set(family posix)
if(WIN32)
    set(family windows)
endif()

file(GLOB sources CONFIGURE_DEPENDS *_${family}.cpp)
add_library(viewer_system STATIC ${sources})
target_include_directories(viewer_system PUBLIC ..)
target_link_libraries(viewer_system PRIVATE $<$<BOOL:${WIN32}>:psapi>)
terracull_warnings(viewer_system)

if(TERRACULL_BUILD_TESTS AND NOT WIN32)
    # Never built: it gives the linter, which is Clang, a compile command that finds MinGW's headers.
    file(GLOB sources CONFIGURE_DEPENDS *_windows.cpp)
    add_library(viewer_system_lint OBJECT EXCLUDE_FROM_ALL ${sources})
    target_include_directories(viewer_system_lint PRIVATE ..)
    # Clang does not find the C++ library in Debian's folder for it, whose name is no plain version.
    file(GLOB mingw /usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++)
    if(mingw)
        target_include_directories(viewer_system_lint SYSTEM PRIVATE ${mingw} ${mingw}/x86_64-w64-mingw32)
    endif()
    target_compile_options(viewer_system_lint PRIVATE --target=x86_64-w64-mingw32)
    terracull_warnings(viewer_system_lint)
endif()
