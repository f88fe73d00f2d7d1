// The fixed shape table, and how each kind of block is meshed.
#pragma once

#include "world/block_table.hpp"

namespace viewer {

struct ShapeRun {
    std::uint16_t first = 0;
    std::uint16_t count = 0;
};

std::span<const terracull::Shape> blockShapes();
/// blockShapes(), followed by the runs that offsetPlant() names.
std::span<const terracull::Shape> lookShapes();

inline constexpr int kPlantOffsets = 16;
ShapeRun offsetPlant(int offset);

inline constexpr std::array kSnowSides{terracull::Facing::PosX, terracull::Facing::PosZ, terracull::Facing::NegX,
                                       terracull::Facing::NegZ};
inline constexpr int kSnowVariants = 1 << kSnowSides.size();
/// The top of snow that does not fill its cell, and those of kSnowSides whose bit is set in `sides`.
ShapeRun snowShapes(int layers, int sides);
/// An upright where the column of blocks at (x, z) stands in its cell of `level`, from 1.
ShapeRun pillarShapes(int x, int z, int level);
inline constexpr int kShoreVariants = 16;
/// A sheet just over the height of so many layers of snow, on each quarter of its cell that has a bit in `quarters`.
/// X runs fastest.
ShapeRun shoreShapes(int layers, int quarters);
/// The depth of a flat block, from its material in BlockTable::palette().
int layersOf(const terracull::Material& flat);

/// `state.layers` is 1 for anything but snow.
terracull::Material materialOf(BlockId id, const Appearance& look, BlockState state);

}  // namespace viewer
