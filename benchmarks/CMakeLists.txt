find_package(benchmark REQUIRED)
if(NOT TARGET viewer_world)
    message(FATAL_ERROR "The benchmarks mesh the viewer's worlds: turn TERRACULL_BUILD_VIEWER on.")
endif()

add_executable(terracull-benchmarks main.cpp plain_mesher.cpp samples.cpp)
# The baseline packs quads inline, as the library does, and so needs the layout.
target_include_directories(terracull-benchmarks PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(terracull-benchmarks PRIVATE terracull::mesh viewer_world benchmark::benchmark)
terracull_warnings(terracull-benchmarks)
