// What a game already has: blocks, their light, biomes and textures. Nothing here knows of terracull.
#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

/// kFringe is never placed: it is laid over the sides of kGrass. The three ids from kTuft are one plant, set off by
/// different amounts.
enum Block : std::uint16_t { kAir, kStone, kSoil, kGrass, kFringe, kWater, kTorch, kReed, kWetReed, kTuft };
inline constexpr int kTuftCount = 3;

Block blockAt(const glm::ivec3& cell);
/// Sky light in the lowest byte, and block light in the next.
std::uint32_t lightAt(const glm::ivec3& cell);
/// Red in the lowest byte.
std::uint32_t grassColourAt(const glm::ivec3& cell);

/// The atlas is one row of these. Grass and plants are grey, for the biome to tint.
enum Tile : std::uint8_t {
    kStoneTile,
    kSoilTile,
    kTurfTile,
    kFringeTile,
    kWaterTile,
    kTorchTile,
    kReedTile,
    kTuftTile
};

/// Returns a GL texture.
unsigned createAtlas();

/// The same random number for the same arguments.
inline std::uint32_t scramble(int a, int b) {
    const std::uint32_t mixed =
        static_cast<std::uint32_t>(a) * 0x9E3779B1U + static_cast<std::uint32_t>(b) * 0x7F4A7C15U;
    return (mixed ^ mixed >> 15) * 0x2C1B3C6DU >> 16;
}
