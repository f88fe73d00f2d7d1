// Makes a column's levels of detail, through terracull::downsample() and terracull::downsampleLight().
#pragma once

#include "world/column.hpp"

namespace viewer {

/// The same column one level up. Leaves first become their solid stand-ins; otherwise trunks would win every cell,
/// and far forests would be brown. Above level 0, `fine` must have been made for the same `ids`.
Column halveColumn(const Column& fine, const BlockTable& table, Ids ids);

}  // namespace viewer
