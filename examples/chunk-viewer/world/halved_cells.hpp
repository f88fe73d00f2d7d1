// Halves whole sections, with their light if they have any.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// A section's cells, to be written. Without `light` the ids are plain, and with it those of the look palette.
struct LevelTarget {
    terracull::SectionCells& blocks;
    terracull::SectionChannels* light = nullptr;

    [[nodiscard]] Ids ids() const { return light != nullptr ? Ids::Look : Ids::Plain; }
};

/// Owns what a LevelTarget names. It has light only with Ids::Look.
struct LevelCells {
    std::unique_ptr<terracull::SectionCells> blocks;
    std::unique_ptr<terracull::SectionChannels> light;

    /// Makes room for the cells.
    LevelTarget emplace(Ids ids);
};

/// A child without blocks is air, lit by `open`. Children are in the order of terracull::downsample().
LevelCells halveEight(const std::array<LevelCells, 8>& children, const BlockTable& table, Ids ids, Light open);

}  // namespace viewer
