// Chooses a first view of a world.
#pragma once

#include "world/column.hpp"
#include "world/visible_blocks.hpp"

namespace viewer {

/// World::viewpoint(): a view of visible blocks near the middle of the world, if it has any. It follows from the blocks
/// alone, so camera paths start from it. `world` was opened with `options` and reads `source`. `tile` is the rectangle
/// that it repeats, after the offset.
Viewpoint firstView(const World& world, const WorldOptions& options, const ColumnSource& source,
                    const std::optional<ColumnRect>& tile);

/// What a user is shown first: the save's spawn if blocks are near it, and otherwise World::viewpoint(). Where that
/// would show next to nothing within `range`, the eye comes closer. `world` was opened with `options`.
Viewpoint openingView(const World& world, const WorldOptions& options, const ViewRange& range);

/// The visible block near which World::viewpoint() looks; none if the world has none.
std::optional<glm::ivec3> anyVisibleBlock(const World& world);

}  // namespace viewer
