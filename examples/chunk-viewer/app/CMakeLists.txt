find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(chunk-viewer ${sources})
target_compile_definitions(chunk-viewer PRIVATE TERRACULL_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE)
target_link_libraries(chunk-viewer PRIVATE viewer_bench host_glad CLI11::CLI11 PkgConfig::imgui glfw
                                           nlohmann_json::nlohmann_json PNG::PNG ${CMAKE_DL_LIBS})
terracull_warnings(chunk-viewer)
# These run once, and their libraries' templates take most of a minute to optimise.
set_source_files_properties(command_line.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)
