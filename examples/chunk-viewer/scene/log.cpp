#include "scene/log.hpp"

#include <cstdarg>
#include <cstdio>
#include <mutex>

namespace viewer {

void logLine(const char* format, ...) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    std::va_list arguments;
    va_start(arguments, format);
    std::vfprintf(stderr, format, arguments);
    va_end(arguments);
    std::fputc('\n', stderr);
}

void Progress::update(std::size_t done, std::size_t total) {
    constexpr double kIntervalSeconds = 2.0;
    if (sinceLine_.seconds() < kIntervalSeconds) return;
    sinceLine_ = {};
    logLine("%s: %zu of %zu", task_, done, total);
}

}  // namespace viewer
