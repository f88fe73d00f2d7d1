// The built-in world's tunnels and caverns.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// Hollows out the column at `pos`, below each of its 16 by 16 `ceilings` (X runs fastest). The deepest caves fill
/// with `lava`.
void carveCaves(glm::ivec2 pos, const std::array<int, 256>& ceilings, BlockId lava, Column& column);

inline constexpr int kProbedBlocks = 16;
/// A bit for each of kProbedBlocks, from `top` down, that a tunnel passes through if nothing keeps it from doing so.
std::uint32_t tunnelsFrom(const glm::ivec3& top);

}  // namespace viewer
