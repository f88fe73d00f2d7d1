# Defines viewer_imgui if there is a Dear ImGui with the two backends that the window uses. It has no build system of
# its own, so each distribution lays it out differently, and some ship the backends as sources alone or not at all.
set(TERRACULL_IMGUI_DIR "" CACHE PATH "Dear ImGui's source folder, to compile instead of looking for an installed one")

if(TERRACULL_IMGUI_DIR)
    set(backends ${TERRACULL_IMGUI_DIR}/backends)
    if(NOT EXISTS ${TERRACULL_IMGUI_DIR}/imgui.cpp OR NOT EXISTS ${backends}/imgui_impl_glfw.cpp)
        message(FATAL_ERROR "TERRACULL_IMGUI_DIR, ${TERRACULL_IMGUI_DIR}, lacks imgui.cpp or backends/imgui_impl_glfw.cpp")
    endif()
    file(GLOB imgui_sources ${TERRACULL_IMGUI_DIR}/imgui*.cpp)
    add_library(viewer_imgui STATIC ${imgui_sources} ${backends}/imgui_impl_glfw.cpp ${backends}/imgui_impl_opengl3.cpp)
    set_target_properties(viewer_imgui PROPERTIES UNITY_BUILD OFF)
    target_include_directories(viewer_imgui SYSTEM PUBLIC ${TERRACULL_IMGUI_DIR} ${backends})
    target_compile_definitions(viewer_imgui PRIVATE GLFW_INCLUDE_NONE)
    target_link_libraries(viewer_imgui PRIVATE glfw ${CMAKE_DL_LIBS})
    return()
endif()

pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
set(installed PkgConfig::imgui)
if(NOT TARGET ${installed})
    find_package(imgui CONFIG QUIET)
    set(installed imgui::imgui)
endif()
if(NOT TARGET ${installed})
    return()
endif()

# A static library does not say what its backends need, and the linker wants that after it.
set_property(TARGET ${installed} APPEND PROPERTY INTERFACE_LINK_LIBRARIES glfw ${CMAKE_DL_LIBS})
get_target_property(backends ${installed} INTERFACE_INCLUDE_DIRECTORIES)
list(TRANSFORM backends APPEND /backends)
set(CMAKE_REQUIRED_INCLUDES ${backends})
set(CMAKE_REQUIRED_LIBRARIES ${installed})
set(CMAKE_REQUIRED_QUIET ON)
include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
    #include <imgui.h>
    #include <imgui_impl_glfw.h>
    #include <imgui_impl_opengl3.h>
    int main() {
        return ImGui_ImplGlfw_InitForOpenGL(nullptr, true) && ImGui_ImplOpenGL3_Init() && ImGui::BeginTable("", 1);
    }]] TERRACULL_IMGUI_LINKS)
if(TERRACULL_IMGUI_LINKS)
    add_library(viewer_imgui INTERFACE)
    target_include_directories(viewer_imgui SYSTEM INTERFACE ${backends})
    target_link_libraries(viewer_imgui INTERFACE ${installed})
else()
    # So that it is tried again once the installation has been mended.
    unset(TERRACULL_IMGUI_LINKS CACHE)
endif()
