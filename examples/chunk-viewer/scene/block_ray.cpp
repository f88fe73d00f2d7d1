#include "scene/block_ray.hpp"

#include "world/ray_step.hpp"

#include <glm/common.hpp>

namespace viewer {

std::optional<BlockHit> castBlockRay(const World& world, const glm::dvec3& start, const glm::dvec3& direction,
                                     double reachBlocks) {
    BlockHit hit{.block = glm::floor(start)};
    while (true) {
        hit.before = hit.block;
        if (!stepAlongRay(start, direction, reachBlocks, hit.block)) return std::nullopt;
        const BlockId id = world.blockAt(hit.block);
        if (id != kAir && id != kWater) return hit;
    }
}

}  // namespace viewer
