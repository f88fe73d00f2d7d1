// Ores and seams would break the buried walls of a closed mesh into many quads, which are hardly ever seen.
#pragma once

#include "world/block_table.hpp"

namespace viewer {

/// The same cells, in which those on the section's sides that touch only solid cubes are all the commonest of them.
terracull::SectionCells withEvenWalls(const terracull::SectionCells& cells, const terracull::Palette& palette);

}  // namespace viewer
