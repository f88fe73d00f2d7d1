add_subdirectory(common)
add_subdirectory(chunk-viewer)
