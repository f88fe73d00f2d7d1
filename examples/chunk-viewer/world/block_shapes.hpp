// The fixed shape table, and how each kind of block is meshed.
#pragma once

#include "world/block_table.hpp"

namespace viewer {

std::span<const terracull::Shape> blockShapes();

terracull::Material materialOf(BlockId id, const Appearance& look, BlockState state);

}  // namespace viewer
