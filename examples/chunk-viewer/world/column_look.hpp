// What a column holds for World::fillLook() besides its blocks: light, biomes and finer block states.
// Coordinates are in blocks: X and Z within the column, and Y as the file has it.
#pragma once

#include "world/biomes.hpp"
#include "world/block_table.hpp"

#include <algorithm>
#include <vector>

namespace viewer {

/// The level of sky light in the low four bits, and of block light in the high four.
using Light = std::uint8_t;
inline constexpr int kMaxLightLevel = 15;
inline constexpr Light kDaylight = kMaxLightLevel;

constexpr Light makeLight(int sky, int block) {
    return static_cast<Light>(sky | block << 4);
}
constexpr int skyLevel(Light light) {
    return light & kMaxLightLevel;
}
constexpr int blockLevel(Light light) {
    return light >> 4;
}
constexpr Light brighter(Light a, Light b) {
    return makeLight(std::max(skyLevel(a), skyLevel(b)), std::max(blockLevel(a), blockLevel(b)));
}

/// As in LookCells::light.
constexpr std::uint32_t channelsOf(Light light) {
    return static_cast<std::uint32_t>((skyLevel(light) | blockLevel(light) << 8) * 17);
}
/// The nearest to `channels`.
constexpr Light lightOf(std::uint32_t channels) {
    return makeLight(static_cast<int>((channels & 0xFF) + 8) / 17, static_cast<int>((channels >> 8 & 0xFF) + 8) / 17);
}

/// Without sections, it is `open` everywhere.
class ColumnLight {
public:
    using Cells = std::array<Light, 4096>;  ///< X runs fastest, then Z, then Y.

    explicit ColumnLight(Light open = kDaylight) : open_(16, open) {}

    /// Sections come from the top down, without gaps.
    void addBelow(int sectionY, const Cells& cells);

    /// What lies above the highest section.
    [[nodiscard]] Light open() const { return open_[0]; }
    /// Sixteen cells along X, for any Y. Under the lowest section its bottom layer goes on.
    [[nodiscard]] const Light* row(int y, int z) const {
        if (sections_.empty() || y >> 4 > topSection_) return open_.data();
        const auto depth = static_cast<std::size_t>(topSection_ - (y >> 4));
        const std::vector<Light>& cells = sections_[std::min(depth, sections_.size() - 1)];
        const int first = (depth < sections_.size() ? y & 15 : 0) * 256 + z * 16;
        return &cells[static_cast<std::size_t>(first) & (cells.size() - 1)];
    }
    [[nodiscard]] std::size_t bytes() const;

private:
    std::vector<Light> open_;
    int topSection_ = 0;
    std::vector<std::vector<Light>> sections_;  // Most are of one value, and keep one row.
};

struct ColumnBiomes {
    /// Flat: 16 by 16 blocks. Otherwise layers of 4 by 4 cells, each 4 blocks a side, from `firstSection` up.
    std::vector<Biome> cells;
    bool flat = false;
    int firstSection = 0;

    /// For any Y.
    [[nodiscard]] Biome at(int x, int y, int z) const {
        if (cells.empty()) return kPlains;
        if (flat) return cells[z * 16 + x];
        return cells[layer(y) * 16 + z / 4 * 4 + x / 4];
    }
    /// Whether nothing else lies from `bottom` to `top`, inclusive.
    [[nodiscard]] bool allAre(Biome biome, int bottom, int top) const;
    [[nodiscard]] bool variesWithHeight() const { return !flat && !cells.empty(); }

private:
    [[nodiscard]] std::size_t layer(int y) const {
        return std::clamp((y >> 2) - firstSection * 4, 0, static_cast<int>(cells.size() / 16) - 1);
    }
};

/// A block whose id in the look palette is not the usual one for its plain id, such as flowing water.
struct UnusualBlock {
    std::int16_t y = 0;
    std::uint8_t x = 0;
    std::uint8_t z = 0;
    BlockId look = kAir;
};

struct ColumnLook {
    ColumnLight light;
    ColumnBiomes biomes;
    std::vector<UnusualBlock> unusual;  ///< From the bottom up.
    /// Why the stored light or biomes were left out, if they were damaged.
    std::string lightDamage, biomeDamage;

    [[nodiscard]] std::size_t bytes() const {
        return sizeof(ColumnLook) + light.bytes() + biomes.cells.capacity() + unusual.capacity() * sizeof(UnusualBlock);
    }
};

/// What a column's levels of detail keep of its look, besides the light of their cells.
struct DistantLook {
    std::array<Biome, 16> biomes{};  ///< At the surface, 4 by 4, with X running fastest.
    Light light = kDaylight;         ///< Of the open air above it.
};

}  // namespace viewer
