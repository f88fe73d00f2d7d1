// Point lights. Needs no GL.
// Threads: any.
#pragma once

#include <glm/vec3.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace viewer {

inline constexpr std::size_t kMaxLights = 16384;

struct PointLight {
    glm::dvec3 position{0.0};   ///< In the world.
    glm::vec3 intensity{1.0F};  ///< Linear RGB.
    float radiusBlocks = 8.0F;  ///< It lights nothing further away.
};

/// A light at each position, whose colour and radius depend on its index alone. Two blocks above ground looks best.
std::vector<PointLight> makeLights(std::span<const glm::dvec3> positions);

}  // namespace viewer
