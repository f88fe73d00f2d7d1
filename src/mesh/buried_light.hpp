// Light for the faces that only `closed` keeps, which have a solid cube in front of them and so none of their own.
// Such a face shows as a step in the ground, where the neighbour is drawn lower, so it takes the light of that ground.
#pragma once

#include "mesh/block_masks.hpp"

namespace terracull::detail {

class BuriedLight {
public:
    explicit BuriedLight(const BlockMasks& masks);

    /// Two cells, the brighter of which lights a face of the cell at `index`, on that side of the section. Both are
    /// the nearest open one above it. Without that they are the solid one in front, in which downsampleLight() leaves
    /// the light of what a finer level has open, and the highest open one, which may lie in a cave.
    [[nodiscard]] std::array<int, 2> sourcesOf(int index, int facing) const;
    [[nodiscard]] bool isAllSolid() const { return !highestOpen_; }

    /// A copy of MeshOptions::light, in which the cell in front of each face on the section's sides has that light.
    [[nodiscard]] SectionCells inFront(const SectionCells& light) const;

private:
    std::optional<int> highestOpen_;
    /// By facing (+X, +Z, -X, -Z), place along the side and height: the nearest open cell above, or 0 if there is none.
    std::array<std::array<std::array<std::uint16_t, kSectionSize>, kSectionSize>, 4> openAbove_;
};

}  // namespace terracull::detail
