#include "mesh/smooth_light.hpp"

#include "mesh/face_light.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

constexpr int kRowCells = SectionCells::kSide;

/// Bit i is set where a[i] differs from b[i], for 17 or 18 values. Compilers make vector instructions of this form.
template <int kCount>
std::uint32_t differingLight(const std::uint32_t* a, const std::uint32_t* b) {
    static constexpr std::array<std::uint32_t, 16> kBits{1,   2,   4,    8,    16,   32,   64,    128,
                                                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    std::uint32_t same = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 16; ++i) same |= kBits[i] & (0 - static_cast<std::uint32_t>(a[i] == b[i]));
    for (int i = 16; i < kCount; ++i) same |= static_cast<std::uint32_t>(a[i] == b[i]) << i;
    return same ^ ((1U << kCount) - 1);
}

// The eight cells around a corner are bits here, in the order of CellCorners. Each is this far from the first among
// the 27 around a cell.
constexpr std::array<int, 8> kCellAtCorner{0, 1, 3, 4, 9, 10, 12, 13};
constexpr std::array<std::uint32_t, 3> kLowLayer{0x55, 0x33, 0x0F};

constexpr std::uint32_t reachable(std::uint32_t from, std::uint32_t open) {
    for (std::uint32_t before = 0; before != from;) {
        before = from;
        for (int axis = 0; axis < 3; ++axis) {
            from |= ((from & kLowLayer[axis]) << (1 << axis) | (from & ~kLowLayer[axis]) >> (1 << axis)) & open;
        }
    }
    return from;
}

/// Which cells light a corner of a cell, by which are open. Rule `axis` is for a corner behind what is lit, and
/// `3 + axis` for one in front of it where a solid cube is in the way. The last is for what points no way.
using LitBy = std::array<std::array<std::array<std::uint8_t, 256>, 8>, 7>;

TERRACULL_ONE_PIECE LitBy findLitBy() {
    LitBy table{};
    for (int corner = 0; corner < 8; ++corner) {
        const std::uint32_t cell = 1U << (corner ^ 7);
        for (std::uint32_t open = 0; open < 256; ++open) {
            const std::uint32_t around = reachable(cell, open);
            table[6][corner][open] = static_cast<std::uint8_t>(around);
            for (int axis = 0; axis < 3; ++axis) {
                const std::uint32_t ownLayer = (kLowLayer[axis] & cell) != 0 ? kLowLayer[axis] : ~kLowLayer[axis];
                const std::uint32_t own = reachable(cell, open & ownLayer);
                // Under a solid cube, what the neighbours see past it keeps the light continuous.
                const std::uint32_t next = around & ~ownLayer;
                table[axis][corner][open] = static_cast<std::uint8_t>(own);
                table[3 + axis][corner][open] = static_cast<std::uint8_t>(next != 0 ? next : own);
            }
        }
    }
    return table;
}

}  // namespace

TERRACULL_ONE_PIECE SmoothLight::SmoothLight(const SectionChannels& light, const BlockMasks& masks)
    : values_(light.values.data()), masks_(masks) {
    // Rows are taken from the last, so that the next along Y and Z are known. Those past the last are never open.
    std::array<std::uint32_t, RowBits::kRows + kRowCells> open{};
    std::array<bool, RowBits::kRows + kRowCells> even{};
    bool layerAboveEven = false;
    for (int first = RowBits::kRows - kRowCells; first >= 0; first -= kRowCells) {
        // Whole layers of daylight or of darkness are common, and a library's comparison is quick to find them.
        const std::uint32_t* layer = values_ + first * kRowCells;
        const bool layerEven = std::equal(layer + 1, layer + kValueStride[1], layer);
        const bool likeAbove = layerEven && layerAboveEven && layer[0] == layer[kValueStride[1]];
        layerAboveEven = layerEven;
        for (int row = first; row < first + kRowCells; ++row) {
            open[row] = masks.openRow(row);
            even[row] = layerEven;
        }
        if (likeAbove) continue;

        for (int row = first + kRowCells - 1; row >= first; --row) {
            if (open[row] == 0) continue;
            const std::uint32_t* cells = values_ + row * kRowCells;
            if (!layerEven) {
                const std::uint32_t alongX = differingLight<kRowCells - 1>(cells, cells + 1);
                even[row] = alongX == 0;
                changes_[0].setRow(row, alongX & open[row] & open[row] >> 1);
            }
#pragma GCC unroll 2
            for (int axis = 1; axis < 3; ++axis) {
                const int next = row + kRowStep[axis];
                const std::uint32_t both = open[row] & open[next];
                const std::uint32_t* others = cells + kValueStride[axis];
                if (both == 0 || (even[row] && even[next] && cells[0] == others[0])) continue;
                changes_[axis].setRow(row, both & differingLight<kRowCells>(cells, others));
            }
        }
    }
}

TERRACULL_ONE_PIECE std::uint64_t SmoothLight::variesAround(int word) const {
    std::uint64_t varies = 0;
    for (int i = -1; i <= 1; ++i) {
        varies |= variesInPlane(word, 1, i * kRowStep[1]) | changesInPlane(word, i * kRowStep[0], 1, 2);
    }
    return varies;
}

template <int kAxis>
void SmoothLight::setSide(CellCorners& corners, int side, int front) const {
    constexpr int kU = (kAxis + 1) % 3;
    constexpr int kV = (kAxis + 2) % 3;
    const int row = front / kRowCells;
    const int x = front % kRowCells;
    std::uint32_t solid = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
        std::array<int, 3> step{};
        step[kU] = kAroundFace[i][0];
        step[kV] = kAroundFace[i][1];
        solid |= (~masks_.openRow(row + step[1] * kRowStep[1] + step[2] * kRowStep[2]) >> (x + step[0]) & 1) << i;
    }
    const QuadCorners light = faceLight<kAxis>(values_ + front, solid);
    const int first = side << kAxis;
    corners[first] = light[0];
    corners[first | 1 << kU] = light[1];
    corners[first | 1 << kU | 1 << kV] = light[2];
    corners[first | 1 << kV] = light[3];
}

TERRACULL_ONE_PIECE CellCorners SmoothLight::ofCell(int index, int facing) const {
    CellCorners corners{};
    if (facing < 6 && masks_.isOpen(index + frontValue(facing))) {
        for (int side = 0; side < 2; ++side) {
            const int front = (side == 1) == (facing < 3) ? index + frontValue(facing) : index;
            if (facing % 3 == 0) setSide<0>(corners, side, front);
            if (facing % 3 == 1) setSide<1>(corners, side, front);
            if (facing % 3 == 2) setSide<2>(corners, side, front);
        }
        return corners;
    }
    static const LitBy litBy = findLitBy();
    // The 27 cells, with X running fastest and then Y.
    std::array<Lanes, 27> cells{};
    std::uint32_t openCells = 0;
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i) {
        const int rows = (i % 3 - 1) * kRowStep[1] + (i / 3 - 1) * kRowStep[2];
        openCells |= (masks_.openRow(index / kRowCells + rows) >> (index % kRowCells - 1) & 7) << 3 * i;
        const std::uint32_t* middle = values_ + index + rows * kRowCells;
        cells[3 * i] = spread(middle[-1]);
        cells[3 * i + 1] = spread(middle[0]);
        cells[3 * i + 2] = spread(middle[1]);
    }
    for (int corner = 0; corner < 8; ++corner) {
        const int first = kCellAtCorner[corner];
        const std::uint32_t near = openCells >> first;
        const std::uint32_t open = (near & 3) | (near >> 1 & 0xC) | (near >> 5 & 0x30) | (near >> 6 & 0xC0);
        const bool inFront = ((corner >> facing % 3 & 1) == 1) == (facing < 3);
        const std::uint32_t lit = litBy[facing == 6 ? 6 : facing % 3 + (inFront ? 3 : 0)][corner][open];
        Lanes sum = 0;
        int count = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) {
            sum += cells[first + kCellAtCorner[i]] & (0 - Lanes{lit >> i & 1});
            count += static_cast<int>(lit >> i & 1);
        }
        corners[corner] = meanOf(sum, count);
    }
    return corners;
}

std::uint32_t SmoothLight::ofBuried(int index, int facing) {
    if (!buried_) buried_.emplace(masks_);
    const auto [first, second] = buried_->sourcesOf(index, facing);
    const std::uint32_t light = greaterChannels(values_[first], values_[second]);
    return light == 0 && buried_->isAllSolid() ? Shade{}.light : light;
}

}  // namespace terracull::detail
