cmake_minimum_required(VERSION 3.21)
project(cpp_host LANGUAGES C CXX)

if(TERRACULL_FOLDER)
    add_subdirectory(${TERRACULL_FOLDER} terracull)
else()
    find_package(terracull 0.1 REQUIRED COMPONENTS cull mesh_store terrain)
endif()
include(../example_support.cmake)

# Both kinds of glad 2. The second has the names that the library's own loader would have, but a smaller table: if the
# library reached it, the frame would fail.
generate_glad(glad_plain 4.6)
generate_glad(glad_mx 3.3 --mx)

add_executable(cpp_host ${examples}/01-blocks/main.cpp $<TARGET_OBJECTS:glad_mx>)
target_compile_definitions(cpp_host PRIVATE EXAMPLE_DIR="${examples}/01-blocks")
target_link_libraries(cpp_host PRIVATE terracull::terrain example_support glad_plain)

add_executable(cull_host ${examples}/03-own-indices/main.cpp)
target_compile_definitions(cull_host PRIVATE EXAMPLE_DIR="${examples}/03-own-indices")
target_link_libraries(cull_host PRIVATE terracull::cull example_support glad_plain)

file(GLOB look_sources ${examples}/05-game-look/*.cpp)
add_executable(look_host ${look_sources})
target_compile_definitions(look_host PRIVATE EXAMPLE_DIR="${examples}/05-game-look")
target_link_libraries(look_host PRIVATE terracull::terrain example_support glad_plain)

file(GLOB streaming_sources ${examples}/06-endless-world/*.cpp)
add_executable(streaming_host ${streaming_sources})
target_compile_definitions(streaming_host PRIVATE EXAMPLE_DIR="${examples}/06-endless-world")
target_link_libraries(streaming_host PRIVATE terracull::terrain example_support glad_plain)

add_executable(store_host ${examples}/07-own-vertices/main.cpp)
target_compile_definitions(store_host PRIVATE EXAMPLE_DIR="${examples}/07-own-vertices")
target_link_libraries(store_host PRIVATE terracull::mesh_store example_support glad_plain)
