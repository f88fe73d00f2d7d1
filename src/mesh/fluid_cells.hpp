// Where one fluid is, which of its faces show, and how high its surface stands.
#pragma once

#include "mesh/block_masks.hpp"
#include "mesh/lowered_faces.hpp"

namespace terracull::detail {

class FluidCells {
public:
    /// `fluid` is the id that stands for all of the fluid's. The materials must have passed checkedUse().
    FluidCells(const BlockId* blocks, const Palette& palette, const BlockMasks& masks, BlockId fluid);

    [[nodiscard]] std::uint64_t cells(int word) const { return cells_.word(word); }
    /// The cells of a word that show a face with this facing.
    std::uint64_t faces(int word, int facing);
    /// By corner of the face of the cell at `index`.
    Lowerings lowerings(int index, int facing);

private:
    /// At the upright edge that the cell at `index` has toward -X and -Z.
    std::uint8_t loweringAt(int index);

    const BlockId* blocks_;
    const BlockMasks& masks_;
    std::vector<float> heights_;  ///< By block id. Negative for those that do not hold the fluid.
    RowBits cells_;
    /// One more than loweringAt(), once that is known: up to four tops and their sides share an edge.
    std::array<std::uint8_t, SectionCells{}.values.size()> known_{};
};

}  // namespace terracull::detail
