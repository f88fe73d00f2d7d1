#include "app/memory_use.hpp"

#include <cmath>
#include <fstream>

namespace viewer {
namespace {

double mebibytes(std::size_t bytes) {
    return std::round(static_cast<double>(bytes) / (1 << 20) * 100.0) / 100.0;
}

}  // namespace

MemoryUse memoryUse(const terracull::Terrain& terrain, const terracull::View& view) {
    const terracull::MemoryStats shared = terrain.stats().memory;
    const terracull::ViewMemory own = view.memory();
    MemoryUse use{.gpuMib = mebibytes(shared.reservedBytes + shared.stagingBytes + own.tableBytes + own.depthBytes +
                                      own.listBytes)};
    std::ifstream status("/proc/self/status");
    std::size_t kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmRSS:" && status >> kibibytes) use.ramMib = mebibytes(kibibytes << 10);
        if (word == "VmHWM:" && status >> kibibytes) use.peakRamMib = mebibytes(kibibytes << 10);
    }
    return use;
}

}  // namespace viewer
