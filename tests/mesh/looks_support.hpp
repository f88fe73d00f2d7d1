// A palette with every kind of look, and meshes taken apart into the faces of single cells.
#pragma once

#include "mesh/support.hpp"

#include <cmath>

namespace terracull::test {

enum Look : BlockId {
    kVoid,
    kRock,
    kTurf,  ///< Tinted on top, with a tinted fringe laid over its sides.
    kSea,
    kStream,
    kTrickle,
    kSeaTwin,  ///< Another id with the look of the sea.
    kLava,
    kFullLava,
    kMoss,      ///< Rock under one tint,
    kRust,      ///< under another,
    kBareRock,  ///< and under one that is not given.
    kFoliage,
    kWetFoliage,
    kPane,
    kFern,
    kStep,
    kWetStep,
    kJelly,  ///< It bends, and has an overlay.
    kIced,   ///< A solid cube with a translucent overlay.
    kPlacedLooks,
    kFringe = kPlacedLooks,
    kFrost,
    kSkin,
    kLookCount
};

struct LooksPalette {
    std::vector<Material> materials = std::vector<Material>(kLookCount);
    std::vector<Shape> shapes{
        shapeThrough({{{0, 0, 0}, {1, 0, 1}, {1, 1, 1}, {0, 1, 0}}}),
        shapeThrough({{{-0.5, 0, 1.25}, {0.75, -1, 0}, {0.75, 1.5, 0.25}, {0.25, 0.75, 1}}}),
        shapeThrough({{{0, 0.5, 0}, {0, 0.5, 1}, {1, 0.5, 1}, {1, 0.5, 0}}}),
        shapeThrough({{{0, 0, 0}, {0, 0, 1}, {0, 0.5, 1}, {0, 0.5, 0}}}),
        shapeThrough({{{0, 0, 0.25}, {1, 0, 0.25}, {1, 1, 0.5}, {0.5, 0.75, 0.25}}}),
    };

    LooksPalette() {
        using enum Material::Form;
        using enum Layer;
        const auto all = [](std::uint32_t data) { return std::array{data, data, data, data, data, data, data}; };
        const auto like = [this](Look look, Look other) -> Material& { return materials[look] = materials[other]; };
        shapes[3].hiddenBy = Facing::NegX;
        materials[kRock] = {.form = Cube, .data = all(1)};
        like(kMoss, kRock).tint = 0;
        like(kRust, kRock).tint = 1;
        like(kBareRock, kRock).tint = 9;
        like(kIced, kRock).overlay = kFrost;
        materials[kTurf] = {.form = Cube,
                            .data = {2, 3, 2, 2, 1, 2, 0},
                            .overlay = kFringe,
                            .overlaidFacings = 0b101101,
                            .tint = 0,
                            .tintedFacings = 0b10};
        materials[kFringe] = {.form = Cube, .layer = Cutout, .data = all(4), .tint = 0};
        materials[kFrost] = {.form = Cube, .layer = Translucent, .data = all(5)};
        materials[kSkin] = {.form = Cube, .layer = Cutout, .data = all(kBending + 1)};
        materials[kJelly] = {.form = Cube, .data = all(kBending), .overlay = kSkin, .merges = false};
        materials[kSea] = {.form = Fluid,
                           .layer = Translucent,
                           .doubleSided = true,
                           .data = all(kSeaData),
                           .fluidHeight = 0.875F,
                           .tint = 1};
        like(kSeaTwin, kSea).fluid = kSea;
        like(kStream, kSeaTwin).fluidHeight = 0.5F;
        like(kTrickle, kSeaTwin).fluidHeight = 0.03125F;
        materials[kTrickle].data = all(kSeaData + 1);
        materials[kLava] = {.form = Fluid, .data = all(6), .fluid = kFullLava, .fluidHeight = 0.75F};
        materials[kFullLava] = {.form = Fluid, .data = all(6)};
        materials[kFoliage] = {.form = Cube, .layer = Cutout, .joins = false, .data = all(7), .tint = 2};
        like(kWetFoliage, kFoliage).fluid = kSea;
        materials[kPane] = {.form = Cube, .layer = Translucent, .data = all(8)};
        materials[kFern] = {
            .form = Shapes, .layer = Cutout, .doubleSided = true, .data = all(9), .shapeCount = 2, .tint = 0};
        materials[kStep] = {.form = Shapes, .data = all(10), .firstShape = 2, .shapeCount = 3};
        like(kWetStep, kStep).fluid = kSeaTwin;
    }
    operator Palette() const { return {materials, shapes}; }

    static constexpr std::uint32_t kSeaData = 100;
    static constexpr std::uint32_t kBending = 200;
};

inline constexpr std::array kAllLayers{Layer::Solid, Layer::Cutout, Layer::Translucent};

/// Which end of the width, and of the height, each corner is at.
inline constexpr std::array<std::array<int, 2>, 4> kCornerEnds{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// The four channels of light, and then of tint.
using ExactShade = std::array<double, 8>;

inline ExactShade exact(Shade shade) {
    ExactShade channels{};
    for (int i = 0; i < 8; ++i) channels[i] = (i < 4 ? shade.light : shade.tint) >> i % 4 * 8 & 0xFF;
    return channels;
}

/// A quad of a mesh, with its shades looked up and their index taken out of its data.
struct LookedUp {
    Layer layer;
    QuadDesc quad;
    QuadShades shades{};
};

inline std::vector<LookedUp> lookUp(const SectionMesh& mesh) {
    std::vector<LookedUp> quads;
    for (const Layer layer : kAllLayers) {
        const SectionMesh::LayerMesh& part = mesh.layer(layer);
        for (const Quad quad : part.quads) {
            LookedUp& found = quads.emplace_back(LookedUp{layer, unpackQuad(quad)});
            if (part.shades.empty()) continue;
            found.quad.data &= 0xFFFF;
            for (int i = 0; i < 4; ++i) found.shades[i] = part.shades.at(part.cornerShades.at(quad.data >> 16)[i]);
        }
    }
    return quads;
}

/// Where a corner of a face is, in cells.
inline glm::dvec3 cornerOf(const QuadDesc& face, int corner) {
    const int facing = int(face.facing);
    glm::dvec3 position(face.cell + unit(facing) * int(facing < 3) +
                        unit(facing + 1) * (kCornerEnds[corner][0] * face.width) +
                        unit(facing + 2) * (kCornerEnds[corner][1] * face.height));
    position.y -= face.lowering[corner] / 16.0;
    return position;
}

/// Patches of a few values, as daylight, darkness and biomes make, and specks of any.
inline SectionChannels randomChannels(Random& random, int specks) {
    const auto any = [&] { return std::uint32_t(random.below(65536)) << 16 | std::uint32_t(random.below(65536)); };
    const std::array<std::uint32_t, 4> common{any(), UINT32_MAX, 0, any()};
    const SectionCells patches = randomCells(random, 4, 0);
    SectionChannels channels;
    for (std::size_t i = 0; i < channels.values.size(); ++i) channels.values[i] = common[patches.values[i]];
    for (int i = 0; i < specks; ++i) channels.values[random.below(int(channels.values.size()))] = any();
    return channels;
}

template <typename ValueAt>
SectionChannels channelsFrom(const ValueAt& valueAt) {
    SectionChannels channels;
    for (int i = 0; i < 18 * 18 * 18; ++i) {
        const glm::ivec3 cell(i % 18 - 1, i / 18 % 18 - 1, i / 324 - 1);
        channels.at(cell.x, cell.y, cell.z) = valueAt(cell);
    }
    return channels;
}

}  // namespace terracull::test
