// A program that links the test support gets its operator new, which counts and can be made to fail. The driver's
// allocations do neither.
#pragma once

#include <cstddef>

namespace terracull::test {

/// Of this thread, so far.
std::size_t allocationCount();

/// Lets this thread allocate so many more times, or at -1 without limit. Once one has failed, all do, so that undoing
/// can use none.
void allowAllocations(long count);

}  // namespace terracull::test
