// Worlds that change only with height, and their levels of detail as the library makes them.
#pragma once

#include <terracull/mesh.hpp>

#include <functional>
#include <map>

namespace terracull::test::strata {

/// A block's id is the data of its quads, but every height of the fluid has that of kFluid.
enum Id : BlockId {
    kEmpty,
    kGround,
    kSolidSea,
    kCubeSea,
    kBareCubeSea,  ///< Without a stand-in.
    kSheet,        ///< Snow.
    kRoof,         ///< A slab: its top and its bottom.
    kBlade,        ///< An upright shape.
    kLava,         ///< An opaque fluid of one height.
    kFluid,        ///< It fills 14 sixteenths, and the ids that follow it 2 to 16.
};

struct Blocks {
    std::vector<Material> materials = std::vector<Material>(kFluid + 1);
    std::vector<Shape> shapes{{{0, 0.125F, 0}, {0, 0, 1}, {1, 0, 0}},
                              {{0, 0.5F, 0}, {0, 0, 1}, {1, 0, 0}},
                              {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}},
                              {{0, 0, 0}, {1, 0, 1}, {0, 1, 0}}};

    explicit Blocks(bool everyHeight = true) {
        using enum Material::Form;
        materials[kGround] = materials[kSolidSea] = {.form = Cube};
        materials[kCubeSea] = materials[kBareCubeSea] = {.form = Cube, .layer = Layer::Translucent};
        materials[kCubeSea].solidStandIn = kSolidSea;
        materials[kSheet] = {.form = Shapes, .shapeCount = 1};
        materials[kRoof] = {.form = Shapes, .firstShape = 1, .shapeCount = 2};
        materials[kBlade] = {.form = Shapes, .doubleSided = true, .firstShape = 3, .shapeCount = 1};
        materials[kLava] = {.form = Fluid, .fluidHeight = 0.875F};
        materials[kFluid] = {
            .form = Fluid, .layer = Layer::Translucent, .solidStandIn = kSolidSea, .fluidHeight = 0.875F};
        for (BlockId id = 0; id <= kFluid; ++id) materials[id].data.fill(id);
        for (int sixteenths = 2; everyHeight && sixteenths <= 16; ++sixteenths) {
            Material fluid = materials[kFluid];
            fluid.fluid = kFluid;
            fluid.fluidHeight = static_cast<float>(sixteenths) / 16.0F;
            materials.push_back(fluid);
        }
    }
    operator Palette() const { return {materials, shapes}; }
};

struct Section {
    SectionCells blocks;
    SectionCells light;
    SectionChannels smoothLight;
};

/// Those that downsample() gives, or those that a host gathers from a level's own sections.
enum class Shells { Halved, Gathered };

class Levels {
public:
    using ByHeight = std::function<std::uint16_t(int)>;

    /// Without `light`, it is 0 in the ground and 15 elsewhere.
    Levels(const Palette& palette, ByHeight block, ByHeight light = {})
        : palette_(palette), block_(std::move(block)), light_(std::move(light)) {}

    const Section& section(int y, int level) {
        const auto [place, added] = sections_.try_emplace({y, level});
        Section& made = place->second;
        if (!added) return made;
        if (level == 0) {
            for (std::size_t i = 0; i < made.blocks.values.size(); i += kLayer) {
                const int height = y * kSectionSize + static_cast<int>(i / kLayer) - 1;
                const BlockId id = block_(height);
                const std::uint16_t light = light_ ? light_(height) : id == kGround ? 0 : 15;
                std::fill_n(&made.blocks.values[i], kLayer, id);
                std::fill_n(&made.light.values[i], kLayer, light);
                std::fill_n(&made.smoothLight.values[i], kLayer, light);
            }
            return made;
        }
        const std::array halves{blocksToMesh(2 * y, level - 1), blocksToMesh(2 * y + 1, level - 1)};
        std::array<const SectionCells*, 8> blocks{};
        std::array<const SectionCells*, 8> light{};
        std::array<const SectionChannels*, 8> smoothLight{};
        for (int i = 0; i < 8; ++i) {
            const Section& child = section(2 * y + (i >> 1 & 1), level - 1);
            blocks[i] = &halves[i >> 1 & 1];
            light[i] = &child.light;
            smoothLight[i] = &child.smoothLight;
        }
        made.blocks = downsample(blocks, palette_);
        if (lit) {
            made.light = downsampleLight(blocks, light, palette_, 0);
            made.smoothLight = downsampleLight(blocks, smoothLight, palette_, 0);
        }
        return made;
    }

    /// With the chosen `shells`.
    SectionCells blocksToMesh(int y, int level) {
        SectionCells blocks = section(y, level).blocks;
        for (int i = -1; shells == Shells::Gathered && level > 0 && i <= kSectionSize; ++i) {
            const int height = y * kSectionSize + i;
            std::fill_n(&blocks.at(-1, i, -1), kLayer, section(height >> 4, level).blocks.at(0, height & 15, 0));
        }
        return blocks;
    }

    bool lit = false;
    Shells shells = Shells::Halved;

private:
    static constexpr std::size_t kLayer = std::size_t{SectionCells::kSide} * SectionCells::kSide;

    Palette palette_;
    ByHeight block_;
    ByHeight light_;
    std::map<std::pair<int, int>, Section> sections_;
};

/// Ground below `bed`, then `id` below `top`.
inline Levels::ByHeight groundUnder(int bed, BlockId id, int top) {
    return [=](int y) { return y < bed ? BlockId{kGround} : y < top ? id : BlockId{kEmpty}; };
}

}  // namespace terracull::test::strata
