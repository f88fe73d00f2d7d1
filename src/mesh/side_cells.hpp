// What a mesh took its six neighbours to hold, and what it offers them. A Terrain with levels compares the two, to
// learn where it can do without the walls that MeshOptions::closed keeps.
#pragma once

#include "mesh/block_masks.hpp"

#include <memory>

namespace terracull::detail {

/// A bit for each cell on one side of a section. Of the two other axes, X or else Z runs along a row.
using SideBits = std::array<std::uint16_t, kSectionSize>;

struct SideCells {
    struct Side {
        SideBits filled{};
        SideBits walled{};  ///< Those of `filled` that have a filled cell of the shell in front of them.
    };
    using Sides = std::array<Side, 6>;  ///< By facing.

    Sides opaque;  ///< Of solid cubes and solid fluids.
    /// Of the cubes alone, if there is such a fluid: it need not fill its cell, and so cannot stand in for a cube.
    std::unique_ptr<const Sides> withoutFluids;

    [[nodiscard]] const Sides& cubes() const { return withoutFluids ? *withoutFluids : opaque; }
};

/// `fluids` are as in MaterialUse.
std::shared_ptr<const SideCells> findSideCells(const SectionCells& blocks, const Palette& palette,
                                               const BlockMasks& masks, std::span<const BlockId> fluids);

/// For a mesh that has no walls, and stands in for none.
inline std::shared_ptr<const SideCells> openSideCells() {
    static const SideCells open;
    return {std::shared_ptr<const SideCells>(), &open};
}

}  // namespace terracull::detail
