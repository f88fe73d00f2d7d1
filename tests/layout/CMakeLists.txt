terracull_test(layout_tests terracull::cull terracull_internal headless_gl)
