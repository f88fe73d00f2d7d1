if(WIN32)
    terracull_leave_out(tests/app "it starts programs as POSIX does")
    return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

terracull_test(app_tests viewer_bench viewer_doctor nlohmann_json::nlohmann_json PNG::PNG)
target_compile_definitions(app_tests PRIVATE CHUNK_VIEWER="$<TARGET_FILE:chunk-viewer>"
                           HAS_WINDOW=$<BOOL:$<TARGET_PROPERTY:chunk-viewer,VIEWER_WINDOW>>
                           HAS_PANEL=$<BOOL:$<TARGET_PROPERTY:chunk-viewer,VIEWER_PANEL>>)
add_dependencies(app_tests chunk-viewer)
