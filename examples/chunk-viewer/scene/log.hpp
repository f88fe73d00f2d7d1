// Logs and progress, on stderr, so that stdout holds results alone. Threads: any.
#pragma once

#include <chrono>
#include <cstddef>

namespace viewer {

/// One line, formatted as by printf.
[[gnu::format(printf, 1, 2)]] void logLine(const char* format, ...);

class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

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
