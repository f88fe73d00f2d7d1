// What downsampling needs to know of a palette, worked out as ids turn up.
#pragma once

#include "mesh/materials.hpp"

namespace terracull::detail {

/// The heights of fluids are in these parts of a cell, as the mesher draws them.
inline constexpr int kFluidSteps = 16;
inline constexpr int kLeastFluidSteps = kFluidSteps - kMaxLowering;

struct DistantBlock {
    BlockId id = 0;  ///< Shapes that stand in a fluid count as that fluid, and all else as itself.
    bool known = false;
    bool fills = false;   ///< A cube or a fluid.
    bool solid = false;   ///< One of those in the solid layer, so lava is as solid as rock.
    bool covers = false;  ///< Shapes that hide at least half their cell from above, as snow and slabs do.
    std::optional<BlockId> fluid = std::nullopt;  ///< The id that stands for all of the fluid's.
    int fluidSteps = 0;
};

class DistantBlocks {
public:
    explicit DistantBlocks(const Palette& palette) : palette_(palette) {}

    /// Throws InvalidArgument for a block that the palette does not describe in full.
    DistantBlock operator[](BlockId id) { return id < blocks_.size() && blocks_[id].known ? blocks_[id] : learn(id); }
    [[nodiscard]] const Material& material(BlockId id) const { return materialOf(palette_, id); }

    /// Throws InvalidArgument if the block's stand-in is not a solid cube.
    [[nodiscard]] std::optional<BlockId> standIn(BlockId id) const;
    /// Of the ids of a fluid that look like `id`, the highest that is not above `steps`, or else the lowest.
    BlockId fluidAtHeight(BlockId id, int steps);

private:
    /// For each height from 0 to kFluidSteps.
    using Ladder = std::array<BlockId, kFluidSteps + 1>;

    DistantBlock learn(BlockId id);
    Ladder ladderOf(BlockId id);

    const Palette& palette_;
    std::vector<DistantBlock> blocks_;
    std::vector<std::pair<BlockId, Ladder>> ladders_;
};

}  // namespace terracull::detail
