// What mods, tools and the newest game write: widened ids, short palette entries and further dimensions.
#include "look_fixture.hpp"
#include "world/chunk_decoder.hpp"

namespace viewer {
namespace {

using namespace samples;
using Modded = LookTest;

TEST_F(Modded, WidenedNumbersAreReadInEveryLayout) {
    const std::array<unsigned, 7> states{0,          35 * 16 + 14, 4096 * 16, 4097 * 16 + 1, 31999 * 16 + 15,
                                         65535 * 16, 8 * 16 + 3};
    const std::array names{"air", "red_wool", "4096", "sand", "31999", "65535", "water"};
    const std::vector<Data> layouts = widenedSections(0, [&](int i) { return states[(i + i / 16) % 7]; });
    ASSERT_EQ(layouts.size(), 5U);
    writeFile(folder / "rules.txt", "4097 = dirt sand");
    for (const Data& section : layouts) {
        writeChunks({{{0, 0}, numberedChunk({section})}});
        WorldOptions ruled = lookOptions();
        ruled.blockTable = folder / "rules.txt";
        const World world(ruled);
        for (int i = 0; i < 4096; ++i) ASSERT_EQ(nameAt(world, i & 15, i >> 8, i >> 4 & 15), names[(i + i / 16) % 7]);
        EXPECT_EQ(Looked(world, {0, 0, 0}).material(6, 0, 0).fluidHeight, 14.0F / 16 * 5 / 8);
    }
    for (const std::string& line : log) EXPECT_TRUE(line.starts_with("unknown block")) << line;
}

TEST(ModdedChunks, NumbersGoPastSixteenBits) {
    BlockTable table;
    const auto firstName = [&](const Data& section) {
        return table.name(decodeChunk(bytesOf(numberedChunk({section})), table).column.at(0, 0, 0));
    };
    EXPECT_EQ(firstName(numberedSection(0, everywhere(5 * 16)) + packedArray("BlocksB3", 8, everywhere(255))),
              std::to_string(255 * 65536 + 5));
    EXPECT_EQ(firstName(numberedSection(0, everywhere(0)) + nbtInts("Palette", {INT32_MAX})),
              std::to_string(kMaxBlockNumber));
    EXPECT_EQ(firstName(numberedSection(0, everywhere(16)) + packedArray("Blocks16", 16, everywhere(4097))), "4097")
        << "the narrow arrays are left for the unmodded game";
}

TEST(ModdedChunks, DamageAndUnknownLayoutsAreNamed) {
    BlockTable table;
    const auto refused = [&](std::string_view words, const Data& section) {
        return failsWith(words, [&] { decodeChunk(bytesOf(numberedChunk({section})), table); });
    };
    const Data y = nbtByte("Y", 0);
    EXPECT_TRUE(refused("4096 bytes, not 8192", y + nbtBytes("Blocks16", Data(4096, 1))));
    EXPECT_TRUE(refused("past the end", numberedSection(0, everywhere(2)) + nbtInts("Palette", {0, 16})));
    EXPECT_TRUE(refused("negative", numberedSection(0, everywhere(0)) + nbtInts("Palette", {-1})));
    EXPECT_TRUE(refused("not their numbers", y + packedArray("Data", 4, everywhere(1))));
    EXPECT_TRUE(refused("'Blocks32'", y + nbtInts("Blocks32", std::vector(4096, 1))));
    EXPECT_TRUE(refused("'cells'", y + nbtCompound("block_states", packedArray("cells", 8, everywhere(1)))));
    const Data entities = nbtCompound("", nbtInts("Position", {0, 0}) + nbtList("Entities", {}));
    EXPECT_TRUE(failsWith("not terrain", [&] { decodeChunk(bytesOf(entities), table); }));
}

TEST_F(Modded, UnknownArraysBesideKnownOnesAreLoggedOnce) {
    const Data stone = numberedSection(0, everywhere(16));
    const std::map<std::string, Data> chunks{
        {"Add3", numberedChunk({stone + packedArray("Add3", 4, everywhere(1))})},
        {"Biomes16v2", numberedChunk({stone}, true, nbtBytes("Biomes16v2", Data(512, 1)))}};
    for (const auto& [name, chunk] : chunks) {
        log.clear();
        writeChunks({{{0, 0}, chunk}, {{1, 0}, chunk}});
        const World world(lookOptions());
        for (const int x : {0, 16}) EXPECT_EQ(world.blockAt({x, 0, 0}), kStone);
        ASSERT_EQ(log.size(), 1U);
        EXPECT_NE(log[0].find("chunk (0, 0) holds '" + name + "', which is not read"), std::string::npos) << log[0];
    }
}

TEST_F(Modded, WhatAnEntryLeavesOutHasTheGamesDefault) {
    const std::map<std::string, std::string> defaults{{"oak_stairs", " facing=north half=bottom waterlogged=false"},
                                                      {"oak_stairs half=top", " facing=north"},
                                                      {"oak_slab", " type=bottom waterlogged=false"},
                                                      {"snow", " layers=1"},
                                                      {"water", " level=0"},
                                                      {"oak_leaves", " waterlogged=false"},
                                                      {"tube_coral", " waterlogged=true"},
                                                      {"dead_fire_coral_fan", " waterlogged=true"},
                                                      {"horn_coral_wall_fan facing=east", " waterlogged=true"},
                                                      {"sea_pickle", " waterlogged=true"},
                                                      {"conduit", " waterlogged=true"}};
    for (const auto& [entry, rest] : defaults) {
        const World& world = open(litChunk(kVersion21, {{0, {entry}}, {1, {entry + rest}}}));
        EXPECT_EQ(world.blockAt({0, 0, 0}), world.blockAt({0, 16, 0})) << entry;
        EXPECT_EQ(Looked(world, {0, 0, 0}).cells->blocks.at(8, 8, 8),
                  Looked(world, {0, 1, 0}).cells->blocks.at(8, 8, 8))
            << entry;
    }
    const World& dry = open(litChunk(kVersion21, {{0, {"tube_coral waterlogged=false"}}}));
    EXPECT_EQ(nameAt(dry, 0, 0, 0), "tube_coral");
    EXPECT_EQ(Looked(dry, {0, 0, 0}).material(0, 0, 0).fluid, std::nullopt);
}

TEST(ModdedChunks, APaletteEntryHasManyForms) {
    using enum BlockState::Heading;
    BlockTable table;
    const auto idOf = [&](const Data& palette) {
        const Data section = nbtByte("Y", 0) + nbtCompound("block_states", palette);
        return decodeChunk(bytesOf(nbtCompound("", nbtList("sections", {section}))), table).column.at(0, 0, 0);
    };
    const auto entry = [&](const Data& members) { return idOf(nbtList("palette", {members})); };
    const auto stairs = [&](BlockState::Heading heading) { return table.named("oak_stairs", {.heading = heading}); };
    EXPECT_EQ(idOf(nbtStrings("palette", {"minecraft:oak_stairs"})), stairs(North));
    EXPECT_EQ(entry(nbtString("", "minecraft:oak_stairs")), stairs(North));
    for (const auto& [name, heading] : {std::pair{"east", East}, {"west", West}, {"south", South}, {"north", North}}) {
        EXPECT_EQ(entry(nbtCompound("properties", nbtString("facing", name)) + nbtString("id", "oak_stairs")),
                  stairs(heading));
    }
    EXPECT_EQ(entry(nbtString("Name", "minecraft:oak_stairs[facing=west,half=top]")),
              table.named("oak_stairs", {BlockState::Half::Top, West}));
    EXPECT_EQ(entry(nbtString("Name", "snow") + nbtCompound("Properties", nbtInt("layers", 5))),
              table.named("snow", {.layers = 5}));
    EXPECT_EQ(entry(nbtString("Name", "rail") + nbtCompound("Properties", nbtByte("waterlogged", 1))), kWater);
}

TEST_F(Modded, DimensionsOfModsOpenAndAreListed) {
    const std::map<std::string, std::vector<std::string>> namesByFolder{
        {"DIM7", {"DIM7", "dim7", "7"}},
        {"DIM-28", {"DIM-28", "-28"}},
        {"DIM-1", {"DIM-1", "-1", "nether"}},
        {"DIM_MYST3", {"DIM_MYST3"}},
        {"AoA_Abyss", {"AoA_Abyss"}},
        {"mod/moon", {"mod:moon"}},
        {"dimensions/minecraft/mining", {"mining", "minecraft:mining"}},
        {"dimensions/pack/planets/mars", {"pack:planets/mars"}},
        {".", {"overworld", "0", "DIM0"}}};
    for (const auto& [under, names] : namesByFolder)
        writeChunks({{{0, 0}, paletteChunk(3955, {{0, {"in:" + under}}})}}, "save/" + under + "/region");
    writeFile(folder / "save/DIM9/region/notes.txt", "");
    for (const auto& [under, names] : namesByFolder) {
        for (const std::string& name : names)
            EXPECT_EQ(nameAt(World({.path = folder / "save", .dimension = name}), 0, 0, 0), "in:" + under);
    }
    EXPECT_TRUE(failsWith(
        "can be: overworld, nether, AoA_Abyss, DIM-28, DIM7, DIM_MYST3, minecraft:mining, mod:moon, pack:planets/mars",
        [&] { World({.path = folder / "save", .dimension = "DIM9"}); }));
    EXPECT_TRUE(failsWith("holds one", [&] { World(options("")); })) << "a save is not a dimension of its parent";
}

}  // namespace
}  // namespace viewer
