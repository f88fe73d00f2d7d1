// One entry of a section's palette, from Minecraft 1.13 on.
#pragma once

#include "world/block_table.hpp"
#include "world/nbt.hpp"

namespace viewer {

struct PaletteEntry {
    std::string_view name;
    BlockState state;  ///< What the entry leaves out has its default.
};

/// Throws WorldError.
PaletteEntry readPaletteEntry(const Nbt& entry);

}  // namespace viewer
