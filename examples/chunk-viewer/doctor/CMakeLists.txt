file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(viewer_doctor STATIC ${sources})
target_link_libraries(viewer_doctor PUBLIC viewer_scene PRIVATE viewer_system nlohmann_json::nlohmann_json)
terracull_warnings(viewer_doctor)
if(NOT MSVC)
    # It only waits for other processes, and its libraries' templates are slow to optimise.
    target_compile_options(viewer_doctor PRIVATE -O0)
endif()
