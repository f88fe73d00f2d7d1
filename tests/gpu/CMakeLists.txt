terracull_test(gpu_tests test_support)

# The line that a test spoils, counted by other means than the preprocessor's.
set(box_tests ${PROJECT_SOURCE_DIR}/shaders/cull/box_tests.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${box_tests})
file(READ ${box_tests} text)
string(REGEX REPLACE "bool inside = true;.*" "" text "${text}")
string(REGEX REPLACE "[^\n]" "" text "${text}\n")
string(LENGTH "${text}" line)
target_compile_definitions(gpu_tests PRIVATE BOX_TESTS_LINE=${line})
