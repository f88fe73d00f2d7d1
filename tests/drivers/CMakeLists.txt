# The check of each headless backend, and the programs that scripts/drivers uses.
if(NOT TARGET headless_gl)
    return()
endif()

# terracull_driver_program(<target> <source> <what it links>...)
function(terracull_driver_program target source)
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE ${ARGN})
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
    terracull_warnings(${target})
endfunction()

terracull_driver_program(headless_check headless_check.c headless_gl host_glad)
add_test(NAME headless_check COMMAND headless_check)

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()

find_package(glfw3 QUIET)
if(TARGET glfw)
    terracull_headless_library(headless_glfw glfw glfw)
    terracull_driver_program(headless_check_glfw headless_check.c headless_glfw host_glad)
    add_test(NAME headless_check_glfw COMMAND xvfb-run --auto-servernum $<TARGET_FILE:headless_check_glfw>)
else()
    terracull_leave_out("the check of the GLFW backend" "GLFW was not found (Debian: libglfw3-dev)")
endif()

# Never built: it gives the linter, which is Clang, a compile command that finds MinGW's headers.
add_library(headless_wgl_lint OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/common/headless_wgl.c)
target_compile_options(headless_wgl_lint PRIVATE --target=x86_64-w64-mingw32)

terracull_driver_program(record_shaders record_shaders.cpp terracull::mesh_store terracull::terrain headless_gl host_glad)
terracull_driver_program(cull_digest cull_digest.cpp terracull::terrain example_support host_glad)

# No test of CTest's needs this one, and scripts/drivers installs Vulkan's headers before it asks for it.
find_package(Vulkan QUIET)
if(TARGET Vulkan::Vulkan)
    terracull_driver_program(shader_statistics shader_statistics.cpp Vulkan::Vulkan)
endif()
