// A section's word of sides, which tells the vertex shader what lies across each. It holds only what does not depend
// on the camera. shaders/terrain/terrain_layout.glsl has its bits.
#pragma once

#include "mesh/side_cells.hpp"
#include "packing/layouts.hpp"

namespace terracull::detail {

struct SectionSides {
    std::shared_ptr<const SideCells> cells;  ///< Null for a mesh that the host arranged.
    /// As LevelTree last gave them. Before that it counts as waiting, and any that it gives are a change.
    std::uint32_t treeBits = UINT32_MAX;
    std::uint32_t word = 0;
    bool mayBeHidden = false;  ///< By the host's facing mask or list, so that it cannot stand in for a wall.
};

/// The section of the same level across a side.
[[nodiscard]] SectionPos neighbourOf(SectionPos pos, int facing);
/// The children of that one which touch the side, by row and then along it, as in SideBits.
[[nodiscard]] std::array<SectionPos, 4> finerNeighboursOf(const SectionPos& pos, int facing);

/// These set the bits of one side that follow from those neighbours, of which any may be null. True if they changed.
bool meetNeighbour(SectionSides& own, int facing, const SectionSides* neighbour);
bool meetFinerNeighbours(SectionSides& own, int facing, const std::array<const SectionSides*, 4>& neighbours);

/// Copies a mesh's solid quads, with its walls marked for the vertex shader.
void markWalls(const SectionMesh& mesh, std::vector<Quad>& quads);

}  // namespace terracull::detail
