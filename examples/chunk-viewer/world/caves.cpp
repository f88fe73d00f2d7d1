// Tunnels follow the lines where two noises are both zero; caverns are where a third is high. The noises are sampled
// every four blocks and interpolated, and most lattice cells are ruled out by their corners alone.
#include "world/caves.hpp"

#include "world/noise.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr int kStep = 4;
constexpr int kSamples = kSectionSize / kStep + 1;
constexpr int kLowestCave = 4;
constexpr int kLavaLevel = 8;
constexpr int kHighestCave = 112;
constexpr int kCavernRoof = 52;
constexpr float kTunnelRadius = 0.105F;
constexpr float kCavernThreshold = 0.62F;

using Slice = std::array<std::array<glm::vec3, kSamples>, kSamples>;

glm::vec2 tunnelNoises(int x, int y, int z) {
    // Y is stretched, so that passages run level more often than upright.
    return {noise(x, y * 3 / 2, z, 5, 1), noise(x + 13, y * 3 / 2 + 17, z + 19, 5, 2)};
}

bool isTunnel(const glm::vec2& n) {
    return n.x * n.x + n.y * n.y < kTunnelRadius * kTunnelRadius;
}

template <typename Noises>
Noises between(const Noises& a, const Noises& b, int step) {
    return a + (b - a) * (static_cast<float>(step) / kStep);
}

Slice sampleSlice(glm::ivec2 pos, int y) {
    Slice slice;
    // Caverns close towards their roof and the world's floor.
    const float fade = static_cast<float>(std::max({y - kCavernRoof + 16, 12 - y, 0})) / 32.0F;
    for (int k = 0; k < kSamples; ++k) {
        for (int i = 0; i < kSamples; ++i) {
            const int x = pos.x * kSectionSize + i * kStep;
            const int z = pos.y * kSectionSize + k * kStep;
            slice[k][i] = {tunnelNoises(x, y, z), y < kCavernRoof ? noise(x + 7, y * 2, z + 23, 5, 3) - fade : -1.0F};
        }
    }
    return slice;
}

bool mayBeHollow(const std::array<glm::vec3, 8>& corners) {
    glm::vec3 low = corners[0];
    glm::vec3 high = corners[0];
    for (const glm::vec3& corner : corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }
    return high.z > kCavernThreshold ||
           (std::max(low.x, low.y) < kTunnelRadius && std::min(high.x, high.y) > -kTunnelRadius);
}

void carveCell(const glm::ivec3& origin, const std::array<glm::vec3, 8>& corners, const std::array<int, 256>& ceilings,
               BlockId lava, Column& column) {
    for (int dz = 0; dz < kStep; ++dz) {
        for (int dx = 0; dx < kStep; ++dx) {
            const int x = origin.x + dx;
            const int z = origin.z + dz;
            const glm::vec3 below =
                between(between(corners[0], corners[1], dx), between(corners[2], corners[3], dx), dz);
            const glm::vec3 above =
                between(between(corners[4], corners[5], dx), between(corners[6], corners[7], dx), dz);
            for (int y = origin.y; y < std::min(origin.y + kStep, ceilings[z * kSectionSize + x]); ++y) {
                const glm::vec3 n = between(below, above, y - origin.y);
                if (n.z > kCavernThreshold || isTunnel(n)) {
                    column.cell(x, y, z) = y < kLavaLevel ? lava : kAir;
                }
            }
        }
    }
}

}  // namespace

std::uint32_t tunnelsFrom(const glm::ivec3& top) {
    const int x = top.x & -kStep;
    const int z = top.z & -kStep;
    const auto noisesAt = [&](int y) {
        return between(between(tunnelNoises(x, y, z), tunnelNoises(x + kStep, y, z), top.x - x),
                       between(tunnelNoises(x, y, z + kStep), tunnelNoises(x + kStep, y, z + kStep), top.x - x),
                       top.z - z);
    };
    const int lowest = std::max(top.y - kProbedBlocks + 1, kLowestCave);
    std::uint32_t tunnels = 0;
    std::array<glm::vec2, 2> ends{};
    for (int y = lowest; y <= std::min(top.y, kHighestCave - 1); ++y) {
        if (y == lowest) ends[1] = noisesAt(y & -kStep);
        if (y == lowest || y % kStep == 0) ends = {ends[1], noisesAt((y & -kStep) + kStep)};
        if (isTunnel(between(ends[0], ends[1], y % kStep))) tunnels |= 1U << (top.y - y);
    }
    return tunnels;
}

void carveCaves(glm::ivec2 pos, const std::array<int, 256>& ceilings, BlockId lava, Column& column) {
    const int top = std::min(*std::max_element(ceilings.begin(), ceilings.end()), kHighestCave);
    Slice below = sampleSlice(pos, kLowestCave);
    for (int y = kLowestCave; y < top; y += kStep) {
        const Slice above = sampleSlice(pos, y + kStep);
        for (int k = 0; k + 1 < kSamples; ++k) {
            for (int i = 0; i + 1 < kSamples; ++i) {
                const std::array corners{below[k][i], below[k][i + 1], below[k + 1][i], below[k + 1][i + 1],
                                         above[k][i], above[k][i + 1], above[k + 1][i], above[k + 1][i + 1]};
                if (mayBeHollow(corners)) carveCell({i * kStep, y, k * kStep}, corners, ceilings, lava, column);
            }
        }
        below = above;
    }
}

}  // namespace viewer
