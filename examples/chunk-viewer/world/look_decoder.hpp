// Reads the light and the biomes of a Java Edition chunk. docs/worlds.md lists the layouts.
#pragma once

#include "world/column.hpp"
#include "world/nbt.hpp"

namespace viewer {

/// The parts of a chunk that hold them.
struct StoredLook {
    std::int64_t dataVersion = 0;
    std::string_view status;
    std::optional<Nbt> lightOn, biomes;
    std::vector<Nbt> sections;
};

/// Sets `look.light`, `look.biomes` and `column.distant`, for a column that has blocks. What is damaged is left as
/// daylight or plains, with the cause in `look`, since the blocks are still worth showing.
void decodeLook(const StoredLook& stored, const terracull::Palette& palette, Column& column, ColumnLook& look);

}  // namespace viewer
