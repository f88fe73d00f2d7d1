// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987.
#include "scene/block_ray.hpp"

#include <glm/common.hpp>

namespace viewer {

std::optional<BlockHit> castBlockRay(const World& world, const glm::dvec3& start, const glm::dvec3& direction,
                                     double reachBlocks) {
    BlockHit hit{.block = glm::floor(start)};
    while (true) {
        int exitAxis = -1;
        double exitBlocks = reachBlocks;
        for (int axis = 0; axis < 3; ++axis) {
            if (direction[axis] == 0.0) continue;
            const double wall = hit.block[axis] + (direction[axis] > 0.0 ? 1.0 : 0.0);
            const double distance = (wall - start[axis]) / direction[axis];
            if (distance >= exitBlocks) continue;
            exitAxis = axis;
            exitBlocks = distance;
        }
        if (exitAxis < 0) return std::nullopt;
        hit.before = hit.block;
        hit.block[exitAxis] += direction[exitAxis] > 0.0 ? 1 : -1;
        const BlockId id = world.blockAt(hit.block);
        if (id != kAir && id != kWater) return hit;
    }
}

}  // namespace viewer
