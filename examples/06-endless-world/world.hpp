// What a game already has: a generator without end, and a record of what players have changed. Nothing here knows of
// terracull.
#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

enum Block : std::uint16_t { kAir, kWater, kSand, kGrass, kRock, kSnow, kBrick };
/// Of each block after kAir, with red in the lowest byte.
inline constexpr std::array<std::uint32_t, 6> kColours{0xB0682C, 0x8CC4D6, 0x3C9A58, 0x787C80, 0xFAF4F0, 0x2020E0};

/// A box of one block. Both corners are included.
struct Edit {
    glm::ivec3 low;
    glm::ivec3 high;
    Block block;
};

class World {
public:
    void apply(const Edit& edit) { edits_.push_back(edit); }

    /// Fills a cube of `side` cells, each `step` blocks wide, from the block at `corner`: X runs fastest and Y slowest.
    /// It costs the same at any step. What has been built shows in every cell that it touches.
    void read(const glm::ivec3& corner, int step, int side, std::span<std::uint16_t> cells) const;
    /// True only if this cube of blocks is all air.
    [[nodiscard]] bool isSky(const glm::ivec3& corner, int size) const;

private:
    std::vector<Edit> edits_;
};
