#include "mesh/side_cells.hpp"

#include "mesh/materials.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

/// `filledRow` gives the cells of a row of SectionCells, from x = -1.
template <typename FilledRow>
SideCells::Sides sidesOfRows(const FilledRow& filledRow) {
    const auto rowAt = [&](int y, int z) { return filledRow((y + 1) * SectionCells::kSide + z + 1); };
    SideCells::Sides sides;
    const auto add = [&sides](Facing facing, int row, std::uint32_t own, std::uint32_t inFront) {
        SideCells::Side& side = sides[static_cast<std::size_t>(facing)];
        side.filled[row] |= static_cast<std::uint16_t>(own);
        side.walled[row] |= static_cast<std::uint16_t>(own & inFront);
    };
    constexpr int kLast = kSectionSize - 1;
    for (int i = 0; i < kSectionSize; ++i) {
        add(Facing::PosY, i, rowAt(kLast, i) >> 1, rowAt(kSectionSize, i) >> 1);
        add(Facing::NegY, i, rowAt(0, i) >> 1, rowAt(-1, i) >> 1);
        add(Facing::PosZ, i, rowAt(i, kLast) >> 1, rowAt(i, kSectionSize) >> 1);
        add(Facing::NegZ, i, rowAt(i, 0) >> 1, rowAt(i, -1) >> 1);
        for (int z = 0; z < kSectionSize; ++z) {
            const auto at = [z, row = rowAt(i, z)](int x) { return (row >> (x + 1) & 1U) << z; };
            add(Facing::PosX, i, at(kLast), at(kSectionSize));
            add(Facing::NegX, i, at(0), at(-1));
        }
    }
    return sides;
}

}  // namespace

std::shared_ptr<const SideCells> findSideCells(const SectionCells& blocks, const Palette& palette,
                                               const BlockMasks& masks, std::span<const BlockId> fluids) {
    const auto cubesOf = [&masks](int row) { return masks.openRow(row) ^ RowBits::kWholeRow; };
    const auto isSolid = [&palette](BlockId fluid) { return palette.materials[fluid].layer == Layer::Solid; };
    auto cells = std::make_shared<SideCells>();
    cells->opaque = sidesOfRows(cubesOf);
    if (std::ranges::any_of(fluids, isSolid)) {
        cells->withoutFluids = std::make_unique<SideCells::Sides>(cells->opaque);
        cells->opaque = sidesOfRows([&](int row) {
            std::uint32_t filled = cubesOf(row);
            for (std::uint32_t rest = masks.openRow(row); rest != 0; rest &= rest - 1) {
                const BlockId id = blocks.values[row * SectionCells::kSide + std::countr_zero(rest)];
                const std::optional<BlockId> filling = fillingOf(palette.materials[id], id);
                if (filling && isSolid(palette.materials[*filling].fluid.value_or(*filling)))
                    filled |= rest & (0 - rest);
            }
            return filled;
        });
    }
    const auto isOpen = [](const SideCells::Side& side) { return side.filled == SideBits{}; };
    return std::ranges::all_of(cells->opaque, isOpen) ? openSideCells() : cells;
}

}  // namespace terracull::detail
