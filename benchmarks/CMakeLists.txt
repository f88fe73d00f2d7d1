find_package(benchmark REQUIRED)
if(NOT TARGET viewer_mesh OR NOT TARGET headless_gl OR BUILD_SHARED_LIBS)
    message(FATAL_ERROR "The benchmarks need the viewer's worlds, a headless context and a static library: see "
                        "TERRACULL_BUILD_VIEWER, and what was left out above.")
endif()

add_executable(terracull-benchmarks intake.cpp main.cpp plain_mesher.cpp samples.cpp scale.cpp
               still_frame.cpp)
# The baseline packs quads inline, as the library does, and so needs the layout.
target_include_directories(terracull-benchmarks PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(terracull-benchmarks PRIVATE terracull::terrain headless_gl viewer_mesh benchmark::benchmark)
terracull_warnings(terracull-benchmarks)

# It counts GL calls with the tests' spies, which also replace the heap, so it is apart from what is timed.
if(TARGET test_support)
    add_executable(terracull-streaming streaming/main.cpp streaming/stores.cpp)
    target_link_libraries(terracull-streaming PRIVATE test_support viewer_mesh)
    terracull_warnings(terracull-streaming)
endif()
