add_subdirectory(chunk-viewer)
