add_subdirectory(world)
add_subdirectory(render)
add_subdirectory(scene)
add_subdirectory(app)
