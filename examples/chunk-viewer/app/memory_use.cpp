#include "app/memory_use.hpp"

#include "system/ram.hpp"

#include <cmath>

namespace viewer {
namespace {

double mebibytes(std::uint64_t bytes) {
    return std::round(static_cast<double>(bytes) / (1 << 20) * 100.0) / 100.0;
}

}  // namespace

MemoryUse memoryUse(const terracull::MemoryStats& shared, const terracull::ViewMemory& own) {
    const Ram ram = measureRam();
    return {.ramMib = mebibytes(ram.resident),
            .peakRamMib = mebibytes(ram.peakResident),
            .gpuMib = mebibytes(shared.reservedBytes + shared.stagingBytes + own.tableBytes + own.depthBytes +
                                own.listBytes)};
}

double peakRamMib() {
    return mebibytes(measureRam().peakResident);
}

}  // namespace viewer
