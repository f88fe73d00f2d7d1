file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
endif()
add_executable(chunk-viewer ${sources})
target_compile_definitions(chunk-viewer PRIVATE TERRACULL_VERSION="${PROJECT_VERSION}")
target_link_libraries(chunk-viewer PRIVATE viewer_bench viewer_doctor viewer_mesh viewer_system host_glad
                                           CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG)
terracull_warnings(chunk-viewer)
if(NOT MSVC)
    # These run once, and their libraries' templates take most of a minute to optimise.
    set_source_files_properties(command_line.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

# TERRACULL_BUILD_VIEWER demands neither the window nor its panel, since the other commands work without them. The
# tests learn which were built from the target's VIEWER_WINDOW and VIEWER_PANEL properties.
find_package(glfw3 3.3 QUIET)
if(NOT TARGET glfw)
    message(STATUS "terracull: leaving out chunk-viewer's window: GLFW 3.3 was not found (Debian: libglfw3-dev)")
    return()
endif()
target_sources(chunk-viewer PRIVATE window/controls.cpp window/window.cpp window/window_command.cpp)
target_compile_definitions(chunk-viewer PRIVATE VIEWER_WINDOW GLFW_INCLUDE_NONE)
target_link_libraries(chunk-viewer PRIVATE glfw)
set_target_properties(chunk-viewer PROPERTIES VIEWER_WINDOW ON)

include(window/imgui.cmake)
if(TARGET viewer_imgui)
    target_sources(chunk-viewer PRIVATE window/imgui_overlay.cpp)
    target_link_libraries(chunk-viewer PRIVATE viewer_imgui)
    set_target_properties(chunk-viewer PROPERTIES VIEWER_PANEL ON)
    if(TERRACULL_BUILD_TESTS)
        # The other overlay is compiled and linted too, so that it keeps working.
        add_library(viewer_title_overlay OBJECT window/title_overlay.cpp)
        target_compile_definitions(viewer_title_overlay PRIVATE GLFW_INCLUDE_NONE)
        target_link_libraries(viewer_title_overlay PRIVATE viewer_scene glfw)
        terracull_warnings(viewer_title_overlay)
    endif()
else()
    message(STATUS "terracull: leaving out chunk-viewer's panel: no Dear ImGui with its GLFW and OpenGL 3 backends was "
                   "found (Debian: libimgui-dev and libstb-dev; or set TERRACULL_IMGUI_DIR to its source folder)")
    target_sources(chunk-viewer PRIVATE window/title_overlay.cpp)
endif()
