// Makes a column's levels of detail, through terracull::downsample() and terracull::downsampleLight().
#pragma once

#include "world/column.hpp"

namespace viewer {

/// What a plain id of level 0 becomes before it is halved. Leaves become their solid stand-ins; otherwise trunks would
/// win every cell, and far forests would be brown. Water becomes a fluid, so that it keeps its level.
BlockId idToHalve(BlockId plain, const BlockTable& table, Ids ids);

/// The same column one level up. Above level 0, `fine` must have been made for the same `ids`.
Column halveColumn(const Column& fine, const BlockTable& table, Ids ids);

}  // namespace viewer
