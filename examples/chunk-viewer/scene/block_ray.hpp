#pragma once

#include "world/world.hpp"

namespace viewer {

struct BlockHit {
    glm::ivec3 block{0};
    glm::ivec3 before{0};  ///< The block that the ray came from, where a new one would be placed.
};

/// The first block other than air or water that a ray enters. `direction` has unit length.
std::optional<BlockHit> castBlockRay(const World& world, const glm::dvec3& start, const glm::dvec3& direction,
                                     double reachBlocks);

}  // namespace viewer
