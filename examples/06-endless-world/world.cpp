#include "world.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace {

constexpr std::uint32_t kSeed = 7;
constexpr int kSeaLevel = 64, kTreeLine = 125, kSnowLine = 160;
constexpr int kSteepestSlope = 2;

// From 0 to 1.
double randomAt(double x, double z) {
    std::uint32_t mixed = static_cast<std::uint32_t>(static_cast<int>(x)) * 0x9E3779B1U +
                          static_cast<std::uint32_t>(static_cast<int>(z)) * 0x7F4A7C15U + kSeed;
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6DU;
    return (mixed ^ mixed >> 13) * 0x297A2D39U / 4294967296.0;
}

double noise(double x, double z) {
    const double left = std::floor(x), back = std::floor(z);
    const double u = glm::smoothstep(0.0, 1.0, x - left), v = glm::smoothstep(0.0, 1.0, z - back);
    return glm::mix(glm::mix(randomAt(left, back), randomAt(left + 1, back), u),
                    glm::mix(randomAt(left, back + 1), randomAt(left + 1, back + 1), u), v);
}

// Blocks below this are ground or sea.
int heightAt(int x, int z) {
    const double land = noise(x / 700.0, z / 700.0);
    const double hills = 70 * noise(x / 170.0, z / 170.0) + 16 * noise(x / 45.0, z / 45.0);
    return std::max(kSeaLevel, static_cast<int>(42 + land * (90 * land + hills)));
}

Block groundOf(int height) {
    if (height <= kSeaLevel + 3) return height == kSeaLevel ? kWater : kSand;
    return height < kTreeLine ? kGrass : height < kSnowLine ? kRock : kSnow;
}

bool touches(const Edit& edit, const glm::ivec3& corner, int size) {
    return glm::all(glm::lessThan(edit.low, corner + size)) && glm::all(glm::greaterThanEqual(edit.high, corner));
}

}  // namespace

void World::read(const glm::ivec3& corner, int step, int side, std::span<std::uint16_t> cells) const {
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            const int height = heightAt(corner.x + x * step + step / 2, corner.z + z * step + step / 2);
            const Block ground = groundOf(height);
            for (int y = 0; y < side; ++y) {
                cells[(y * side + z) * side + x] = corner.y + y * step + step / 2 < height ? ground : kAir;
            }
        }
    }
    for (const Edit& edit : edits_) {
        if (!touches(edit, corner, side * step)) continue;
        for (int i = 0; i < side * side * side; ++i) {
            const glm::ivec3 cell = corner + step * glm::ivec3(i % side, i / side / side, i / side % side);
            // A hole must reach a cell's middle, or the smallest would look as wide as the cell.
            const bool shows = edit.block == kAir ? touches(edit, cell + step / 2, 1) : touches(edit, cell, step);
            if (shows) cells[i] = edit.block;
        }
    }
}

bool World::isSky(const glm::ivec3& corner, int size) const {
    constexpr int kSamples = 8;
    const int step = size / kSamples;
    for (int i = 0; i < kSamples * kSamples; ++i) {
        const int height =
            heightAt(corner.x + i % kSamples * step + step / 2, corner.z + i / kSamples * step + step / 2);
        if (height + kSteepestSlope * step > corner.y) return false;
    }
    return std::ranges::none_of(edits_, [&](const Edit& edit) { return touches(edit, corner, size); });
}
