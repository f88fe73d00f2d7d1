// How many faces of smooth terrain a moving camera has drawn for each that it sees, for a test and a benchmark.
#pragma once

#include "support/mesh_scene.hpp"

namespace terracull::test {

/// smoothHills(), with cells of one block, out to a multiple of 32 each way.
void loadSmoothHills(MeshScene& scene, int radiusBlocks);

/// Faces, summed over the frames.
struct SmoothFlight {
    std::size_t drawn = 0;
    std::size_t visible = 0;
};

/// Walks or flies forward while turning, and counts `frames` frames after four of warming up.
SmoothFlight flyOverSmoothHills(MeshScene& scene, bool air, const Viewport& viewport, int frames);

}  // namespace terracull::test
