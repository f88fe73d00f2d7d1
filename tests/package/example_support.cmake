# The hosts are the numbered examples, copied beside this file and built as a stranger's project would be.
set(examples ${CMAKE_CURRENT_LIST_DIR}/examples)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(PNG REQUIRED)

add_library(example_support STATIC ${examples}/common/example_support.c ${examples}/common/headless_context.c)
target_include_directories(example_support PUBLIC ${examples}/common)
target_compile_definitions(example_support PRIVATE EXAMPLE_SUPPORT_DIR="${examples}/common")
target_link_libraries(example_support PUBLIC OpenGL::OpenGL OpenGL::EGL PNG::PNG m)
