// Light for the built-in world, which stores none.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// Daylight that fades on its way down through leaves, water and rock, and the glow that rises from lava. Neither
/// spreads sideways, so a column needs no neighbour and leaves no seam.
ColumnLight castLight(const Column& column, const BlockTable& table);

}  // namespace viewer
