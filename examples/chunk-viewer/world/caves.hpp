// The built-in world's tunnels and caverns.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// Hollows out the column at `pos`, below each of its 16 by 16 `ceilings` (X runs fastest). The deepest caves fill
/// with `lava`.
void carveCaves(glm::ivec2 pos, const std::array<int, 256>& ceilings, BlockId lava, Column& column);

/// Whether a tunnel passes through a block, if nothing keeps it from doing so. Its edge may be a block off.
bool tunnelAt(const glm::ivec3& block);

}  // namespace viewer
