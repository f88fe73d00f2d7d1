file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(viewer_world STATIC ${sources})
# Text with no #version or #include goes through the preprocessor unchanged.
terracull_embed_shaders(viewer_world viewer worldData ${CMAKE_CURRENT_SOURCE_DIR} blocks.txt)
target_include_directories(viewer_world PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(viewer_world PUBLIC terracull::mesh PRIVATE PkgConfig::CHUNK_CODECS Threads::Threads)
terracull_warnings(viewer_world)
