#include "mesh/looks_support.hpp"

#include <gtest/gtest.h>

namespace terracull::test {
namespace {

SectionMesh shadedMesh(Layer layer, std::vector<Quad> quads, std::vector<QuadShades> shades) {
    std::array<std::vector<Quad>, kLayerCount> quadsByLayer;
    std::array<std::vector<QuadShades>, kLayerCount> shadesByLayer;
    quadsByLayer[std::size_t(layer)] = std::move(quads);
    shadesByLayer[std::size_t(layer)] = std::move(shades);
    return {std::move(quadsByLayer), shadesByLayer};
}

TEST(Shades, FollowTheirQuadsAndAreKeptOnce) {
    const auto shadesOf = [](std::uint32_t i) { return QuadShades{{{i % 700, 1}, {i % 700, 2}, {5, 1}, {i % 2, 1}}}; };
    std::vector<Quad> quads;
    std::vector<QuadShades> shades;
    Random random(1);
    for (std::uint32_t i = 0; i < 2000; ++i) {
        const glm::ivec3 cell{random.below(16), random.below(16), random.below(16)};
        quads.push_back(packQuad({.cell = cell, .facing = Facing(i % 7), .data = i}));
        shades.push_back(shadesOf(i));
    }
    for (const Layer layer : kAllLayers) {
        const SectionMesh mesh = shadedMesh(layer, quads, shades);
        EXPECT_EQ(mesh.quadCount(), quads.size());
        for (const LookedUp& found : lookUp(mesh)) ASSERT_TRUE(found.shades == shadesOf(found.quad.data));
        for (const Layer other : kAllLayers) {
            EXPECT_EQ(mesh.layer(other).cornerShades.size(), other == layer ? 700U : 0U);
            EXPECT_EQ(mesh.layer(other).shades.size(), other == layer ? 1400U : 0U);
        }
    }
}

TEST(Shades, LeaveAnUnshadedLayerItsData) {
    const Quad wide = packQuad({.data = 0x12345678});
    const SectionMesh mesh({std::vector{wide}, {packQuad({})}, {}}, {{{}, {QuadShades{}}, {}}});
    EXPECT_TRUE(mesh.layer(Layer::Solid).quads == std::vector{wide});
    EXPECT_TRUE(mesh.layer(Layer::Solid).shades.empty());
    EXPECT_EQ(mesh.layer(Layer::Cutout).shades.size(), 1U);
}

TEST(Shades, AreSharedOutAmongThePiecesOfASplitQuad) {
    const Quad whole = packQuad({.facing = Facing::PosZ, .width = 4, .height = 2});
    const auto shadeAt = [](int x, int y) { return Shade{std::uint32_t(40 * x | 100 * y << 24), 10U * x * y << 8}; };
    const auto pieces =
        lookUp(shadedMesh(Layer::Translucent, {whole}, {{shadeAt(0, 0), shadeAt(4, 0), shadeAt(4, 2), shadeAt(0, 2)}}));
    ASSERT_EQ(pieces.size(), 8U);
    for (const LookedUp& piece : pieces) {
        for (int i = 0; i < 4; ++i) {
            const glm::ivec3 corner(cornerOf(piece.quad, i));
            EXPECT_TRUE(piece.shades[i] == shadeAt(corner.x, corner.y));
        }
    }
}

TEST(Shades, DoNotMakeTheTranslucentOrderDependOnTheInputs) {
    std::vector quads{packQuad({.data = 2}), packQuad({.data = 1}), packQuad({.data = 2}), packQuad({.data = 3})};
    std::vector<QuadShades> shades{{{{7}}}, {{{8}}}, {{{6}}}, {{{8}}}};
    const SectionMesh first = shadedMesh(Layer::Translucent, quads, shades);
    std::ranges::reverse(quads);
    std::ranges::reverse(shades);
    const SectionMesh second = shadedMesh(Layer::Translucent, quads, shades);
    EXPECT_TRUE(first.layer(Layer::Translucent).quads == second.layer(Layer::Translucent).quads);
    EXPECT_TRUE(first.layer(Layer::Translucent).shades == second.layer(Layer::Translucent).shades);
    EXPECT_TRUE(std::ranges::is_sorted(lookUp(first), {}, [](const LookedUp& found) { return found.quad.data; }));
}

TEST(Shades, NameBadInput) {
    for (const Layer layer : kAllLayers) {
        const auto errorWith = [layer](const std::vector<Quad>& quads, std::size_t shades) {
            return errorOf([&] { shadedMesh(layer, quads, std::vector<QuadShades>(shades)); });
        };
        EXPECT_EQ(errorWith({packQuad({.data = 0xFFFF})}, 1), "no error");
        EXPECT_EQ(errorWith({packQuad({.data = 0x10000})}, 1), "InvalidArgument");
        EXPECT_EQ(errorWith({packQuad({})}, 2), "InvalidArgument");
        EXPECT_EQ(errorWith({packQuad({}), packQuad({})}, 1), "InvalidArgument");
        EXPECT_EQ(errorWith({}, 1), "InvalidArgument");
        EXPECT_EQ(errorWith({{0x70000000, 0}}, 1), "FieldOverflow");
    }
    std::vector<QuadShades> shades(16384);
    for (std::uint32_t i = 0; i < 65536; ++i) shades[i / 4][i % 4] = {i, 0};
    const auto mesh = [&] { return shadedMesh(Layer::Solid, std::vector(shades.size(), packQuad({})), shades); };
    EXPECT_EQ(mesh().layer(Layer::Solid).shades.size(), 65536U);
    shades.emplace_back();
    EXPECT_EQ(errorOf(mesh), "LimitExceeded");
}

}  // namespace
}  // namespace terracull::test
