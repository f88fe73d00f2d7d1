// Foresees what a run of `bench` will take from a smaller one. Everything is taken to grow with the loaded area, which
// errs on the safe side.
#pragma once

#include "doctor/findings.hpp"

namespace viewer {

/// The defaults stand in until a run has passed.
struct BenchCost {
    int radiusChunks = 32;
    double loadSeconds = 5.0;
    double frameSeconds = 1.0;  ///< For all strategies together.
    double gpuMib = 128.0;
    double ramMib = 512.0;

    static BenchCost of(const Finding& passed);
    [[nodiscard]] BenchCost atRadius(int chunks) const;

    /// How many frames can be counted in that time, after loading and the warm-up. It may be below 0.
    [[nodiscard]] double framesIn(double seconds) const;
    /// Empty if it fits. A limit of 0 is unknown.
    [[nodiscard]] std::string memoryShortfall(double availableRamMib, double freeGpuMib) const;
};

}  // namespace viewer
