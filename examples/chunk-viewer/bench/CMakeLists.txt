file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)

add_library(viewer_bench STATIC ${sources})
terracull_embed(viewer_bench viewer benchShader ${shaders})
target_link_libraries(viewer_bench PUBLIC viewer_scene)
terracull_warnings(viewer_bench)
