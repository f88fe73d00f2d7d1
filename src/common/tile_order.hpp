// The order in space of a section's faces of one facing, which keeps the boxes of its clusters small.
#pragma once

#include <array>
#include <cstdint>

namespace terracull::detail {

// A group is ordered by tile: a cube of four cells a side holds about one cluster of one facing.
constexpr int kTileSide = 4;
constexpr std::uint32_t kTiles = 64;

/// A tile's place on a Hilbert curve, which unlike Morton order never jumps, so that clusters which span tiles stay
/// small. J. Skilling, "Programming the Hilbert curve" (2004), for two bits an axis.
constexpr std::uint8_t hilbertPlace(std::array<int, 3> tile) {
    for (int& coordinate : tile) {
        const int flip = (coordinate & 2) != 0 ? 1 : 0;
        const int exchange = flip != 0 ? 0 : (tile[0] ^ coordinate) & 1;
        tile[0] ^= flip | exchange;
        coordinate ^= exchange;
    }
    tile[1] ^= tile[0];
    tile[2] ^= tile[1];
    const int reflect = tile[2] >> 1;
    int place = 0;
    for (const int bit : {1, 0}) {
        for (const int coordinate : tile) place = place << 1 | ((coordinate ^ reflect) >> bit & 1);
    }
    return static_cast<std::uint8_t>(place);
}

}  // namespace terracull::detail
