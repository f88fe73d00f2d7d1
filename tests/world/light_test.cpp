// The light that World::fillLook() gives.
#include "look_fixture.hpp"

#include <set>

namespace viewer {
namespace {

using namespace samples;
using Lighting = LookTest;

unsigned skyRamp(int i) {
    return static_cast<unsigned>(i % 16 + i / 16 % 16 * 3 + i / 256 * 5) % 16;
}

unsigned blockRamp(int i) {
    return static_cast<unsigned>(i % 16 * 7 + i / 16 % 16 + i / 256 * 2) % 16;
}

Data ramps() {
    return lightArray("SkyLight", skyRamp) + lightArray("BlockLight", blockRamp);
}

Levels rampsAt(int x, int y, int z) {
    return {skyRamp(cellIndex(x, y, z)), blockRamp(cellIndex(x, y, z))};
}

Data evenLight(unsigned sky, unsigned block) {
    return lightArray("SkyLight", everywhere(sky)) + lightArray("BlockLight", everywhere(block));
}

PaletteSection floorAt(int y, const Data& more = {}) {
    return {y, {"air", "stone"}, onlyFloor, 4, more};
}

Data oldFloorAt(int y) {
    return numberedSection(y, [](int i) { return onlyFloor(i) * 16; });
}

TEST_F(Lighting, EveryLayoutGivesWhatItStores) {
    for (const Data& chunk :
         {numberedChunk({oldFloorAt(2) + ramps()}), paletteChunk(kVersion13, {floorAt(2, ramps())}),
          litChunk(kVersion16, {floorAt(2, ramps())}), litChunk(kVersion21, {floorAt(2, ramps())})}) {
        const Looked section(open(chunk), {0, 2, 0});
        for (int i = 0; i < 4096; i += 7)
            ASSERT_EQ(section.light(i % 16, i / 256, i / 16 % 16), rampsAt(i % 16, i / 256, i / 16 % 16)) << i;
        EXPECT_EQ(section.light(3, 16, 3), Levels(15, 0)) << "above the top";
        EXPECT_EQ(section.light(-1, 3, 3), Levels(15, 0)) << "beyond the edge";
    }
    EXPECT_TRUE(log.empty());
}

TEST_F(Lighting, ASectionWithoutSkyLightTakesTheLayerAboveDownToTheGround) {
    const World& world = open(litChunk(
        kVersion21,
        {floorAt(-4), floorAt(-1, lightArray("BlockLight", everywhere(9))), {.y = 1, .more = ramps()}, floorAt(3)}));
    const int sky = rampsAt(5, 0, 6).first;
    ASSERT_TRUE(sky > 0 && sky < 15);
    EXPECT_EQ(Looked(world, {0, 3, 0}).light(5, 8, 6), Levels(15, 0));
    EXPECT_EQ(Looked(world, {0, -1, 0}).light(5, 8, 6), Levels(sky, 9));
    EXPECT_EQ(Looked(world, {0, -4, 0}).light(5, 8, 6), Levels(0, 0));
}

TEST_F(Lighting, SectionsOfLightAloneReachTheShell) {
    const Looked section(
        open(litChunk(kVersion16, {{.y = -1, .more = evenLight(2, 3)}, floorAt(0), {.y = 1, .more = evenLight(7, 8)}})),
        {0, 0, 0});
    EXPECT_EQ(section.light(4, -1, 4), Levels(2, 3));
    EXPECT_EQ(section.light(4, 8, 4), Levels(7, 0));
    EXPECT_EQ(section.light(4, 16, 4), Levels(7, 8));
}

TEST_F(Lighting, WhatTheGameHasNotLitIsInDaylight) {
    for (const Data& chunk :
         {numberedChunk({oldFloorAt(0)}), numberedChunk({oldFloorAt(0) + evenLight(0, 0)}),
          paletteChunk(kVersion13, {floorAt(0, evenLight(1, 4))}, "decorated"),
          paletteChunk(kVersion21, {floorAt(0, evenLight(1, 4))}, "features"),
          paletteChunk(kVersion16, {floorAt(0, nbtInt("SkyLight", 0))}, "full", nbtByte("isLightOn", 0))})
        EXPECT_EQ(Looked(open(chunk), {0, 0, 0}).light(8, 8, 8), Levels(15, 0));
    EXPECT_TRUE(log.empty()) << "arrays that go unused are not checked";

    open(litChunk(kVersion21, {floorAt(0, evenLight(1, 4))}));
    EXPECT_EQ(Looked(World(options()), {0, 0, 0}).light(8, 8, 8), Levels(15, 0)) << "looks were not asked for";
    writeFile(folder / "a.vox", voxFile(voxModel(2, 2, 2, {{1, 1, 1, 9}})));
    const World vox({.path = folder / "a.vox", .looks = true});
    const Looked model(vox, {0, 0, -1});
    ASSERT_EQ(model.content, Content::Surface);
    EXPECT_EQ(model.light(1, 0, 14), Levels(15, 0));
    EXPECT_EQ(model.tints(1, 0, 14), tintsOf("plains"));
}

TEST_F(Lighting, TheNetherAndTheEndGlowEvenly) {
    const Looked nether(open(numberedChunk({oldFloorAt(0) + evenLight(0, 12)}, true, nbtBytes("Biomes", Data(256, 8)))),
                        {0, 0, 0});
    EXPECT_EQ(nether.light(8, 8, 8), Levels(7, 12));
    EXPECT_EQ(nether.light(8, 16, 8), Levels(7, 0));
    const World& end =
        open(litChunk(kVersion21, {floorAt(0, lightArray("BlockLight", everywhere(3)) + biomePalette({"the_end"}))}));
    EXPECT_EQ(Looked(end, {0, 0, 0}).light(8, 8, 8), Levels(11, 3));
    EXPECT_EQ(Looked(end, {0, 0, 0}).light(16, 8, 8), Levels(11, 0)) << "the void";
    EXPECT_EQ(Looked(end, {0, 0, 0, 1}).light(4, 4, 4), Levels(11, 3));
    EXPECT_EQ(Looked(end, {0, 0, 0, 1}).light(12, 4, 4), Levels(11, 0)) << "the distant void";
}

TEST_F(Lighting, OldSlabsTakeTheirNeighboursLight) {
    const auto slabs = [](int i) { return i % 16 == 15 ? 44U * 16 : 0U; };
    writeChunks(
        {{{0, 0},
          numberedChunk({numberedSection(0, slabs) + lightArray("SkyLight", [](int i) { return i == 0 ? 1 : 0; })})},
         {{1, 0}, numberedChunk({oldFloorAt(0) + evenLight(9, 4)})}});
    const World world(lookOptions());
    const Looked section(world, {0, 0, 0});
    EXPECT_EQ(section.light(15, 8, 8), Levels(9, 4));
    EXPECT_EQ(section.light(14, 8, 8), Levels(0, 0)) << "air keeps its own";
    EXPECT_TRUE(agreeAtTheirBorder(section, Looked(world, {1, 0, 0})));
}

TEST_F(Lighting, DugCellsLetLightIn) {
    const Data rock = litChunk(kVersion21, {{0, {"stone"}, {}, 4, evenLight(0, 0)}});
    writeChunks({{{0, 0}, rock}, {{1, 0}, rock}});
    World world(lookOptions());
    for (int y = 10; y < 16; ++y) world.setBlock({12, y, 8}, kAir);
    for (int x = 13; x < 20; ++x) world.setBlock({x, 10, 8}, kAir);
    world.setBlock({4, 4, 4}, kAir);
    const Looked near(world, {0, 0, 0});
    const Looked far(world, {1, 0, 0});
    EXPECT_EQ(near.light(12, 10, 8), Levels(15, 0));
    EXPECT_EQ(far.light(3, 10, 8), Levels(8, 0));
    EXPECT_EQ(near.light(4, 4, 4), Levels(0, 0)) << "a sealed cell";
    EXPECT_TRUE(agreeAtTheirBorder(near, far));
}

TEST_F(Lighting, FollowsTilesAndOffsets) {
    writeChunks(
        {{{0, 0},
          litChunk(
              kVersion21,
              {{0, {"air", "water level=3"}, [](int i) { return i == cellIndex(0, 2, 3) ? 1 : 0; }, 4, ramps()}})}});
    WorldOptions tiled = lookOptions();
    tiled.tile = true;
    tiled.offset = {32, -48, 16};
    const World world(tiled);
    const Looked own(world, {2, -3, 1});
    const Looked mirrored(world, {3, -3, 2});
    EXPECT_EQ(own.light(1, 2, 4), rampsAt(1, 2, 4));
    EXPECT_EQ(mirrored.light(14, 2, 11), rampsAt(1, 2, 4));
    EXPECT_TRUE(agreeAtTheirBorder(own, Looked(world, {3, -3, 1})));
    for (const auto& water : {own.material(0, 2, 3), own.material(-1, 2, 3), mirrored.material(15, 2, 12)})
        EXPECT_FLOAT_EQ(water.fluidHeight, 14.0F / 16 * 5 / 8);
}

TEST_F(Lighting, DamageIsLoggedOnceAndLeavesTheBlocksInDaylight) {
    for (const Data& damage : {nbtBytes("SkyLight", Data(2047, 0)), nbtBytes("BlockLight", Data(4096, 0)),
                               nbtInts("SkyLight", std::vector(512, 0))}) {
        log.clear();
        const Data chunk =
            litChunk(kVersion21, {floorAt(0, evenLight(1, 1) + biomePalette({"swamp"})), floorAt(1, damage)});
        writeChunks({{{0, 0}, chunk}, {{1, 0}, chunk}});
        const World world(lookOptions());
        const Looked section(world, {0, 0, 0});
        EXPECT_EQ(section.content, Content::Surface);
        EXPECT_EQ(section.light(8, 8, 8), Levels(15, 0));
        EXPECT_EQ(section.tints(8, 8, 8), tintsOf("swamp"));
        EXPECT_EQ(world.damagedChunks(), 0U);
        ASSERT_EQ(log.size(), 1U);
        EXPECT_NE(log[0].find("damaged light"), std::string::npos) << log[0];
    }
}

TEST(BuiltinLight, IsDayOnTheGroundAndNightDeepDown) {
    const World world({.looks = true});
    const int top = world.columnSpan(93, 100).value_or(World::Span{}).max;
    EXPECT_EQ(Looked(world, {93, top, 100}).light(8, 16, 8), Levels(15, 0));
    std::set<int> levels;
    for (int y = 0; y <= top; ++y) {
        const Looked section(world, {93, y, 100});
        forEachCell([&](const glm::ivec3& p) {
            if (section.cells->blocks.at(p.x, p.y, p.z) != kAir) return;
            const int sky = section.light(p.x, p.y, p.z).first;
            levels.insert(y < 2 ? -sky : sky);
        });
    }
    ASSERT_FALSE(levels.empty());
    EXPECT_EQ(*levels.begin(), 0) << "caves are dark";
    EXPECT_GT(levels.size(), 3U) << "trees give shade";
}

/// The game's light changes by one level a block at most, so a misread array or a wrongly filled gap shows as a jump.
TEST_F(RealWorlds, LightHasNoJumpsInOpenAir) {
    for (const auto& [name, x, z] : {std::tuple{"natural-1.8.7", 8, 20},
                                     {"natural-1.18.1", 0, 0},
                                     {"natural-1.18.1", -6, -1},
                                     {"vanilla-1.13.2", -4, -29}}) {
        SCOPED_TRACE(name);
        const World world(
            {.path = folder / name, .log = [](const std::string& line) { ADD_FAILURE() << line; }, .looks = true});
        const World::Span span = world.columnSpan(x, z).value_or(World::Span{});
        int jumps = 0;
        std::set<int> skyLevels;
        for (int y = span.min; y <= span.max; ++y) {
            const Looked section(world, {x, y, z});
            for (int i = 0; i < 3 * 4096; ++i) {
                const glm::ivec3 p(i % 16, i / 256 % 16, i / 16 % 16);
                glm::ivec3 q = p;
                ++q[i / 4096];
                if (section.cells->blocks.at(p.x, p.y, p.z) != kAir || section.cells->blocks.at(q.x, q.y, q.z) != kAir)
                    continue;
                const Levels a = section.light(p.x, p.y, p.z);
                const Levels b = section.light(q.x, q.y, q.z);
                jumps += std::max(std::abs(a.first - b.first), std::abs(a.second - b.second)) > 1 ? 1 : 0;
                skyLevels.insert(a.first);
            }
        }
        EXPECT_EQ(jumps, 0);
        EXPECT_TRUE(skyLevels.contains(15));
        EXPECT_EQ(skyLevels.contains(0), name != std::string_view("vanilla-1.13.2")) << "that chunk is not lit";
    }
}

}  // namespace
}  // namespace viewer
