get_target_property(glad_include host_glad INTERFACE_INCLUDE_DIRECTORIES)
set(function_list ${CMAKE_CURRENT_BINARY_DIR}/gl_functions.inc)
add_custom_command(
    OUTPUT ${function_list}
    COMMAND ${CMAKE_COMMAND} -DHEADER=${glad_include}/glad/gl.h -DOUTPUT=${function_list}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/list_gl_functions.cmake
    DEPENDS host_glad list_gl_functions.cmake
    VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources} ${function_list})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_support PUBLIC terracull::terracull headless_gl host_glad GTest::gtest)
# The loops over blocks and pixels are here; the several hundred GL wrappers are not worth optimising.
target_compile_options(test_support PRIVATE -O1)
set_source_files_properties(gl_spy.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
terracull_warnings(test_support)
