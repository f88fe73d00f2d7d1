#pragma once

#include "scene/scene.hpp"

namespace viewer {

struct VerifyTotals {
    std::uint64_t wrongPixels = 0;  ///< Over all frames, the warm-up included.
    double quadsSubmitted = 0.0;    ///< These three leave the warm-up out. The first two are means.
    double quadsVisible = 0.0;
    std::uint64_t leastQuadsVisible = UINT64_MAX;
    double cutoutsSubmitted = 0.0;  ///< The same means, of leaves and plants.
    double cutoutsVisible = 0.0;
};

/// Loads the scene, and draws the warm-up and its path with its strategy and unculled. Logs each wrong frame.
VerifyTotals verifyPath(Scene& scene);

}  // namespace viewer
