// The biome tints that World::fillLook() gives, and the blocks that take them.
#include "look_fixture.hpp"

#include <cmath>

namespace viewer {
namespace {

using namespace samples;
using Tints = LookTest;

constexpr int kSwampNumber = 6;
constexpr int kBadlandsNumber = 165;  // Negative as a byte.

PaletteSection groundAt(int y, const Data& more = {}) {
    return {y, {"air", "grass_block"}, onlyFloor, 4, more};
}

TEST(Biomes, NamesAndNumbersAgreeAndStrangersArePlains) {
    for (const auto& [name, number] : std::map<std::string, int>{
             {"minecraft:swamp", 6}, {"desert", 2}, {"jungle", 21}, {"warm_ocean", 44}, {"eroded_badlands", 165}}) {
        EXPECT_EQ(biomeNamed(name), biomeNumbered(number)) << name;
        EXPECT_NE(tintsOf(name), tintsOf("plains")) << name;
    }
    for (const Biome biome : {biomeNamed("mod:swamp"), biomeNamed("6"), biomeNumbered(-1), biomeNumbered(256 + 6)})
        EXPECT_EQ(biome, kPlains);
    EXPECT_EQ(tintsOf("plains")[0], 0xFF60BC8CU) << "red is in the lowest byte";
}

TEST_F(Tints, FlatArraysRunAlongXFirst) {
    Data bytes;
    std::vector<int> ints;
    for (int i = 0; i < 256; ++i) {
        ints.push_back(i % 16 < 8 ? kSwampNumber : kBadlandsNumber);
        bytes += static_cast<char>(ints.back());
    }
    for (const Data& chunk : {numberedChunk({numberedSection(4, everywhere(18 * 16))}, true, nbtBytes("Biomes", bytes)),
                              paletteChunk(kVersion13, {groundAt(4)}, "full", nbtInts("Biomes", ints))}) {
        const Looked section(open(chunk), {0, 4, 0});
        EXPECT_EQ(section.tints(-1, 0, 13), tintsOf("swamp")) << "the world's edge keeps its colour";
        EXPECT_EQ(section.tints(13, 16, 2), tintsOf("badlands"));
    }
    EXPECT_TRUE(log.empty());
}

TEST_F(Tints, CubicArraysAndPalettesChangeWithHeight) {
    // Swamp in the upper half of section 1, at low X.
    const auto swampy = [](int i) { return i / 16 >= 2 && i % 4 < 2; };
    std::vector<int> ints(1024, kBadlandsNumber);
    for (int i = 0; i < 64; ++i) ints[64 + i] = swampy(i) ? kSwampNumber : kBadlandsNumber;
    // Three bits an index leave one bit of each long unused.
    const Data palette = biomePalette(
        {"river", "desert", "badlands", "taiga", "minecraft:swamp"}, [&](int i) { return swampy(i) ? 4 : 2; }, 3);
    for (const Data& chunk : {litChunk(kVersion16, {groundAt(1)}, nbtInts("Biomes", ints)),
                              litChunk(kVersion21, {groundAt(-4, biomePalette({"jungle"})), groundAt(1, palette)})}) {
        const Looked section(open(chunk), {0, 1, 0});
        EXPECT_EQ(section.tints(2, 8, 13), tintsOf("swamp"));
        EXPECT_EQ(section.tints(2, 7, 13), tintsOf("badlands"));
        EXPECT_EQ(section.tints(13, 15, 2), tintsOf("badlands"));
    }
    EXPECT_TRUE(log.empty());
}

TEST_F(Tints, BordersAreSoftAndTheSameFromBothSides) {
    writeChunks({{{-1, 0}, litChunk(kVersion21, {groundAt(0, biomePalette({"swamp"}))})},
                 {{0, 0}, litChunk(kVersion21, {groundAt(0, biomePalette({"desert"}))})}});
    const World world(lookOptions());
    const Looked swamp(world, {-1, 0, 0});
    const Looked desert(world, {0, 0, 0});
    EXPECT_TRUE(agreeAtTheirBorder(swamp, desert));
    const auto red = [&](int x) { return (x < 0 ? swamp.tints(x + 16, 0, 8) : desert.tints(x, 0, 8))[0] & 0xFF; };
    for (int x = -3; x < 2; ++x) EXPECT_LT(red(x), red(x + 1)) << x;
    EXPECT_EQ(swamp.tints(13, 0, 8), tintsOf("swamp"));
    EXPECT_EQ(desert.tints(2, 0, 8), tintsOf("desert"));
}

TEST_F(Tints, LevelsOfDetailTakeTheSurfacesBiome) {
    const Data dark = lightArray("SkyLight", everywhere(1));
    std::map<std::pair<int, int>, Data> chunks;
    for (int i = 0; i < 8; ++i) {
        chunks[{i % 4, i / 4}] =
            litChunk(kVersion21, {groundAt(0, biomePalette({"jungle"}) + dark),
                                  {1, {"water"}, {}, 4, biomePalette({i % 4 < 2 ? "swamp" : "desert"})}});
    }
    writeChunks(chunks);
    const World world(lookOptions());
    for (const int level : {2, 5}) {
        const Looked section(world, {0, 0, 0, level});
        ASSERT_EQ(section.content, Content::Surface);
        EXPECT_EQ(section.tints(0, 0, 0), tintsOf("swamp"));
        EXPECT_EQ(section.tints(32 >> level, 5, 0), tintsOf("desert"));
        EXPECT_EQ(section.light(0, 12, 0), Levels(15, 0));
    }
    const terracull::Material water = Looked(world, {0, 0, 0, 2}).material(0, 7, 0);
    EXPECT_TRUE(water.form == terracull::Material::Form::Fluid && water.tint == 2);
}

TEST_F(Tints, DamageIsLoggedOnceAndLeavesThePlains) {
    const Data dim = lightArray("SkyLight", everywhere(5));
    for (const Data& chunk :
         {litChunk(kVersion16, {groundAt(0, dim)}, nbtInts("Biomes", std::vector(1023, kSwampNumber))),
          litChunk(kVersion16, {groundAt(0, dim)}, nbtInts("Biomes", std::vector(256, kSwampNumber))),
          litChunk(kVersion16, {groundAt(0, dim)}, nbtBytes("Biomes", Data(1024, kSwampNumber))),
          litChunk(kVersion16, {groundAt(0, dim)}, nbtString("Biomes", "swamp")),
          litChunk(kVersion21, {groundAt(0, dim + biomePalette({}))}),
          litChunk(kVersion21, {groundAt(0, dim + biomePalette({"swamp", "desert"}))}),
          litChunk(kVersion21, {groundAt(0, dim + biomePalette({"swamp", "desert"}, everywhere(1), 4))}),
          litChunk(kVersion21, {groundAt(0, dim + biomePalette({"swamp", "desert", "river"}, everywhere(3), 2))})}) {
        log.clear();
        writeChunks({{{0, 0}, chunk}, {{1, 0}, chunk}});
        const World world(lookOptions());
        const Looked section(world, {0, 0, 0});
        EXPECT_EQ(section.tints(8, 0, 8), tintsOf("plains"));
        EXPECT_EQ(section.light(8, 8, 8), Levels(5, 0));
        ASSERT_EQ(log.size(), 1U);
        EXPECT_NE(log[0].find("damaged biomes"), std::string::npos) << log[0];
    }
}

TEST_F(Tints, OnThePlainsBlocksKeepTheirUsualColour) {
    const std::vector<std::pair<std::string, std::optional<int>>> blocks{
        {"grass_block", 0}, {"short_grass", 0},    {"sugar_cane", 0},    {"oak_leaves", 1},     {"vine", 1},
        {"water", 2},       {"spruce_leaves", {}}, {"birch_leaves", {}}, {"cherry_leaves", {}}, {"poppy", {}}};
    World& world = open(litChunk(kVersion21, {groundAt(0)}));
    const auto linear = [](unsigned value) { return std::pow((value / 255.0 + 0.055) / 1.055, 2.4); };
    for (const auto& [name, tint] : blocks) {
        SCOPED_TRACE(name);
        const BlockId plain = world.blocks().named(name);
        world.setBlock({1, 1, 1}, plain);
        const Looked section(world, {0, 0, 0});
        const terracull::Material& material = section.material(1, 1, 1);
        const Appearance shown = world.blocks().appearances()[material.data[1] & kAppearanceMask];
        EXPECT_EQ(material.tint, tint);
        EXPECT_EQ(shown.tinted, tint.has_value());
        const std::uint32_t factor = tint ? section.tints(1, 1, 1)[*tint] : UINT32_MAX;
        const Colour usual = world.blocks().appearances()[plain].top;
        for (int c = 0; c < 3; ++c)
            EXPECT_NEAR(linear(shown.top[c]) * linear(factor >> 8 * c & 0xFF), linear(usual[c]), 0.004);
        EXPECT_EQ(shown.top[3], usual[3]);
    }
}

TEST_F(Tints, GrassBlocksHaveSoilSidesUnderATintedFringe) {
    const World& world = open(litChunk(kVersion21, {groundAt(0)}));
    const terracull::Material grass = Looked(world, {0, 0, 0}).material(0, 0, 0);
    const std::span<const Appearance> looks = world.blocks().appearances();
    EXPECT_EQ(grass.tintedFacings, 0b10);
    const Appearance side = looks[grass.data[0]];
    EXPECT_TRUE(side.topPattern == Pattern::Soil && side.sidePattern == Pattern::Soil && !side.tinted);
    ASSERT_TRUE(grass.overlay.has_value());
    EXPECT_EQ(grass.overlaidFacings, 0b101101);
    const terracull::Material fringe = world.blocks().lookPalette().materials[grass.overlay.value_or(kAir)];
    EXPECT_TRUE(fringe.form == terracull::Material::Form::Cube && fringe.layer == terracull::Layer::Cutout);
    EXPECT_EQ(fringe.tint, 0);
    EXPECT_EQ(fringe.data[0] & ~kAppearanceMask, kOverlayBit);
    EXPECT_EQ(looks[fringe.data[0] & kAppearanceMask].sidePattern, Pattern::Fringe);
}

TEST_F(Tints, UserRulesCanTintAndUntint) {
    writeFile(folder / "rules.txt",
              "is untinted oak_leaves\nis grass_tinted mod:moss\nsolid 406030 - mod:moss\n- ff0000 - mod:red_leaves");
    World world({.blockTable = folder / "rules.txt"});
    int x = 0;
    for (const char* name : {"oak_leaves", "mod:moss", "mod:red_leaves"})
        world.setBlock({x++, 800, 0}, world.blocks().named(name));
    const Looked section(world, {0, 50, 0});
    EXPECT_EQ(section.material(0, 0, 0).tint, std::nullopt);
    EXPECT_EQ(section.material(1, 0, 0).tint, 0);
    EXPECT_EQ(section.material(2, 0, 0).tint, std::nullopt) << "no factor makes green red";
    EXPECT_TRUE(failsWith("'shiny' is not a mark", [] { BlockTable("is shiny stone"); }));
}

}  // namespace
}  // namespace viewer
