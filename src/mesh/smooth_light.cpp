#include "mesh/smooth_light.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

constexpr int kRowCells = SectionCells::kSide;

// The loops of 4, 8 and 16 steps in this file have the forms that compilers turn into vector instructions.

/// Bit i is set where a[i] differs from b[i], for 17 or 18 values.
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

constexpr std::uint32_t kEveryOtherChannel = 0x00FF00FF;

/// By corner of a face: kEveryOtherChannel for each neighbour that counts, and twice 2^15 over how many cells do.
struct FaceWeights {
    QuadCorners alongU;
    QuadCorners alongV;
    QuadCorners diagonal;
    std::array<std::uint16_t, 8> scale;
};

constexpr auto kFaceWeights = [] {
    std::array<FaceWeights, 256> table{};
    for (int solid = 0; solid < 256; ++solid) {
        for (int corner = 0; corner < 4; ++corner) {
            const bool alongU = (solid >> (corner == 1 || corner == 2 ? 1 : 0) & 1) == 0;
            const bool alongV = (solid >> (corner < 2 ? 2 : 3) & 1) == 0;
            // Light does not squeeze between two cubes that meet at an edge.
            const bool diagonal = (solid >> (4 + corner) & 1) == 0 && (alongU || alongV);
            const int count = 1 + alongU + alongV + diagonal;
            FaceWeights& weights = table[solid];
            weights.alongU[corner] = alongU ? kEveryOtherChannel : 0;
            weights.alongV[corner] = alongV ? kEveryOtherChannel : 0;
            weights.diagonal[corner] = diagonal ? kEveryOtherChannel : 0;
            weights.scale[2 * corner] = weights.scale[2 * corner + 1] =
                static_cast<std::uint16_t>((32768 + count - 1) / count);
        }
    }
    return table;
}();

// The eight cells around a corner are bits here. Bit 0 is the cell that asks, and bit i lies across the corner from it
// on the axes that i has set.
constexpr std::array<std::uint32_t, 3> kNearLayer{0x55, 0x33, 0x0F};

constexpr std::uint32_t reachable(std::uint32_t from, std::uint32_t open) {
    for (std::uint32_t before = 0; before != from;) {
        before = from;
        for (int axis = 0; axis < 3; ++axis) {
            from |= ((from & kNearLayer[axis]) << (1 << axis) | (from & ~kNearLayer[axis]) >> (1 << axis)) & open;
        }
    }
    return from;
}

/// Which cells light a corner, by which are open. Rule `axis` is for a corner behind what is lit, where the cell's own
/// layer counts, `3 + axis` for one in front, where the next layer does, and the last for what points no way.
constexpr auto kLitBy = [] {
    std::array<std::array<std::uint8_t, 256>, 7> table{};
    for (std::uint32_t open = 1; open < 256; open += 2) {
        const std::uint32_t around = reachable(1, open);
        table[6][open] = static_cast<std::uint8_t>(around);
        for (int axis = 0; axis < 3; ++axis) {
            const std::uint32_t own = reachable(1, open & kNearLayer[axis]);
            const std::uint32_t front = 1U << (1 << axis) & open;
            // Under a solid cube, what the neighbours see past it keeps the light continuous.
            const std::uint32_t next =
                (front != 0 ? reachable(front, open & ~kNearLayer[axis]) : around) & ~kNearLayer[axis];
            table[axis][open] = static_cast<std::uint8_t>(own);
            table[3 + axis][open] = static_cast<std::uint8_t>(next != 0 ? next : own);
        }
    }
    return table;
}();

int sideNumber(int facing) {
    return facing / 3 * 2 + facing % 3 / 2;
}

}  // namespace

SmoothLight::SmoothLight(const SectionChannels& light, const BlockMasks& masks)
    : values_(light.values.data()), masks_(masks) {
    // Rows are taken from the last, so that the next along Y and Z are known. Those past the last are never open.
    std::array<std::uint32_t, RowBits::kRows + kRowCells> open{};
    std::array<bool, RowBits::kRows + kRowCells> even{};
    for (int row = RowBits::kRows - 1; row >= 0; --row) {
        const std::uint32_t* cells = values_ + row * kRowCells;
        open[row] = masks.openRow(row);
        if (open[row] == 0) {
            for (RowBits& changes : changes_) changes.setRow(row, 0);
            continue;
        }
        const std::uint32_t alongX = differingLight<kRowCells - 1>(cells, cells + 1);
        even[row] = alongX == 0;
        const auto toward = [&](int axis) -> std::uint32_t {
            const int next = row + kRowStep[axis];
            const std::uint32_t both = open[row] & open[next];
            const std::uint32_t* others = cells + kValueStride[axis];
            if (both == 0) return 0;
            if (even[row] && even[next]) return cells[0] != others[0] ? both : 0;
            return both & differingLight<kRowCells>(cells, others);
        };
        changes_[0].setRow(row, alongX & open[row] & open[row] >> 1);
        changes_[1].setRow(row, toward(1));
        changes_[2].setRow(row, toward(2));
    }
}

std::uint64_t SmoothLight::variesAround(int word) const {
    std::uint64_t varies = 0;
    for (int i = -1; i <= 1; ++i) {
        varies |= variesInPlane(word, 1, i * kRowStep[1]) | changesInPlane(word, i * kRowStep[0], 1, 2);
    }
    return varies;
}

QuadCorners SmoothLight::ofFace(int front, int strideU, int strideV, std::uint32_t solid) const {
    const auto cell = [&](int u, int v) { return values_[front + u * strideU + v * strideV]; };
    const std::uint32_t own = cell(0, 0);
    const QuadCorners alongU{cell(-1, 0), cell(1, 0), cell(1, 0), cell(-1, 0)};
    const QuadCorners alongV{cell(0, -1), cell(0, -1), cell(0, 1), cell(0, 1)};
    const QuadCorners diagonal{cell(-1, -1), cell(1, -1), cell(1, 1), cell(-1, 1)};
    const FaceWeights& weights = kFaceWeights[solid];
    const auto means = [&](int shift) {
        QuadCorners sums{};
        for (int i = 0; i < 4; ++i) {
            sums[i] = 4 * ((own >> shift & kEveryOtherChannel) + (alongU[i] >> shift & weights.alongU[i]) +
                           (alongV[i] >> shift & weights.alongV[i]) + (diagonal[i] >> shift & weights.diagonal[i]));
        }
        auto lanes = std::bit_cast<std::array<std::uint16_t, 8>>(sums);
        for (int i = 0; i < 8; ++i) {
            const auto twice = static_cast<std::uint16_t>(std::uint32_t{lanes[i]} * weights.scale[i] >> 16);
            lanes[i] = static_cast<std::uint16_t>(static_cast<std::uint16_t>(twice + 1) >> 1);
        }
        return std::bit_cast<QuadCorners>(lanes);
    };
    QuadCorners corners = means(0);
    const QuadCorners odd = means(8);
    for (int i = 0; i < 4; ++i) corners[i] |= odd[i] << 8;
    return corners;
}

CellCorners SmoothLight::ofCell(int index, int facing) const {
    const int row = index / kRowCells;
    const int x = index % kRowCells;
    CellCorners corners{};
    for (int corner = 0; corner < 8; ++corner) {
        const auto across = [corner](int axis) { return (corner >> axis & 1) * 2 - 1; };
        const auto pair = [&](int y, int z) {
            const std::uint32_t cells = masks_.openRow(row + y * kRowStep[1] + z * kRowStep[2]);
            return (cells >> x & 1) | (cells >> (x + across(0)) & 1) << 1;
        };
        const std::uint32_t open =
            pair(0, 0) | pair(across(1), 0) << 2 | pair(0, across(2)) << 4 | pair(across(1), across(2)) << 6;
        const bool inFront = (across(facing % 3) > 0) == (facing < 3);
        const int rule = facing == 6 ? 6 : facing % 3 + (inFront ? 3 : 0);
        Lanes sum = 0;
        int count = 0;
        for (std::uint32_t rest = kLitBy[rule][open]; rest != 0; rest &= rest - 1, ++count) {
            const int cell = std::countr_zero(rest);
            const auto step = [&](int axis) { return (cell >> axis & 1) * across(axis) * kValueStride[axis]; };
            sum += spread(values_[index + step(0) + step(1) + step(2)]);
        }
        corners[corner] = meanOf(sum, count);
    }
    return corners;
}

void SmoothLight::findBuried() {
    buriedFound_ = true;
    for (int row = RowBits::kRows - 1; row >= 0 && !highestOpen_; --row) {
        const std::uint32_t open = masks_.openRow(row);
        if (open != 0) highestOpen_ = values_[row * kRowCells + std::countr_zero(open)];
    }
    for (const int facing : {0, 2, 3, 5}) {
        const int side = facing < 3 ? kSectionSize - 1 : 0;
        for (int place = 0; place < kSectionSize; ++place) {
            int above = 0;
            for (int y = kSectionSize - 1; y >= 0; --y) {
                const auto cell = static_cast<int>(facing % 3 == 0 ? SectionCells::index(side, y + 1, place)
                                                                   : SectionCells::index(place, y + 1, side));
                if (isOpen(cell + frontValue(facing))) above = cell + frontValue(facing);
                if (isOpen(cell)) above = cell;
                openAbove_[sideNumber(facing)][place][y] = static_cast<std::uint16_t>(above);
            }
        }
    }
}

// Such a face shows as a step in the ground, where the neighbour is drawn lower, so it takes the light of that ground.
std::uint32_t SmoothLight::ofBuried(int index, int facing) {
    if (!buriedFound_) findBuried();
    if (facing % 3 != 1) {
        const int place = (facing % 3 == 0 ? index / kRowCells : index) % kRowCells - 1;
        const int above = openAbove_[sideNumber(facing)][place][index / kValueStride[1] - 1];
        if (above != 0) return values_[above];
    }
    if (highestOpen_) return *highestOpen_;
    const std::uint32_t given = values_[index + frontValue(facing)];
    return given != 0 ? given : Shade{}.light;
}

}  // namespace terracull::detail
