// terracull::downsample() makes a cell solid if any of it is, which swells every hill and crown by up to a block.
// Paring a column first rounds to the nearest instead, and still keeps thin floors, walls and pillars.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// The blocks of a level 0 column, without the leaves of each coarse cell that is mostly air, and without the rock of
/// each that holds one block, up to three beside a mass of it, or four that hang from one. Two blocks that shine stay,
/// since they are missed from afar. Pillars one block wide move to Column::pillars.
Column paredColumn(const Column& column, const BlockTable& table);

}  // namespace viewer
