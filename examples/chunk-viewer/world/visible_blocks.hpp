// Finds blocks that can be seen: all but air and what is drawn as air, such as barriers. Needs no GL.
// Threads: any.
#pragma once

#include "world/world.hpp"

#include <limits>

namespace viewer {

/// How far from an eye blocks show, along X and Z.
struct ViewRange {
    int radiusChunks = std::numeric_limits<int>::max();            ///< Of the square that is loaded.
    double clearBlocks = std::numeric_limits<double>::infinity();  ///< Of the circle that is free of fog.

    [[nodiscard]] bool holds(const glm::dvec3& eye, const glm::ivec3& block) const;
};

[[nodiscard]] bool isVisible(const BlockTable& table, BlockId id);

/// Searches square rings of columns around `from`, and gives the nearest visible block of the first ring that has one.
[[nodiscard]] std::optional<glm::ivec3> nearestVisibleBlock(const World& world, const glm::ivec3& from,
                                                            int radiusChunks);

/// The first visible block that a ray starts in or enters. `direction` has unit length.
[[nodiscard]] std::optional<glm::ivec3> firstVisibleBlock(const World& world, const glm::dvec3& start,
                                                          const glm::dvec3& direction, const ViewRange& range);

/// What a coarse grid of rays meets, over the middle 60 by 60 degrees of a view.
struct Glance {
    double share = 0.0;                 ///< Of the rays. It is 0 from inside a block.
    std::optional<glm::ivec3> central;  ///< The block that is seen nearest to the middle.
};
[[nodiscard]] Glance glanceAt(const World& world, const Viewpoint& view, const ViewRange& range = {});

}  // namespace viewer
