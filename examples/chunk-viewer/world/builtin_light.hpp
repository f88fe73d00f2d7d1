// Light for the built-in world, which stores none.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// The levels lost for each block of rock. A thin overhang shades, and the roof of a cave darkens.
inline constexpr int kRockFade = 3;

/// Daylight that fades on its way down through leaves, water and rock, and the glow that rises from lava. Neither
/// spreads sideways, so a column needs no neighbour and leaves no seam.
ColumnLight castLight(const Column& column, const BlockTable& table);

}  // namespace viewer
