file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(viewer_scene STATIC ${sources})
target_link_libraries(viewer_scene PUBLIC viewer_world viewer_render terracull_spdlog_headers Threads::Threads
                      PRIVATE headless_gl host_glad)
terracull_warnings(viewer_scene)
