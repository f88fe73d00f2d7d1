// What the tests of World::fillLook() share.
#pragma once

#include "fixture.hpp"
#include "world/biomes.hpp"

namespace viewer {

/// Sky light, then block light.
using Levels = std::pair<int, int>;

inline constexpr int kVersion13 = 1631;
inline constexpr int kVersion16 = 2566;
inline constexpr int kVersion21 = 3955;

inline int cellIndex(int x, int y, int z) {
    return y * 256 + z * 16 + x;
}

inline samples::Cells everywhere(unsigned value) {
    return [=](int) { return value; };
}

/// Entry 1 in the bottom layer, and entry 0 above it.
inline unsigned onlyFloor(int i) {
    return i < 256 ? 1 : 0;
}

inline samples::Data litChunk(int dataVersion, const std::vector<samples::PaletteSection>& sections,
                              const samples::Data& more = {}) {
    return samples::paletteChunk(dataVersion, sections, "full", samples::nbtByte("isLightOn", 1) + more);
}

/// A section as fillLook() gives it.
class Looked {
public:
    Looked(const World& world, const terracull::SectionPos& pos)
        : content(world.fillLook(pos, *cells)), table_(&world.blocks()) {}

    [[nodiscard]] Levels light(int x, int y, int z) const {
        const std::uint32_t value = cells->light.at(x, y, z);
        const int sky = static_cast<int>(value & 0xFF);
        const int block = static_cast<int>(value >> 8);
        return sky % 17 == 0 && block % 17 == 0 ? Levels{sky / 17, block / 17} : Levels{-1, -1};
    }
    [[nodiscard]] std::array<std::uint32_t, 3> tints(int x, int y, int z) const {
        return {cells->tints[0].at(x, y, z), cells->tints[1].at(x, y, z), cells->tints[2].at(x, y, z)};
    }
    [[nodiscard]] const terracull::Material& material(int x, int y, int z) const {
        return table_->lookPalette().materials[cells->blocks.at(x, y, z)];
    }
    [[nodiscard]] std::span<const terracull::Shape> shapes(int x, int y, int z) const {
        return table_->lookPalette().shapes.subspan(material(x, y, z).firstShape, material(x, y, z).shapeCount);
    }

    std::unique_ptr<LookCells> cells = std::make_unique<LookCells>();
    Content content;

private:
    const BlockTable* table_;
};

inline std::array<std::uint32_t, 3> tintsOf(std::string_view biome) {
    return biomeTints(biomeNamed(biome));
}

class LookTest : public FolderTest {
protected:
    WorldOptions lookOptions() {
        WorldOptions withLooks = options();
        withLooks.looks = true;
        return withLooks;
    }

    /// A world of this one chunk, at (0, 0). It lasts until the next call.
    World& open(const samples::Data& chunk) {
        writeChunks({{{0, 0}, chunk}});
        world_ = std::make_unique<World>(lookOptions());
        return *world_;
    }

private:
    std::unique_ptr<World> world_;
};

/// Where two sections side by side along X overlap, they must hold the same light and tints.
inline testing::AssertionResult agreeAtTheirBorder(const Looked& low, const Looked& high) {
    for (int i = 0; i < 2 * 18 * 18; ++i) {
        const glm::ivec3 p(i % 2 - 1, i / 2 % 18 - 1, i / 36 - 1);
        if (low.light(p.x + 16, p.y, p.z) != high.light(p.x, p.y, p.z) ||
            low.tints(p.x + 16, p.y, p.z) != high.tints(p.x, p.y, p.z))
            return testing::AssertionFailure() << "they differ at " << p.x << ", " << p.y << ", " << p.z;
    }
    return testing::AssertionSuccess();
}

}  // namespace viewer
