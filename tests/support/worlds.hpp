// Small block worlds, and the one palette that they use.
#pragma once

#include <terracull/terrain.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace terracull::test {

/// A block's id is also the data of its quads.
enum Block : BlockId {
    kAir,
    kStone,
    kDirt,
    kLeaves,  ///< Cutout.
    kGrate,   ///< Cutout and double-sided.
    kPlant,   ///< Two crossed, double-sided shapes.
    kRamp,    ///< Solid one-sided shapes: a slope and a level top.
    kWater,   ///< This and the rest are translucent.
    kGlass,
    kRedGlass,
    kBlockCount,
};

const Palette& palette();

/// The same numbers from the same seed with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next();
    /// Both ends are included.
    int between(int low, int high) { return low + static_cast<int>(next() % static_cast<unsigned>(high - low + 1)); }
    double real(double low, double high) { return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53; }
    bool chance(double probability) { return real(0, 1) < probability; }
    glm::dvec3 point(const glm::dvec3& low, const glm::dvec3& high) {
        return {real(low.x, high.x), real(low.y, high.y), real(low.z, high.z)};
    }
    template <typename T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[next() % choices.size()];
    }

private:
    std::uint64_t state_;
};

inline constexpr std::size_t kRubbleQuads = 750;

class World {
public:
    [[nodiscard]] BlockId at(const glm::ivec3& block) const;
    /// Both corners are included.
    World& fill(const glm::ivec3& low, const glm::ivec3& high, BlockId block);
    World& set(const glm::ivec3& position, BlockId block) { return fill(position, position, block); }
    /// Lone blocks, of kRubbleQuads quads in all, in the section at this position: something worth culling.
    World& rubble(const glm::ivec3& section, BlockId block = kStone);

    /// Above level 0, each cell takes the block at its centre.
    [[nodiscard]] SectionCells cells(const SectionPos& pos) const;
    [[nodiscard]] SectionMesh mesh(const SectionPos& pos, const MeshOptions& options = {}) const;
    /// Every section that has ever held a block.
    [[nodiscard]] std::vector<SectionPos> sections() const;
    /// Those of them whose mesh may have changed since the last call.
    std::vector<SectionPos> takeEdited();

private:
    using Blocks = std::array<BlockId, 4096>;
    [[nodiscard]] const Blocks* find(const glm::ivec3& section) const;

    std::map<std::uint64_t, Blocks> sections_;
    std::set<std::uint64_t> edited_;
};

/// Hills near y = 0, `radius` sections each way from the origin, with water, trees and plants, over caves that reach
/// down to y = -32 and hold most of the quads.
World hills(int radius, std::uint64_t seed = 1);

/// `count` separate upward faces, up to 4,096.
SectionMesh meshOfQuads(std::size_t count, Layer layer = Layer::Solid);

/// Child (x, y, z) is number x + 2 * y + 4 * z.
SectionPos childOf(const SectionPos& parent, int child);

inline glm::ivec3 originOf(const SectionPos& pos) {
    return glm::ivec3(pos.x, pos.y, pos.z) * (kSectionSize << pos.level);
}

}  // namespace terracull::test
