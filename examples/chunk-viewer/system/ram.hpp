#pragma once

#include <cstdint>

namespace viewer {

/// In bytes. Each is 0 where the system does not say.
struct Ram {
    std::uint64_t resident = 0;  ///< Of this process.
    std::uint64_t peakResident = 0;
    std::uint64_t available = 0;  ///< What could still be taken without swapping, or passing a container's limit.
};

Ram measureRam();

}  // namespace viewer
