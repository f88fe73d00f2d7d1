// The light at the four corners of a face on the grid.
#pragma once

#include "mesh/block_masks.hpp"
#include "mesh/channels.hpp"

namespace terracull::detail {

/// The steps along U and V to the cells around the one in front of a face: its sides, then that at each corner.
inline constexpr std::array<std::array<int, 2>, 8> kAroundFace{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

inline constexpr std::uint32_t kEveryOtherChannel = 0x00FF00FF;

/// By corner of a face: kEveryOtherChannel for each neighbour that counts, and for both its lanes, 2^15 over
/// how many cells do.
struct alignas(16) FaceWeights {
    QuadCorners alongU;
    QuadCorners alongV;
    QuadCorners diagonal;
    std::array<std::uint16_t, 8> scale;
};

inline constexpr auto kFaceWeights = [] {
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

/// `front` points to the light of the open cell in front of a face on `kAxis`. `solid` has a bit for each solid cube
/// among kAroundFace.
///
/// The loops have the forms that compilers turn into vector instructions.
template <int kAxis>
inline QuadCorners faceLight(const std::uint32_t* front, std::uint32_t solid) {
    constexpr int kU = kValueStride[(kAxis + 1) % 3];
    constexpr int kV = kValueStride[(kAxis + 2) % 3];
    const QuadCorners alongU{front[-kU], front[kU], front[kU], front[-kU]};
    const QuadCorners alongV{front[-kV], front[-kV], front[kV], front[kV]};
    const QuadCorners diagonal{front[-kU - kV], front[kU - kV], front[kU + kV], front[kV - kU]};
    const FaceWeights& weights = kFaceWeights[solid];
    QuadCorners corners{};
#pragma GCC unroll 2
    for (int shift = 0; shift <= 8; shift += 8) {
        QuadCorners sums{};
        for (int i = 0; i < 4; ++i) {
            sums[i] = 4 * ((front[0] >> shift & kEveryOtherChannel) + (alongU[i] >> shift & weights.alongU[i]) +
                           (alongV[i] >> shift & weights.alongV[i]) + (diagonal[i] >> shift & weights.diagonal[i]));
        }
        auto lanes = std::bit_cast<std::array<std::uint16_t, 8>>(sums);
        for (int i = 0; i < 8; ++i) {
            const auto twice = static_cast<std::uint16_t>(std::uint32_t{lanes[i]} * weights.scale[i] >> 16);
            lanes[i] = static_cast<std::uint16_t>(static_cast<std::uint16_t>(twice + 1) >> 1);
        }
        const auto means = std::bit_cast<QuadCorners>(lanes);
        for (int i = 0; i < 4; ++i) corners[i] |= means[i] << shift;
    }
    return corners;
}

}  // namespace terracull::detail
