// A loop over several threads.
#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace viewer {

/// Calls body(i) for each i below `count`, on this thread and `threads` - 1 others. An exception ends the loop and
/// reaches the caller, once every thread has stopped. A thread that cannot start is a std::system_error.
template <typename Body>
void parallelFor(std::size_t count, unsigned threads, Body body) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t i = next++; i < count; i = next++) body(i);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    try {
        for (std::size_t i = 1; i < threads && i < count; ++i) others.push_back(std::async(std::launch::async, work));
    } catch (...) {
        next = count;
        throw;
    }
    work();
    for (std::future<void>& other : others) other.get();
}

}  // namespace viewer
