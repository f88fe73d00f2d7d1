#include "system/ram.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace viewer {
namespace {

/// From one of Linux's files of lines such as "VmRSS: 1234 kB".
std::uint64_t bytesAfter(const char* path, const char* label) {
    std::ifstream file(path);
    std::uint64_t kibibytes = 0;
    for (std::string word; file >> word;) {
        if (word == label && file >> kibibytes) break;
    }
    return kibibytes << 10;
}

}  // namespace

Ram measureRam() {
    Ram ram{.resident = bytesAfter("/proc/self/status", "VmRSS:"),
            .peakResident = bytesAfter("/proc/self/status", "VmHWM:"),
            .available = bytesAfter("/proc/meminfo", "MemAvailable:")};
    if (std::uint64_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit) {
        ram.available = std::min(ram.available, limit);
    }
    return ram;
}

}  // namespace viewer
