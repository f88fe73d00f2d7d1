#pragma once

#include "mesh/shade_table.hpp"

namespace terracull::detail {

/// The way into a SectionMesh for quads that already have their indices into tables of shades, as the mesher's do, and
/// to what only a Terrain reads of it.
struct MeshBuilder {
    /// Fills an empty `section`, and uses up `quadsByLayer`. `tables` may be null. The last `walls` solid quads are
    /// those that only `closed` keeps. Throws as the constructors do.
    static void arrange(SectionMesh& section, std::array<std::vector<Quad>, kLayerCount>& quadsByLayer,
                        const ShadeTables* tables, std::size_t walls = 0);
    static void setSideCells(SectionMesh& section, std::shared_ptr<const SideCells> cells) {
        section.sideCells_ = std::move(cells);
    }

    /// Where the walls are among the solid quads.
    static std::span<const std::uint16_t> wallsOf(const SectionMesh& section) { return section.walls_; }
    /// Null unless the mesher made it.
    static const std::shared_ptr<const SideCells>& sideCellsOf(const SectionMesh& section) {
        return section.sideCells_;
    }
};

}  // namespace terracull::detail
