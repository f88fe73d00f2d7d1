#include "mesh/looks_support.hpp"

#include <gtest/gtest.h>

namespace terracull::test {
namespace {

TEST(LoweredFace, PacksToKnownWords) {
    const auto word = [](const QuadDesc& desc) { return packQuad(desc).geometry; };
    const glm::ivec3 cell(1, 2, 3);
    EXPECT_EQ(word({.cell = cell, .lowering = {4, 0, 14, 7}}), 0x77E04321U);
    EXPECT_EQ(word({.cell = cell, .width = 13, .height = 6, .doubleSided = true, .lowering = {9, 9, 9, 9}}),
              0xFF95C321U);
    EXPECT_EQ(word({.cell = cell, .facing = Facing::PosX, .lowering = {0, 6, 8, 0}}), 0x78F60321U);
    EXPECT_EQ(word({.cell = cell, .facing = Facing::NegZ, .lowering = {0, 0, 8, 6}}), 0x78F65321U);
}

TEST(LoweredFace, IsAcceptedAndUnpackedOnlyIfWellFormed) {
    const auto accepted = [](Quad quad, Layer layer) {
        std::array<std::vector<Quad>, kLayerCount> quads;
        quads[std::size_t(layer)] = {quad};
        return errorOf([&] { SectionMesh{std::move(quads)}; });
    };
    constexpr std::array kFields{0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 14U, 15U};
    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const auto any = [&] { return kFields[random.below(3) == 0 ? 10 * random.below(2) : random.below(11)]; };
        const std::array f{any(), any(), any(), any()};
        const Quad quad{0x70000928U | f[0] << 12 | f[1] << 16 | f[2] << 20 | f[3] << 24, 7};
        const bool slope = f[3] != 15 && f[2] != 15;
        bool good = f[0] < 15 && f[1] < 15 && f[0] + f[1] + f[2] + f[3] > 0;
        if (f[2] == 15) good = (f[0] == 0 || f[0] == 2 || f[0] == 3 || f[0] == 5) && f[1] < 15 && f[1] + f[3] > 0;
        if (f[3] == 15) good = 9 + f[0] < 16 && 8 + f[1] < 16 && f[2] > 0 && f[2] < 15;
        ASSERT_EQ(accepted(quad, Layer(trial % 3)), good ? "no error" : "FieldOverflow") << std::hex << quad.geometry;
        if (!good || (slope && std::ranges::count(f, f[0]) == 4)) continue;
        EXPECT_EQ(int(unpackQuad(quad).facing), f[3] != 15 && f[2] == 15 ? int(f[0]) : 1);
        EXPECT_TRUE(packQuad(unpackQuad(quad)) == quad) << std::hex << quad.geometry;
    }
}

TEST(LoweredFace, RefusesWhatItCannotHold) {
    const std::vector<QuadDesc> bad{
        {.lowering = {15, 0, 0, 0}},
        {.width = 2, .lowering = {1, 1, 1, 2}},
        {.height = 17, .lowering = {1, 1, 1, 1}},
        {.ambientOcclusion = {0, 0, 1, 0}, .lowering = {1, 1, 1, 1}},
        {.facing = Facing::NegY, .lowering = {1, 1, 1, 1}},
        {.facing = Facing::PosX, .lowering = {0, 0, 1, 1}},
        {.facing = Facing::PosZ, .lowering = {0, 1, 1, 0}},
        {.facing = Facing::NegX, .height = 2, .lowering = {0, 1, 1, 0}},
    };
    for (const QuadDesc& desc : bad) EXPECT_EQ(errorOf([&] { packQuad(desc); }), "FieldOverflow");
}

TEST(LoweredFace, IsUnassignedAndCountsAsWholeCells) {
    const Quad top = packQuad({.cell = {1, 2, 3}, .width = 4, .height = 6, .lowering = {3, 3, 3, 3}});
    const SectionMesh mesh({std::vector{top}, {}, {}});
    const SectionMesh::LayerMesh& solid = mesh.layer(Layer::Solid);
    EXPECT_EQ(solid.posts, (Posts{0, 0, 0, 0, 0, 0, 0, 1}));
    EXPECT_EQ(solid.bounds.min, glm::vec3(1, 2, 3));
    EXPECT_EQ(solid.bounds.max, glm::vec3(7, 3, 7));
    EXPECT_EQ(solid.clusters, std::vector{0x1626321U});
    EXPECT_TRUE(mesh.hasLoweredFaces());
    EXPECT_EQ(mesh.shapesNeeded(), 0U);
}

TEST(LoweredFace, TakesThePlaceOfItsFacingInTheTranslucentOrder) {
    const std::vector ordered{packQuad({.facing = Facing::NegY}),
                              packQuad({.facing = Facing::NegX, .lowering = {0, 1, 2, 0}}),
                              packQuad({.facing = Facing::NegZ, .lowering = {0, 0, 1, 2}}),
                              packQuad({.facing = Facing::Unassigned}),
                              packQuad({.facing = Facing::PosZ, .lowering = {0, 0, 1, 2}}),
                              packQuad({.facing = Facing::PosX, .lowering = {0, 1, 2, 0}}),
                              packQuad({.width = 3, .height = 3, .lowering = {5, 5, 5, 5}}),
                              packQuad({.cell = {4, 0, 0}, .lowering = {1, 2, 3, 4}}),
                              packQuad({.cell = {0, 1, 0}, .facing = Facing::NegY})};
    const SectionMesh mesh({std::vector<Quad>{}, {}, std::vector(ordered.rbegin(), ordered.rend())});
    EXPECT_TRUE(mesh.layer(Layer::Translucent).quads == ordered);
}

}  // namespace
}  // namespace terracull::test
