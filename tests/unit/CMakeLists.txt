terracull_test(unit_tests terracull::cull terracull_internal)
