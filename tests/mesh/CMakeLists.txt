terracull_test(mesh_tests terracull::mesh)
