// The engine's own mesher, which knows nothing of terracull: hills, tufts of grass and lakes, as quads of four
// vertices.
#pragma once

#include <example_support.h>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

struct Vertex {
    glm::vec3 position;    // In the world.
    std::uint32_t colour;  // Red is the lowest byte, and alpha the highest.
};

struct Chunk {
    std::vector<Vertex> solid, plants, water;
};

/// The front is the side from which `u` turns anticlockwise into `v`.
inline void addQuad(std::vector<Vertex>& to, glm::vec3 corner, glm::vec3 u, glm::vec3 v, std::uint32_t colour) {
    for (const glm::vec3& position : {corner, corner + u, corner + u + v, corner + v}) to.push_back({position, colour});
}

inline void addColumn(Chunk& chunk, int x, int z) {
    constexpr int kSeaLevel = 26;
    constexpr std::uint32_t kTurf = 0xFF3C9A58, kSoil = 0xFF3F6286, kShade = 0xFF304A66, kTuft = 0xFF50C890;
    constexpr std::uint32_t kWater = 0xA0D07828;
    const int ground = exampleGroundHeight(x, z);
    const glm::vec3 top(x, ground, z), alongX(1, 0, 0), alongZ(0, 0, 1);
    addQuad(chunk.solid, top, alongZ, alongX, kTurf);

    const auto addSide = [&](int neighbour, glm::vec3 corner, glm::vec3 along, std::uint32_t colour) {
        if (neighbour < ground) addQuad(chunk.solid, corner, {0, neighbour - ground, 0}, along, colour);
    };
    addSide(exampleGroundHeight(x - 1, z), top, alongZ, kSoil);
    addSide(exampleGroundHeight(x + 1, z), top + alongX + alongZ, -alongZ, kSoil);
    addSide(exampleGroundHeight(x, z - 1), top + alongX, -alongX, kShade);
    addSide(exampleGroundHeight(x, z + 1), top + alongZ, alongX, kShade);

    if (ground < kSeaLevel) {
        addQuad(chunk.water, {x, kSeaLevel, z}, alongZ, alongX, kWater);
    } else if ((x * x + 7 * z) % 11 == 0) {
        addQuad(chunk.plants, top, alongX + alongZ, {0, 1, 0}, kTuft);
        addQuad(chunk.plants, top + alongX, alongZ - alongX, {0, 1, 0}, kTuft);
    }
}

inline Chunk meshChunk(int chunkX, int chunkZ) {
    Chunk chunk;
    for (int i = 0; i < 16 * 16; ++i) addColumn(chunk, 16 * chunkX + i % 16, 16 * chunkZ + i / 16);
    return chunk;
}
