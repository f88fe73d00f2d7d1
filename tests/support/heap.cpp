#include "support/heap.hpp"

#include "support/gl_spy.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocationsMade = 0;
thread_local long allocationsLeft = -1;
}  // namespace

std::size_t terracull::test::allocationCount() {
    return allocationsMade;
}

void terracull::test::allowAllocations(long count) {
    allocationsLeft = count;
}

// Not inlined, or the compiler pairs a caller's new with the free() below and objects.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    if (!terracull::test::insideGlCall()) {
        if (allocationsLeft == 0) return nullptr;
        if (allocationsLeft > 0) --allocationsLeft;
        ++allocationsMade;
    }
    return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
