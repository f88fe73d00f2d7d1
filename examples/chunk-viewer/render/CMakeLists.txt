file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shaders
     shaders/*.vert shaders/*.frag shaders/*.comp)

add_library(viewer_render STATIC ${sources})
terracull_embed_shaders(viewer_render viewer renderShader ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${shaders})
target_include_directories(viewer_render PUBLIC ..)
target_link_libraries(viewer_render PUBLIC viewer_world terracull::terrain host_glad)
terracull_warnings(viewer_render)

if(TERRACULL_BUILD_BENCHMARKS)
    add_executable(light_bench light_bench/main.cpp)
    target_link_libraries(light_bench PRIVATE viewer_render headless_gl)
    terracull_warnings(light_bench)
endif()
