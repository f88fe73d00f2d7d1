// Turns a section of plain ids into all of LookCells.
#pragma once

#include "world/column_grid.hpp"
#include "world/look_table.hpp"

#include <glm/vec3.hpp>

namespace viewer {

/// The nine columns around a level 0 section, in the section's coordinates: X and Z from -16 to 31.
class Surroundings {
public:
    struct Place {
        const ColumnLook* look = nullptr;  ///< Null where there is no column, or it has no look.
        int x = 0;                         ///< In the column, which may be mirrored.
        int z = 0;
    };

    Surroundings(const ColumnGrid& grid, const terracull::SectionPos& pos);

    [[nodiscard]] Place place(int x, int z) const {
        const ColumnGrid::Placed& placed = columns_[((z >> 4) + 1) * 3 + (x >> 4) + 1];
        if (!placed.column) return {};
        return {placed.column->look.get(), (placed.mirrored.x ? ~x : x) & 15, (placed.mirrored.y ? ~z : z) & 15};
    }
    /// A cell's Y as its column counts it.
    [[nodiscard]] int columnY(int y) const { return bottom_ + y; }
    /// The light where there is no column.
    [[nodiscard]] Light openLight() const { return openLight_; }

private:
    std::array<ColumnGrid::Placed, 9> columns_;
    int bottom_;
    Light openLight_ = kDaylight;
};

/// Blocks set by World::setBlock() in the nine columns, by cell of the section, as ids of the look palette.
using LookEdits = std::map<std::array<int, 3>, BlockId>;

inline bool inShell(const std::array<int, 3>& cell) {
    const auto [low, high] = std::minmax({cell[0], cell[1], cell[2]});
    return low >= -1 && high <= terracull::kSectionSize;
}

/// Runs of one id are long, so `convert` is called once for each.
template <typename Convert>
void convertIds(terracull::SectionCells& cells, Convert convert) {
    BlockId from = kAir;
    BlockId to = kAir;
    for (BlockId& id : cells.values) {
        if (id != from) to = convert(id);
        from = id;
        id = to;
    }
}

// look_blocks.cpp
/// Replaces plain ids by those of the look palette. Only cells inside the section are fitted to their place, since
/// offsets and sides of snow mean nothing to a neighbour. Returns false if no cell has LookTraits::borrowsLight.
bool fillLookBlocks(const Surroundings& around, const terracull::SectionPos& pos, const LookEdits& edits,
                    LookTable& table, terracull::SectionCells& cells);
/// Gives the plants and snow inside a section the variants for their places.
void fitVariants(const terracull::SectionPos& pos, const LookTable& table, terracull::SectionCells& cells);
void fillDistantBlocks(LookTable& table, terracull::SectionCells& cells);

// look_light.cpp
void fillLight(const Surroundings& around, const LookEdits& edits, const LookTable& table, bool anyBorrows,
               const terracull::SectionCells& blocks, terracull::SectionChannels& out);

// look_tints.cpp
void fillTints(const Surroundings& around, LookCells& cells);
void fillEvenTints(Biome biome, LookCells& cells);
/// For a section above level 0.
void fillDistantTints(const ColumnGrid& grid, const terracull::SectionPos& pos, LookCells& cells);

}  // namespace viewer
