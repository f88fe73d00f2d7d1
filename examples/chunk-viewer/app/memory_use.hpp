#pragma once

#include <terracull/terrain.hpp>

namespace viewer {

/// These are in MiB, to a hundredth.
struct MemoryUse {
    double ramMib = 0.0;      ///< The process's resident set. A software driver keeps its GPU memory there too.
    double peakRamMib = 0.0;  ///< The most that it has been.
    double gpuMib = 0.0;      ///< All that terracull has reserved for the terrain and one view, staging included.
};

/// `shared` is what holds the terrain.
MemoryUse memoryUse(const terracull::MemoryStats& shared, const terracull::ViewMemory& own);
double peakRamMib();

}  // namespace viewer
