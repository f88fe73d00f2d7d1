find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

terracull_test(app_tests viewer_scene nlohmann_json::nlohmann_json PNG::PNG)
target_compile_definitions(app_tests PRIVATE CHUNK_VIEWER="$<TARGET_FILE:chunk-viewer>")
add_dependencies(app_tests chunk-viewer)
