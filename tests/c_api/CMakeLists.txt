terracull_test(c_api_tests terracull::terracull example_support host_glad)
target_compile_definitions(c_api_tests PRIVATE EXAMPLE_DIR="${PROJECT_SOURCE_DIR}/examples/01-blocks"
                                               TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
