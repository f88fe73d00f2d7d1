file(GLOB sources CONFIGURE_DEPENDS *.cpp)

add_library(viewer_mesh STATIC ${sources})
target_link_libraries(viewer_mesh PUBLIC viewer_render terracull::mesh_store)
terracull_warnings(viewer_mesh)
