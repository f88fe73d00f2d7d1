// Chooses a first view of a world.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// `world` was opened with `options` and reads `source`. `tile` is the rectangle that it repeats, after the offset.
Viewpoint firstView(const World& world, const WorldOptions& options, const ColumnSource& source,
                    const std::optional<ColumnRect>& tile);

}  // namespace viewer
