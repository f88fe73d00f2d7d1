# A program of its own, because it replaces operator new.
terracull_test(host_memory_tests test_support)
