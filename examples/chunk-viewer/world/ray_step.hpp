// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987.
#pragma once

#include <glm/vec3.hpp>

namespace viewer {

/// Moves `block`, which the ray passes through, to the next one. False, and it stays, if that is not within reach.
inline bool stepAlongRay(const glm::dvec3& start, const glm::dvec3& direction, double reachBlocks, glm::ivec3& block) {
    int exitAxis = -1;
    double exitBlocks = reachBlocks;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0.0) continue;
        const double wall = block[axis] + (direction[axis] > 0.0 ? 1.0 : 0.0);
        if (const double distance = (wall - start[axis]) / direction[axis]; distance < exitBlocks) {
            exitAxis = axis;
            exitBlocks = distance;
        }
    }
    if (exitAxis < 0) return false;
    block[exitAxis] += direction[exitAxis] > 0.0 ? 1 : -1;
    return true;
}

}  // namespace viewer
