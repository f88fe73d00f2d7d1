find_package(GTest REQUIRED)

# One executable from every .cpp file of the calling folder, run by CTest as one test. Arguments: what it links.
function(terracull_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name} ${sources})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name} PRIVATE GTest::gtest_main ${ARGN})
    # Test code gains nothing from optimisation, and compiles in half the time without.
    target_compile_options(${name} PRIVATE -O0)
    terracull_warnings(${name})
    add_test(NAME ${name} COMMAND ${name})
endfunction()

# These two reach inside the library, which a shared one does not export.
if(NOT BUILD_SHARED_LIBS)
    add_subdirectory(unit)
    add_subdirectory(layout)
endif()
add_subdirectory(mesh)
add_subdirectory(world)
add_subdirectory(support)
add_subdirectory(gpu)
if(TERRACULL_BUILD_VIEWER)
    add_subdirectory(app)
    add_subdirectory(render)
endif()
add_subdirectory(c_api)
add_subdirectory(package)
