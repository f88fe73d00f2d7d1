#include "world/landscape.hpp"

#include "world/noise.hpp"

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

// From the widest to the narrowest, with their spacing in blocks.
constexpr Octave kContinents{3, 2, 12, 1};  // 1136
constexpr Octave kRanges{1, 5, 12, 2};      // 803
constexpr Octave kBays{4, -3, 11, 3};       // 410
constexpr Octave kRidges{7, 3, 11, 4};      // 269
constexpr Octave kForests{2, 5, 10, 5};     // 190
constexpr Octave kLakes{5, 4, 10, 6};       // 160
constexpr Octave kSpurs{4, -8, 10, 7};      // 114
constexpr Octave kHills{5, -2, 9, 8};       // 95
constexpr Octave kCrags{9, 6, 9, 9};        // 47
constexpr Octave kKnolls{1, 6, 8, 10};      // 42
constexpr Octave kPatches{4, 3, 7, 11};     // 26
constexpr Octave kBumps{7, -3, 7, 12};      // 17

constexpr float kBeachTop = kSeaLevel + 2.0F;
constexpr float kTreeLine = 118.0F;
constexpr float kThinSnowLine = 108.0F;
constexpr float kSnowLine = 134.0F;

float ramp(float from, float to, float value) {
    return ease(std::clamp((value - from) / (to - from), 0.0F, 1.0F));
}

/// 0 to 1, with a crest where the noise changes sign.
float ridge(int x, int z, const Octave& octave) {
    const float crest = 1.0F - std::abs(noise(x, z, octave));
    return crest * crest;
}

}  // namespace

float groundHeight(int x, int z) {
    const float land = 0.6F * noise(x, z, kContinents) + 0.4F * noise(x, z, kBays) + 0.22F * noise(x, z, kLakes);
    const float mountains = ramp(0.02F, 0.44F, 0.8F * noise(x, z, kRanges) + 0.5F * land);
    const float hills =
        10.0F * noise(x, z, kHills) + 3.5F * noise(x, z, kKnolls) + (0.8F + 2.2F * mountains) * noise(x, z, kBumps);
    float height = 69.0F + 40.0F * land + hills * (0.45F + 0.55F * ramp(-0.1F, 0.3F, land));
    if (mountains > 0.0F) {
        const float main = ridge(x, z, kRidges);
        const float detail = 0.30F * ridge(x, z, kSpurs) + 0.11F * ridge(x, z, kCrags);
        height += 120.0F * mountains * (0.59F * main + detail * (0.35F + 0.65F * main));
    }
    return std::clamp(height, 16.0F, static_cast<float>(kMaxGroundHeight));
}

Cover coverAt(int x, int z, float height, float slope) {
    const float patch = noise(x, z, kPatches);
    if (height < kSeaLevel - 9.0F + 5.0F * patch) return Cover::Gravel;
    if (height < kBeachTop + 1.2F * patch) return Cover::Sand;
    const float altitude = height + 11.0F * patch;
    if (altitude > kSnowLine + 8.0F * slope) return Cover::Snow;
    return slope > 2.0F - 2.0F * ramp(kConiferLine, kSnowLine, altitude) ? Cover::Rock : Cover::Grass;
}

float forestAt(int x, int z, float height) {
    return ramp(-0.2F, 0.3F, noise(x, z, kForests)) * (1.0F - ramp(kTreeLine - 18.0F, kTreeLine, height));
}

bool conifersAt(int x, int z, float height) {
    return height + 30.0F * (unitHash(x, -1, z) - 0.5F) > kConiferLine;
}

bool snowLiesAt(int x, int z, float height, Cover cover) {
    constexpr float kRagged = 11.0F;
    if (cover == Cover::Snow || height < kThinSnowLine - kRagged) return false;
    return cover == Cover::Grass && height + kRagged * noise(x, z, kPatches) > kThinSnowLine;
}

std::optional<Shelter> shelterNear(int x, int z, int reach) {
    constexpr int kPlotBits = 7;
    constexpr int kMargin = 8;
    constexpr int kPlay = (1 << kPlotBits) - Shelter::kSide - 2 * kMargin;
    constexpr int kHeadroom = 4;
    constexpr float kMostUneven = 4.0F;
    const std::uint32_t bits = hash(x >> kPlotBits, -9, z >> kPlotBits);
    const int west = (x & -(1 << kPlotBits)) + kMargin + static_cast<int>(bits % kPlay);
    const int north = (z & -(1 << kPlotBits)) + kMargin + static_cast<int>((bits >> 16) % kPlay);
    if (std::min(x - west, z - north) < -reach || std::max(x - west, z - north) >= Shelter::kSide + reach)
        return std::nullopt;

    float lowest = kMaxGroundHeight;
    float highest = 0.0F;
    for (int i = 0; i < 9; ++i) {
        const float height = groundHeight(west + i % 3 * (Shelter::kSide / 2), north + i / 3 * (Shelter::kSide / 2));
        lowest = std::min(lowest, height);
        highest = std::max(highest, height);
    }
    if (lowest < kBeachTop || highest > kConiferLine || highest - lowest > kMostUneven) return std::nullopt;
    return Shelter{{west, static_cast<int>(highest) + kHeadroom, north}};
}

Tree::Part Tree::partAt(const glm::ivec3& block) const {
    const glm::ivec3 d = block - foot;
    if (d.y < 0 || d.y >= height || std::max(std::abs(d.x), std::abs(d.z)) > kMaxTreeRadius) return Part::None;
    const int fromTop = height - 1 - d.y;
    const int across = d.x * d.x + d.z * d.z;
    if (across == 0) return fromTop >= 2 ? Part::Trunk : Part::Leaves;
    // Squared radii of the crown's layers, from the top down.
    static constexpr std::array<int, kMaxTreeHeight> kSpruce{0, 1, 1, 2, 1, 5, 2, 5, 2, 10, 5, 10};
    static constexpr std::array<int, kMaxTreeHeight> kBirch{1, 2, 5, 5, 5, 2};
    static constexpr std::array<int, kMaxTreeHeight> kOak{2, 8, 10, 10, 5};
    const int limit = (species == Species::Spruce ? kSpruce : species == Species::Birch ? kBirch : kOak)[fromTop];
    const bool ragged = across == limit && across > 2 && hash(block.x, block.y, block.z) % 3 == 0;
    return d.y >= 2 && across <= limit && !ragged ? Part::Leaves : Part::None;
}

std::optional<Tree> treeInPlot(int plotX, int plotZ) {
    const std::uint32_t bits = hash(plotX, -2, plotZ);
    const int x = plotX * kTreeSpacing + static_cast<int>(bits % (kTreeSpacing - 1));
    const int z = plotZ * kTreeSpacing + static_cast<int>((bits >> 8) % (kTreeSpacing - 1));
    const float chance = unitHash(plotX, -3, plotZ) / 0.8F;
    // Most plots are ruled out before their height is worked out.
    if (chance >= forestAt(x, z, 0.0F)) return std::nullopt;
    const float height = groundHeight(x, z);
    if (height < kBeachTop || chance >= forestAt(x, z, height)) return std::nullopt;
    const float slope = std::hypot(groundHeight(x + 1, z) - height, groundHeight(x, z + 1) - height);
    if (coverAt(x, z, height, slope) != Cover::Grass || shelterNear(x, z, kMaxTreeRadius)) return std::nullopt;

    const glm::ivec3 foot(x, static_cast<int>(height), z);
    const int growth = static_cast<int>(bits >> 16 & 3);
    if (conifersAt(x, z, height)) return Tree{foot, 10 + growth, Tree::Species::Spruce};
    if ((bits >> 20) % 4 == 0) return Tree{foot, 8 + growth, Tree::Species::Birch};
    return Tree{foot, 7 + growth, Tree::Species::Oak};
}

}  // namespace viewer
