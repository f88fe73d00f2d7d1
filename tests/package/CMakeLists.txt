# The hosts below are projects of their own, which `run` builds outside the checkout. This target gives the linter their
# compile commands.
add_library(package_hosts OBJECT EXCLUDE_FROM_ALL c_host/glad1_names.c mesh_host/main.cpp windows_host/main.c)
target_link_libraries(package_hosts PRIVATE terracull::terracull)

foreach(case installed subdirectory fetched windows)
    add_test(NAME package_${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${case} ${PROJECT_BINARY_DIR})
    set_tests_properties(package_${case} PROPERTIES LABELS package)
endforeach()

add_test(NAME quoted_code
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/quoted_code.cmake)
