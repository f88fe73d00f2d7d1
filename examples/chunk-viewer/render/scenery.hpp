// Which meshes a Terrain holds, and what it must be told about them.
#pragma once

#include "world/block_table.hpp"

#include <terracull/terrain.hpp>

namespace viewer {

enum class Scenery {
    Plain,    ///< Meshes of BlockTable::palette(), for benchmarks.
    Still,    ///< The game's look: meshes of BlockTable::lookPalette(), with light and tints.
    Swaying,  ///< The same, and plants move.
};

/// What a Renderer needs of its Terrain. The culler and the levels are left to the caller.
terracull::TerrainDesc terrainDescFor(Scenery scenery, const BlockTable& blocks);

}  // namespace viewer
