add_library(world_samples STATIC samples/samples.cpp)
target_include_directories(world_samples PUBLIC samples)
target_compile_options(world_samples PRIVATE -O0)
target_link_libraries(world_samples PRIVATE PkgConfig::CHUNK_CODECS)
terracull_warnings(world_samples)

terracull_test(world_tests viewer_world world_samples)

add_subdirectory(../fuzz fuzz)
