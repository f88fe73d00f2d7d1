terracull_test(gpu_tests test_support)

# The line that a test spoils, counted by other means than the preprocessor's.
set(box_rules ${PROJECT_SOURCE_DIR}/shaders/cull/box_rules.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${box_rules})
file(READ ${box_rules} text)
string(REGEX REPLACE "bool inside = true;.*" "" text "${text}")
string(REGEX REPLACE "[^\n]" "" text "${text}\n")
string(LENGTH "${text}" line)
target_compile_definitions(gpu_tests PRIVATE BOX_RULES_LINE=${line})
