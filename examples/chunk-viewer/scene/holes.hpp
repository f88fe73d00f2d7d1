#pragma once

#include "render/camera.hpp"
#include "scene/area.hpp"

#include <span>

namespace viewer {

struct HoleCount {
    std::uint64_t groundPixels = 0;  ///< Pixels whose ray reaches the floor inside the area.
    std::uint64_t holePixels = 0;    ///< Those of them that show sky.
};

/// Looks for sky where a world with an unbroken floor at `floorY` must show ground.
/// `depths` is Renderer::readDepth() of a camera that is inside `area`, in the open.
HoleCount countHoles(const CameraDesc& camera, std::span<const float> depths, const Area& area, double floorY);

}  // namespace viewer
