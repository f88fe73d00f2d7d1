cmake_minimum_required(VERSION 3.21)
project(mesh_host LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(terracull GIT_REPOSITORY ${TERRACULL_URL} GIT_TAG main)
FetchContent_MakeAvailable(terracull)

add_executable(mesh_host main.cpp)
target_link_libraries(mesh_host PRIVATE terracull::mesh)
