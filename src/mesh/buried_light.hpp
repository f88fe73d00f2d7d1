// Light for the faces that only `closed` keeps, which have a solid cube in front of them and so none of their own.
// Such a face shows as a step in the ground, where the neighbour is drawn lower, so it takes the light of that ground.
#pragma once

#include "mesh/block_masks.hpp"

namespace terracull::detail {

class BuriedLight {
public:
    explicit BuriedLight(const BlockMasks& masks);

    /// The open cell that lights a face of the cell at `index`, which lies on that side of the section: the nearest
    /// above it, or else the highest. None if every cell is solid.
    [[nodiscard]] std::optional<int> sourceOf(int index, int facing) const;

    /// A copy of MeshOptions::light, in which the cell in front of each face on the section's sides has that light.
    [[nodiscard]] SectionCells inFront(const SectionCells& light) const;

private:
    std::optional<int> highestOpen_;
    /// By facing (+X, +Z, -X, -Z), place along the side and height: the nearest open cell above, or 0 if there is none.
    std::array<std::array<std::array<std::uint16_t, kSectionSize>, kSectionSize>, 4> openAbove_;
};

}  // namespace terracull::detail
