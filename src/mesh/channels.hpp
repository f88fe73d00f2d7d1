// Arithmetic on the four channels of a value of SectionChannels at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace terracull::detail {

/// The channels with 16 bits each, so that they can be summed.
using Lanes = std::uint64_t;
inline constexpr Lanes kEachLane = 0x0001000100010001;

constexpr Lanes spread(std::uint32_t channels) {
    return (channels | Lanes{channels} << 24) & kEachLane * 0xFF;
}

/// The low byte of each lane.
constexpr std::uint32_t gather(Lanes lanes) {
    lanes &= kEachLane * 0xFF;
    return static_cast<std::uint32_t>(lanes | lanes >> 24);
}

/// The rounded mean of 1 to 8 values, from their sum.
constexpr std::uint32_t meanOf(Lanes sum, int count) {
    // Dividing by twice the count is multiplying by 2^19 / count, rounded up, in 32 bits: two lanes at a time.
    constexpr std::array<std::uint32_t, 9> kScale{0, 524288, 262144, 174763, 131072, 104858, 87382, 74899, 65536};
    constexpr Lanes kEveryOther = 0x0000FFFF0000FFFF;
    const Lanes doubled = 2 * sum + kEachLane * count;
    const auto divided = [&](Lanes two) { return (two & kEveryOther) * kScale[count] >> 20 & 0x000000FF000000FF; };
    return gather(divided(doubled) | divided(doubled >> 16) << 16);
}

constexpr std::uint32_t greaterChannels(std::uint32_t a, std::uint32_t b) {
    std::uint32_t greater = 0;
    for (std::uint32_t channel = 0xFF; channel != 0; channel <<= 8) greater |= std::max(a & channel, b & channel);
    return greater;
}

/// A place in a cell: X, Y and Z, each from 0 to kWholeCell.
using CellPoint = std::array<int, 3>;
inline constexpr int kWholeCell = 256;

constexpr std::uint32_t blend(std::uint32_t from, std::uint32_t to, int along) {
    return gather((spread(from) * (kWholeCell - along) + spread(to) * along + kEachLane * (kWholeCell / 2)) >> 8);
}

/// A value at each corner of a cell. Corner (x, y, z) is at index x + 2 * y + 4 * z.
using CellCorners = std::array<std::uint32_t, 8>;

/// On a side of the cell only that side's corners count, so the cell beyond finds the same.
constexpr std::uint32_t valueAt(const CellCorners& corners, const CellPoint& point) {
    const auto alongX = [&](int first) { return blend(corners[first], corners[first + 1], point[0]); };
    const auto level = [&](int first) { return blend(alongX(first), alongX(first + 4), point[2]); };
    if (point[1] % kWholeCell == 0) return level(point[1] == 0 ? 0 : 2);
    return blend(level(0), level(2), point[1]);
}

/// A value at each corner of a quad.
using QuadCorners = std::array<std::uint32_t, 4>;

}  // namespace terracull::detail
