// A loop over several threads.
#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace viewer {

/// Calls body(i) for each i below `count`, on this thread and `threads` - 1 others. Exceptions reach the caller.
template <typename Body>
void parallelFor(std::size_t count, unsigned threads, Body body) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < count; i = next++) body(i);
    };
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < threads && i < count; ++i) others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others) other.get();
}

}  // namespace viewer
