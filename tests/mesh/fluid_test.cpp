#include "mesh/looks_support.hpp"

#include <gtest/gtest.h>

#include <map>

namespace terracull::test {
namespace {

/// A bed of rock at y = 0 under water up to y = 5, all across the section and its shell.
SectionCells openSea() {
    SectionCells blocks;
    fillBox(blocks, {-1, -1, -1}, {16, 0, 16}, kRock);
    fillBox(blocks, {-1, 1, -1}, {16, 5, 16}, kSea);
    return blocks;
}

void expectOneLevelSurface(const SectionMesh& mesh) {
    const std::vector<Quad>& water = mesh.layer(Layer::Translucent).quads;
    ASSERT_EQ(water.size(), 1U);
    const QuadDesc surface{.cell = {0, 5, 0}, .width = 16, .height = 16, .doubleSided = true, .lowering = {2, 2, 2, 2}};
    EXPECT_EQ(water[0].geometry, packQuad(surface).geometry);
    EXPECT_TRUE(mesh.hasLoweredFaces());
}

TEST(Fluid, MakesOneQuadOfALoweredSea) {
    SectionCells blocks = openSea();
    fillBox(blocks, {3, 2, 3}, {9, 5, 7}, kSeaTwin);
    fillBox(blocks, {8, 1, 8}, {12, 4, 12}, kStream);
    const SectionMesh mesh = meshSection(blocks, LooksPalette());
    expectOneLevelSurface(mesh);
    EXPECT_EQ(mesh.quadCount(), 2U) << "the bed, with no occlusion from the water";

    const SectionChannels light = channelsFrom([](glm::ivec3 p) { return std::uint32_t(16 * std::clamp(p.y, 0, 6)); });
    const SectionMesh lit = meshSection(blocks, LooksPalette(), {.smoothLight = &light});
    expectOneLevelSurface(lit);
    EXPECT_EQ(lookUp(lit).back().shades[0].light, 94U)
        << "seven eighths of the way from the water's 80 to the air's 96";
}

TEST(Fluid, HasNoFacesAgainstWhatStandsInIt) {
    SectionCells blocks = openSea();
    blocks.at(4, 1, 4) = kWetStep;
    blocks.at(8, 3, 8) = kWetFoliage;
    const SectionMesh mesh = meshSection(blocks, LooksPalette());
    expectOneLevelSurface(mesh);
    EXPECT_EQ(mesh.layer(Layer::Solid).quads.size(), 1U + 3U);
    EXPECT_EQ(mesh.layer(Layer::Cutout).quads.size(), 6U);
}

TEST(Fluid, CoversASlabInItsTopLayer) {
    SectionCells blocks = openSea();
    blocks.at(4, 5, 4) = kWetStep;
    expectOneLevelSurface(meshSection(blocks, LooksPalette()));
    blocks.at(4, 5, 4) = kStep;
    EXPECT_GT(meshSection(blocks, LooksPalette()).layer(Layer::Translucent).quads.size(), 5U)
        << "a dry one makes a pit";
}

TEST(Fluid, ShowsUnderACeilingOnlyIfItLeavesAGap) {
    SectionCells blocks = openSea();
    fillBox(blocks, {-1, 6, -1}, {16, 16, 16}, kRock);
    LooksPalette palette;
    expectOneLevelSurface(meshSection(blocks, palette));
    palette.materials[kSea].fluidHeight = 1.0F;
    const SectionMesh full = meshSection(blocks, palette);
    EXPECT_TRUE(full.layer(Layer::Translucent).quads.empty());
    EXPECT_FALSE(full.hasLoweredFaces());
}

TEST(Fluid, IsWatertightAcrossSections) {
    constexpr int kFar = 2 * kSectionSize;
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        // A ragged body of water, around the point where eight sections meet.
        Random random(seed);
        std::vector<BlockId> world(std::size_t{kFar} * kFar * kFar);
        const auto at = [&](glm::ivec3 p) -> BlockId& { return world[(p.y * kFar + p.z) * kFar + p.x]; };
        for (int i = 0; i < 100 << seed; ++i) {
            const glm::ivec3 cell{12 + random.below(8), 13 + random.below(6), 12 + random.below(8)};
            at(cell) = std::array{kSea, kStream, kTrickle, kWetStep, kWetFoliage, kFern}[random.below(6)];
        }

        // In a closed surface, each edge is run along as often one way as the other. Upright edges are counted a
        // sixteenth at a time, since one may meet several.
        using Point = std::array<int, 3>;
        std::map<std::pair<Point, Point>, int> edges;
        const auto addEdge = [&](glm::ivec3 from, glm::ivec3 to) {
            const int across = (std::abs(to.x - from.x) + std::abs(to.z - from.z)) / 16;
            const int pieces = across != 0 ? across : std::abs(to.y - from.y);
            for (int i = 0; i < pieces; ++i) {
                const glm::ivec3 a = from + (to - from) * i / pieces;
                const glm::ivec3 b = from + (to - from) * (i + 1) / pieces;
                ++edges[{{a.x, a.y, a.z}, {b.x, b.y, b.z}}];
                --edges[{{b.x, b.y, b.z}, {a.x, a.y, a.z}}];
            }
        };
        for (int section = 0; section < 8; ++section) {
            const glm::ivec3 origin = glm::ivec3(section & 1, section >> 1 & 1, section >> 2) * kSectionSize;
            SectionCells blocks;
            for (int i = 0; i < 8 * 8 * 8; ++i) {
                const glm::ivec3 cell = glm::ivec3(i % 8, i / 8 % 8, i / 64) + 12;
                const glm::ivec3 p = cell - origin;
                if (std::min({p.x, p.y, p.z}) >= -1 && std::max({p.x, p.y, p.z}) <= 16) fillBox(blocks, p, p, at(cell));
            }
            const SectionMesh mesh = meshSection(blocks, LooksPalette());
            for (const Quad quad : mesh.layer(Layer::Translucent).quads) {
                const QuadDesc face = unpackQuad(quad);
                const auto corner = [&](int i) { return glm::ivec3(cornerOf(face, i % 4) * 16.0) + origin * 16; };
                for (int i = 0; i < 4; ++i) addEdge(corner(i), corner(face.facing < Facing::NegX ? i + 1 : i + 3));
            }
        }
        EXPECT_GT(edges.size(), 1000U);
        for (const auto& [edge, balance] : edges) ASSERT_EQ(balance, 0) << testing::PrintToString(edge);
    }
}

TEST(Fluid, NamesBadMaterials) {
    const auto errorWith = [](Look look, const auto& change) {
        LooksPalette palette;
        change(palette.materials[look]);
        SectionCells blocks;
        blocks.at(1, 1, 1) = kWetStep;
        blocks.at(2, 2, 2) = kRock;
        return errorOf([&] { meshSection(blocks, palette); });
    };
    for (const float height : {-0.1F, 1.1F, std::nanf("")}) {
        EXPECT_EQ(errorWith(kSeaTwin, [=](Material& m) { m.fluidHeight = height; }), "InvalidArgument");
    }
    for (const Look look : {kWetStep, kSeaTwin}) {
        for (const BlockId fluid : {kLookCount, kVoid, kPane}) {
            EXPECT_EQ(errorWith(look, [=](Material& m) { m.fluid = fluid; }), "InvalidArgument");
        }
    }
    EXPECT_EQ(errorWith(kSea, [](Material& m) { m.fluid = kSea; }), "no error");
    EXPECT_EQ(errorWith(kSea, [](Material& m) { m.fluid = kFullLava; }), "InvalidArgument") << "a chain of ids";
    EXPECT_EQ(errorWith(kRock, [](Material& m) { m.fluid = kSea; }), "InvalidArgument");
    EXPECT_EQ(errorWith(kVoid, [](Material& m) { m.fluid = kSea; }), "InvalidArgument");
    EXPECT_EQ(errorWith(kSeaTwin, [](Material& m) { m.layer = Layer{3}; }), "InvalidArgument");
    EXPECT_EQ(errorWith(kRock, [](Material& m) { m.form = Material::Form{4}; }), "InvalidArgument");
}

TEST(Fluid, IsDownsampledAsACubeOfItsLayerWhereItIsFull) {
    LooksPalette fluids;
    for (Material& material : fluids.materials) material.fluidHeight = 1.0F;
    LooksPalette cubes = fluids;
    for (Material& material : cubes.materials) {
        if (material.form == Material::Form::Fluid) material.form = Material::Form::Cube;
        material.fluid.reset();
    }
    Random random(5);
    const SectionCells wet = randomCells(random, kPlacedLooks, 4000);
    SectionCells dry = wet;
    std::ranges::replace(dry.values, BlockId{kWetStep}, BlockId{kSeaTwin});
    const SectionCells halved = downsample({&wet}, fluids);
    EXPECT_TRUE(halved.values == downsample({&dry}, cubes).values);
    for (const BlockId id : {kSea, kSeaTwin, kLava}) EXPECT_GT(std::ranges::count(halved.values, id), 0);

    fluids.materials[kWetStep].fluid = kRock;
    EXPECT_EQ(errorOf([&] { downsample({&wet}, fluids); }), "InvalidArgument");
}

}  // namespace
}  // namespace terracull::test
