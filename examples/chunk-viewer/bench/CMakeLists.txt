file(GLOB sources CONFIGURE_DEPENDS *.cpp)

add_library(viewer_bench STATIC ${sources})
terracull_embed_shaders(viewer_bench viewer benchShader ${CMAKE_CURRENT_SOURCE_DIR}/shaders frustum.comp)
target_link_libraries(viewer_bench PUBLIC viewer_mesh viewer_scene)
terracull_warnings(viewer_bench)
