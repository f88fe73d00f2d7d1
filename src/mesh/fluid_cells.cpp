#include "mesh/fluid_cells.hpp"

#include "mesh/materials.hpp"

#include <algorithm>
#include <cmath>

namespace terracull::detail {

FluidCells::FluidCells(const BlockId* blocks, const Palette& palette, const BlockMasks& masks, BlockId fluid)
    : blocks_(blocks), masks_(masks), heights_(std::ranges::max(masks.ids) + std::size_t{1}, -1.0F) {
    for (const BlockId id : masks.ids) {
        const std::optional<BlockId> filling = fillingOf(palette.materials[id], id);
        if (!filling) continue;
        const Material& material = palette.materials[*filling];
        if (material.fluid.value_or(*filling) == fluid) heights_[id] = material.fluidHeight;
    }
    for (int row = 0; row < RowBits::kRows; ++row) {
        const BlockId* ids = blocks + row * SectionCells::kSide;
        std::uint32_t wet = 0;
        if (std::equal(ids + 1, ids + SectionCells::kSide, ids)) {
            wet = heights_[ids[0]] >= 0.0F ? RowBits::kWholeRow : 0;
        } else {
            for (std::uint32_t rest = masks.openRow(row); rest != 0; rest &= rest - 1) {
                wet |= heights_[ids[std::countr_zero(rest)]] >= 0.0F ? rest & (0 - rest) : 0;
            }
        }
        cells_.setRow(row, wet);
    }
}

TERRACULL_ONE_PIECE std::uint64_t FluidCells::faces(int word, int facing) {
    const std::uint64_t outer = cells_.word(word) & ~cells_.word(word, frontStep(facing));
    const std::uint64_t covered = outer & masks_.solid(word, frontStep(facing));
    std::uint64_t shown = outer & ~covered;
    if (facing != kUp) return shown;
    // A lowered surface leaves a gap under a ceiling, and is seen through that.
    for (std::uint64_t rest = covered; rest != 0; rest &= rest - 1) {
        const int index = valueIndexOfBit(word * 64 + std::countr_zero(rest));
        if (lowerings(index, facing) != Lowerings{}) shown |= rest & (0 - rest);
    }
    return shown;
}

TERRACULL_ONE_PIECE Lowerings FluidCells::lowerings(int index, int facing) {
    const auto at = [&](int x, int z) { return loweringAt(index + x * kValueStride[0] + z * kValueStride[2]); };
    if (facing == kUp) return {at(0, 0), at(0, 1), at(1, 1), at(1, 0)};
    Lowerings corners{};
    if (facing % 3 == 1) return corners;
    const int side = facing < 3 ? 1 : 0;
    const auto [lowEnd, highEnd] = upperCorners(facing);
    corners[lowEnd] = facing % 3 == 0 ? at(side, 0) : at(0, side);
    corners[highEnd] = facing % 3 == 0 ? at(side, 1) : at(1, side);
    return corners;
}

// It depends on the four cells around the edge and not on which of them asks, so all that meet there agree.
std::uint8_t FluidCells::loweringAt(int index) {
    if (known_[index] != 0) return known_[index] - 1;
    constexpr int kSteps = 16;
    double sum = 0.0;
    int count = 0;
    bool submerged = false;
    for (const int cell : {index, index - 1, index - kValueStride[2], index - kValueStride[2] - 1}) {
        const float height = heights_[blocks_[cell]];
        if (height < 0.0F) continue;
        sum += height;
        ++count;
        submerged |= heights_[blocks_[cell + kValueStride[1]]] >= 0.0F;
    }
    const int steps = submerged ? kSteps : static_cast<int>(std::lround(sum * kSteps / count));
    known_[index] = static_cast<std::uint8_t>(std::min(kSteps - steps, kMaxLowering) + 1);
    return known_[index] - 1;
}

}  // namespace terracull::detail
