#pragma once

#include "scene/stopwatch.hpp"

#include <cstddef>

namespace viewer {

/// Logs how far a long task has come, every two seconds at most. A quick task logs nothing. For one thread.
class Progress {
public:
    explicit Progress(const char* task) : task_(task) {}
    void update(std::size_t done, std::size_t total);

private:
    const char* task_;
    Stopwatch sinceLine_;
};

}  // namespace viewer
