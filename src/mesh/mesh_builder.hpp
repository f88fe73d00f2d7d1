#pragma once

#include "mesh/shade_table.hpp"

namespace terracull::detail {

/// The way into a SectionMesh for quads that already have their indices into tables of shades, as the mesher's do.
struct MeshBuilder {
    /// Fills an empty `section`, and uses up `quadsByLayer`. `tables` may be null. Throws as the constructors do.
    static void arrange(SectionMesh& section, std::array<std::vector<Quad>, kLayerCount>& quadsByLayer,
                        const ShadeTables* tables);
};

}  // namespace terracull::detail
