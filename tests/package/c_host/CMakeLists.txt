cmake_minimum_required(VERSION 3.21)
project(c_host LANGUAGES C)

find_package(terracull QUIET COMPONENTS mesh sound)
if(terracull_FOUND)
    message(FATAL_ERROR "A component that does not exist was found")
endif()

find_package(terracull REQUIRED)
find_package(GLEW REQUIRED)
include(../example_support.cmake)

set(example ${examples}/02-c99-columns)
add_executable(c_host ${example}/main.c ${example}/column_mesher.c glad1_names.c)
target_compile_definitions(c_host PRIVATE EXAMPLE_DIR="${example}")
target_link_libraries(c_host PRIVATE terracull::terracull example_support GLEW::GLEW)

generate_glad(glad_plain 4.6)
file(GLOB sources ${examples}/04-old-engine/*.c)
add_executable(old_engine ${sources})
target_compile_definitions(old_engine PRIVATE EXAMPLE_DIR="${examples}/04-old-engine")
target_link_libraries(old_engine PRIVATE terracull::terracull example_support glad_plain)
