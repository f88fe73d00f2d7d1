add_test(NAME quoted_code
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/quoted_code.cmake)

# The rest inspects ELF files with Linux's tools.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_test(NAME adoption COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/adoption)

# The hosts below are projects of their own, which `run` builds outside the checkout. This target gives the linter their
# compile commands.
add_library(package_hosts OBJECT EXCLUDE_FROM_ALL
    c_host/glad1_names.c foreign_macros.cpp mesh_host/main.cpp windows_host/main.c)
target_link_libraries(package_hosts PRIVATE terracull::terracull)
target_include_directories(package_hosts PRIVATE ${PROJECT_SOURCE_DIR}/examples/common)
set_target_properties(package_hosts PROPERTIES UNITY_BUILD OFF)

foreach(case installed subdirectory released fetched windows lacking)
    add_test(NAME package_${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${case} ${PROJECT_BINARY_DIR})
    set_tests_properties(package_${case} PROPERTIES LABELS package)
endforeach()
set_tests_properties(package_subdirectory PROPERTIES FIXTURES_SETUP shared_library)
set_tests_properties(package_released PROPERTIES FIXTURES_REQUIRED shared_library SKIP_RETURN_CODE 77)
