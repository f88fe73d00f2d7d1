// What a radius takes in.
#pragma once

#include "world/world.hpp"

#include <glm/vec2.hpp>

namespace viewer {

/// A rectangle of level 0 columns, inclusive.
struct Area {
    glm::ivec2 min{0};
    glm::ivec2 max{-1};

    /// The columns of `extent` within `radiusChunks` of `eye` along X and Z.
    static Area around(const glm::dvec3& eye, int radiusChunks, const Extent& extent);

    [[nodiscard]] bool holds(const glm::dvec2& column) const;
    /// How many columns of `level` it touches.
    [[nodiscard]] std::size_t columns(int level) const;
};

/// The highest level worth having: the one whose sections span the radius in 8 to 16 steps.
int levelForRadius(int radiusChunks);

}  // namespace viewer
