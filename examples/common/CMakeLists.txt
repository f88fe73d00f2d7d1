find_package(OpenGL REQUIRED COMPONENTS EGL)

add_library(headless_gl STATIC headless_context.c)
target_include_directories(headless_gl PUBLIC .)
target_link_libraries(headless_gl PRIVATE OpenGL::EGL)
terracull_warnings(headless_gl)

# The loader of a host, as distinct from the library's private one.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
terracull_generate_glad(${glad})
add_library(host_glad STATIC ${glad}/src/gl.c ${glad}/include/glad/gl.h)
target_include_directories(host_glad SYSTEM PUBLIC ${glad}/include)
