terracull_test(render_tests viewer_render test_support)
target_include_directories(render_tests PRIVATE ${PROJECT_SOURCE_DIR}/cmake/glsl)
