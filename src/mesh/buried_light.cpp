#include "mesh/buried_light.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

int sideNumber(int facing) {
    return facing / 3 * 2 + facing % 3 / 2;
}

}  // namespace

TERRACULL_ONE_PIECE BuriedLight::BuriedLight(const BlockMasks& masks) {
    for (int row = RowBits::kRows - 1; row >= 0 && !highestOpen_; --row) {
        const std::uint32_t open = masks.openRow(row);
        if (open != 0) highestOpen_ = row * SectionCells::kSide + std::countr_zero(open);
    }
    for (const int facing : {0, 2, 3, 5}) {
        const int side = facing < 3 ? kSectionSize - 1 : 0;
        for (int place = 0; place < kSectionSize; ++place) {
            int above = 0;
            for (int y = kSectionSize - 1; y >= 0; --y) {
                const auto cell = static_cast<int>(facing % 3 == 0 ? SectionCells::index(side, y + 1, place)
                                                                   : SectionCells::index(place, y + 1, side));
                if (masks.isOpen(cell + frontValue(facing))) above = cell + frontValue(facing);
                if (masks.isOpen(cell)) above = cell;
                openAbove_[sideNumber(facing)][place][y] = static_cast<std::uint16_t>(above);
            }
        }
    }
}

std::array<int, 2> BuriedLight::sourcesOf(int index, int facing) const {
    if (facing % 3 != 1) {
        const int place = (facing % 3 == 0 ? index / SectionCells::kSide : index) % SectionCells::kSide - 1;
        const int above = openAbove_[sideNumber(facing)][place][index / kValueStride[1] - 1];
        if (above != 0) return {above, above};
    }
    const int front = index + frontValue(facing);
    return {front, highestOpen_.value_or(front)};
}

SectionCells BuriedLight::inFront(const SectionCells& light) const {
    SectionCells result = light;
    for (int facing = 0; facing < 6; ++facing) {
        const int side = facing < 3 ? kSectionSize - 1 : 0;
        for (int i = 0; i < kSectionSize * kSectionSize; ++i) {
            const int index = valueIndexOfBit(0) + side * kValueStride[facing % 3] +
                              i % kSectionSize * kValueStride[(facing + 1) % 3] +
                              i / kSectionSize * kValueStride[(facing + 2) % 3];
            const auto [first, second] = sourcesOf(index, facing);
            result.values[index + frontValue(facing)] = std::max(light.values[first], light.values[second]);
        }
    }
    return result;
}

}  // namespace terracull::detail
