// Any bytes as a .vox file: its scene is placed or gives a WorldError.
#include "fuzz_table.hpp"
#include "world/vox_source.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Lower than the viewer's, which allow scenes that take seconds and gigabytes.
    constexpr viewer::VoxLimits kLimits{.nodeVisits = 4096, .placedVoxels = 65536, .sections = 1024};
    try {
        viewer::placeVox(viewer::parseVox({data, size}, kLimits.placedVoxels), fuzzTable(), kLimits);
    } catch (const viewer::WorldError&) {
    }
    return 0;
}
