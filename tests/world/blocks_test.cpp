// The block table, and MagicaVoxel scenes.
#include "fixture.hpp"
#include "world/parallel.hpp"
#include "world/vox_source.hpp"

namespace viewer {
namespace {

using namespace samples;
using terracull::Layer;
using Form = terracull::Material::Form;
using Half = BlockState::Half;
using Heading = BlockState::Heading;
using Vox = FolderTest;
using BlockFiles = FolderTest;

terracull::Material materialOf(const BlockTable& table, BlockId id) {
    return table.palette().materials[id];
}

Appearance lookOf(const BlockTable& table, BlockId id) {
    return table.appearances()[id];
}

TEST(Blocks, PartialBlocksNeverHideANeighboursFace) {
    BlockTable table;
    for (const char* name : {"oak_slab", "stone_stairs", "mod:fir_fence", "cobblestone_wall", "glass_pane", "torch",
                             "snow", "rail", "poppy", "iron_door", "chest"}) {
        terracull::SectionCells cells;
        cells.values.fill(table.named(name));
        cells.at(8, 8, 8) = kStone;
        const terracull::SectionMesh mesh = terracull::meshSection(cells, table.palette());
        const auto& quads = mesh.layer(Layer::Solid).quads;
        EXPECT_EQ(std::count_if(quads.begin(), quads.end(), [](terracull::Quad q) { return q.data == kStone; }), 6)
            << name;
    }
}

TEST(Blocks, KindsHaveTheirLayers) {
    BlockTable table;
    for (const char* name : {"minecraft:water", "kelp", "tall_seagrass", "bubble_column"})
        EXPECT_EQ(table.named(name), kWater);
    EXPECT_EQ(table.named("tube_coral_fan", {.waterlogged = true}), kWater);
    EXPECT_NE(table.named("oak_slab", {.waterlogged = true}), kWater);
    const terracull::Material water = materialOf(table, kWater);
    EXPECT_TRUE(water.form == Form::Cube && water.layer == Layer::Translucent && water.doubleSided && water.joins);
    EXPECT_EQ(water.solidStandIn, kWaterStandIn);
    EXPECT_EQ(materialOf(table, table.named("oak_leaves")).layer, Layer::Cutout);
    EXPECT_EQ(materialOf(table, table.named("short_grass")).shapeCount, 2);
    EXPECT_EQ(materialOf(table, table.named("barrier")).form, Form::Empty);
    EXPECT_EQ(materialOf(table, table.named("oak_slab", {Half::Both})).form, Form::Cube);
    EXPECT_LT(lookOf(table, table.named("red_stained_glass")).top[3], 255);
}

TEST(Blocks, StairsRiseTowardsTheirHeading) {
    BlockTable table;
    const std::array<glm::vec3, 4> highSides{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    for (int heading = 0; heading < 4; ++heading) {
        const BlockId id = table.named("oak_stairs", {Half::Bottom, static_cast<Heading>(heading)});
        EXPECT_EQ(table.numbered(53, heading), id);
        const terracull::Material material = materialOf(table, id);
        int treads = 0;
        for (const terracull::Shape& shape : table.palette().shapes.subspan(material.firstShape, material.shapeCount)) {
            const glm::vec3 centre = shape.corner + (shape.edgeU + shape.edgeV) / 2.0F;
            if (centre.y != 1.0F) continue;
            ++treads;
            EXPECT_EQ(centre, glm::vec3(0.5F, 1, 0.5F) + highSides[heading] / 4.0F);
            EXPECT_GT(shape.edgeU.z * shape.edgeV.x - shape.edgeU.x * shape.edgeV.z, 0.0F) << "it faces up";
        }
        EXPECT_EQ(treads, 1);
    }
    EXPECT_EQ(table.numbered(53, 5), table.named("oak_stairs", {Half::Top, Heading::West}));
    EXPECT_EQ(table.numbered(44, 8 + 3), table.named("cobblestone_slab", {Half::Top}));
}

TEST(Blocks, TheDataNibbleRaisesSlabsButNotBedsOrHoppers) {
    BlockTable table("slab ff0000 - 700");
    for (const int number : {44, 126, 700}) EXPECT_NE(table.numbered(number, 8), table.numbered(number, 0)) << number;
    for (const int number : {26, 34, 145, 151, 154, 178})
        EXPECT_EQ(table.numbered(number, 8), table.numbered(number, 0)) << number;
}

TEST(Blocks, DeepSnowHasItsDepth) {
    BlockTable table;
    for (int layers = 2; layers <= 8; ++layers) {
        const BlockId id = table.named("snow", {.layers = static_cast<std::uint8_t>(layers)});
        EXPECT_EQ(table.numbered(78, layers - 1), id);
        const terracull::Material snow = materialOf(table, id);
        EXPECT_EQ(isSolidCube(snow), layers == 8);
        EXPECT_EQ(snow.shapeCount, layers == 8 ? 0 : 5);
        for (const terracull::Shape& shape : table.palette().shapes.subspan(snow.firstShape, snow.shapeCount))
            EXPECT_EQ((shape.corner + shape.edgeU + shape.edgeV).y, static_cast<float>(layers) / 8);
    }
    EXPECT_EQ(materialOf(table, table.named("snow")).shapeCount, 1);
    EXPECT_EQ(table.numbered(66, 7), table.named("rail")) << "other flat blocks have no depth";
}

TEST(Blocks, ACommentNeedsNoSpace) {
    for (const char* comment : {" #not dirt", "\t#not dirt", "#not dirt", "# dirt", " ## dirt", " #1 dirt",
                                " #ff0000 dirt", " #it's \"f\xC3\xB6g\", dirt"}) {
        BlockTable table(std::string("air - - mod:fog") + comment + "\n700 = sand" + comment + "\nis grounded mod:a" +
                         comment);
        EXPECT_EQ(lookOf(table, table.named("mod:fog")).kind, BlockKind::Air) << comment;
        EXPECT_EQ(lookOf(table, table.named("dirt")).kind, BlockKind::Solid) << comment;
        EXPECT_EQ(table.name(table.numbered(700, 1)), "sand") << comment;
    }
    BlockTable patterns("air - - ore#* gem#1* dirt");
    for (const char* name : {"ore#2", "gem#12", "dirt"})
        EXPECT_EQ(lookOf(patterns, patterns.named(name)).kind, BlockKind::Air) << name;
    EXPECT_NE(lookOf(patterns, patterns.named("ore")).kind, BlockKind::Air);
    BlockTable table("#solid 000000 - *\n700 = ore#1 ore#2\n- #102030/#405060 - ore#2 #203040");
    EXPECT_EQ(lookOf(table, table.numbered(700, 1)).top, (Colour{0x10, 0x20, 0x30, 255}));
    EXPECT_EQ(lookOf(table, table.numbered(700, 1)).side, (Colour{0x40, 0x50, 0x60, 255}));
    EXPECT_NE(lookOf(table, table.numbered(700, 0)).top, lookOf(table, table.numbered(700, 1)).top);
}

TEST(Blocks, OnlyUnknownBlocksAreLoggedAndTheirColourIsStable) {
    std::vector<std::string> log;
    BlockTable table("", [&](const std::string& line) { log.push_back(line); });
    for (int block = 0; block < 253 * 16; ++block) table.numbered(block / 16, block % 16);
    EXPECT_EQ(log, std::vector<std::string>{});
    const BlockId gear = table.named("mod:gear");
    EXPECT_EQ(table.named("mod:gear", {Half::Top}), gear);
    ASSERT_EQ(log.size(), 1U);
    EXPECT_NE(log[0].find("mod:gear"), std::string::npos);
    BlockTable other;
    EXPECT_EQ(lookOf(other, other.named("mod:gear")).top, lookOf(table, gear).top);
    EXPECT_NE(lookOf(other, other.named("mod:cog")).top, lookOf(table, gear).top);
}

TEST(ThreadsBlocks, AgreeOnIdsAndNothingMoves) {
    BlockTable table;
    const terracull::Material* storage = table.palette().materials.data();
    parallelFor(2000, 4, [&](std::size_t i) {
        const std::string name = "mod:" + std::to_string(i / 4);
        const BlockId id = table.named(name);
        EXPECT_EQ(materialOf(table, id).data[0], id);
        EXPECT_EQ(table.name(id), name);
    });
    EXPECT_EQ(table.appearances().size(), distantWaterAtHeight(0) + 1 + 500U);
    EXPECT_EQ(table.palette().materials.data(), storage);
}

TEST(Blocks, IdsAreLimited) {
    BlockTable table;
    const auto colour = [](std::size_t i) {
        return Colour{static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8), 0, 255};
    };
    for (std::size_t i = table.appearances().size(); i < kMaxBlockIds; ++i) table.coloured(colour(i), BlockKind::Solid);
    EXPECT_TRUE(failsWith("limit of 65536", [&] { table.named("dirt"); }));
}

TEST_F(BlockFiles, UserRulesComeFirstHoweverTheyAreSaved) {
    writeFile(folder / "rules.txt",
              "\xEF\xBB\xBF# Mine\r\n\r\nGlass\t#10203040/506070  -  mod:*_casing # why\r\n- FF0000 - oak_log\r700 = "
              "dirt sand");
    const World world({.blockTable = folder / "rules.txt"});
    BlockTable& table = world.blocks();
    const Appearance casing = lookOf(table, table.named("mod:brass_casing"));
    EXPECT_EQ(casing.kind, BlockKind::Glass);
    EXPECT_EQ(casing.top, (Colour{0x10, 0x20, 0x30, 0x40}));
    EXPECT_EQ(casing.side[0], 0x50);
    EXPECT_EQ(lookOf(table, table.named("other:brass_casing")).kind, BlockKind::Solid);
    EXPECT_EQ(lookOf(table, table.named("oak_log")).side, (Colour{255, 0, 0, 255}));
    EXPECT_EQ(lookOf(table, table.named("oak_log")).sidePattern, Pattern::Bark);
    EXPECT_EQ(table.name(table.numbered(700, 1)), "sand");
}

TEST_F(BlockFiles, MistakesNameTheirLine) {
    const std::map<std::string, std::string> mistakes{{"cube ffffff - a", "rules.txt: line 2: 'cube' is not a kind"},
                                                      {"- fff - a", "'fff' is not a colour"},
                                                      {"- - wood a", "'wood' is not a pattern"},
                                                      {"solid - -", "expected"},
                                                      {"134217728 = a", "not a block number"},
                                                      {"- - - \"a\"", "no block name has"},
                                                      {Data("a\0", 2), "UTF-8"}};
    for (const auto& [rule, words] : mistakes) {
        writeFile(folder / "rules.txt", "\r\n" + rule);
        EXPECT_TRUE(failsWith(words, [&] { World({.blockTable = folder / "rules.txt"}); }));
    }
    EXPECT_TRUE(failsWith("absent.txt", [&] { World({.blockTable = folder / "absent.txt"}); }));
}

TEST_F(Vox, TheSceneGraphPlacesTurnsAndHidesModels) {
    writeFile(folder / "a.vox", voxScene());
    const WorldCounts counts = countWorld(options("a.vox"), 1);
    EXPECT_TRUE(counts.vox);
    EXPECT_EQ(counts.models, 1U);
    EXPECT_EQ(counts.modelVoxels, 3U);

    const World world(options("a.vox"));
    const auto look = [&](int x, int y, int z) { return lookOf(world.blocks(), world.blockAt({x, z, -1 - y})); };
    // The pivot is (2, 1, 1); the first copy moves by (100, 10, 20).
    EXPECT_EQ(look(98, 9, 19).top, (Colour{0, 0x20, 0x30, 255}));
    EXPECT_EQ(look(101, 10, 20).kind, BlockKind::Glass);
    EXPECT_EQ(look(101, 10, 20).top, (Colour{1, 0x20, 0x30, 127}));
    EXPECT_EQ(look(100, 9, 20).kind, BlockKind::Emissive);
    // The second takes (x, y) to (-y, x), then moves by (100, -10, 0).
    EXPECT_EQ(look(100, -12, -1).kind, BlockKind::Solid);
    EXPECT_EQ(look(99, -9, 0).kind, BlockKind::Glass);
    EXPECT_EQ(world.extent().max.x, 101 / 16) << "the hidden copies lie further along X";
}

TEST_F(Vox, AnOldFileShowsItsFirstFrameInTheDefaultPalette) {
    writeFile(folder / "a.vox", voxFile(voxModel(3, 3, 3, {{0, 0, 0, 2}, {1, 0, 0, 216}, {2, 0, 0, 255}}) +
                                        voxModel(3, 3, 3, {{0, 0, 1, 1}})));
    const World world(options("a.vox"));
    const std::array<Colour, 3> colours{{{255, 255, 0xCC, 255}, {0xEE, 0, 0, 255}, {0x11, 0x11, 0x11, 255}}};
    for (int x = 0; x < 3; ++x) EXPECT_EQ(lookOf(world.blocks(), world.blockAt({x, 0, -1})).top, colours[x]);
    EXPECT_EQ(world.blockAt({0, 1, -1}), kAir);
    EXPECT_EQ(cellsOf(world, {0, 0, -1}).at(0, -1, 15), kAir) << "a model is seen from below too";
}

TEST(VoxFiles, OldMaterialsAreRead) {
    const auto material = [](int colour, const VoxDictionary& properties) {
        return voxChunk("MATL", little32(colour) + voxDictionary(properties));
    };
    const Data file = voxFile(voxOldMaterial(1, 2, 0.5F) + voxOldMaterial(2, 3, 1) + voxOldMaterial(3, 1, 1) +
                              voxOldMaterial(4, 2, 1) + material(4, {}) + material(5, {}) + voxOldMaterial(5, 2, 1) +
                              material(6, {{"_type", "_glass"}, {"_weight", "0.5"}}) + voxOldMaterial(7, 2, NAN) +
                              voxOldMaterial(256, 2, 1) + voxChunk("RGBA", Data(255 * 4, '\xFF')));
    const VoxFile vox = parseVox(bytesOf(file));
    using enum BlockKind;
    const std::vector<std::pair<BlockKind, int>> expected{{Glass, 127}, {Emissive, 255}, {Solid, 255}, {Solid, 255},
                                                          {Solid, 255}, {Glass, 127},    {Glass, 191}};
    for (std::size_t i = 0; i < expected.size(); ++i)
        EXPECT_EQ(std::pair(vox.materials[i + 1].kind, int{vox.materials[i + 1].colour[3]}), expected[i]) << i + 1;
}

TEST_F(Vox, CompressedModelsAreThePlainOnes) {
    const std::vector<Voxel> voxels{{255, 0, 0, 1}, {1, 2, 0, 255}, {7, 1, 4, 9}};
    const Data rest = voxModel(1, 1, 1, {{0, 0, 0, 3}}) + voxTransform(0, 1) + voxShape(1, 0);
    const Data plain = voxFile(voxModel(256, 3, 5, voxels) + rest);
    const Data compressed = voxFile(voxCompressedModel(256, 3, 5, voxels) + rest);
    const VoxModel model = parseVox(bytesOf(compressed)).models.at(0);
    EXPECT_EQ(model.size, glm::ivec3(256, 3, 5));
    EXPECT_EQ(asText(model.voxels), asText(parseVox(bytesOf(plain)).models.at(0).voxels));
    EXPECT_TRUE(failsWith("limit of 2 voxels", [&] { parseVox(bytesOf(compressed), 2); }));

    writeFile(folder / "a.vox", compressed);
    EXPECT_EQ(countWorld(options("a.vox"), 1).models, 2U);
    EXPECT_EQ(countWorld(options("a.vox"), 1).modelVoxels, 4U);
    EXPECT_NE(World(options("a.vox")).blockAt({7 - 128, 4 - 2, -1}), kAir);
}

TEST(VoxFiles, ModelsThatCannotBeReadAreNamed) {
    const auto refused = [&](std::string_view words, const Data& chunks) {
        return failsWith(words, [&] { parseVox(bytesOf(voxFile(chunks))); });
    };
    const Data sides = little32(2) + little32(2) + little32(2);
    const Data size = voxChunk("SIZE", sides);
    const Data model = voxModel(1, 1, 1, {{0, 0, 0, 1}});
    EXPECT_TRUE(refused("'XYZC' chunk", size + voxChunk("XYZC", "?") + model));
    EXPECT_TRUE(refused("'XYZC' chunk", model + size + voxChunk("XYZC", "?")));
    EXPECT_TRUE(refused("'MESH' chunk", voxChunk("MESH", "?")));
    EXPECT_TRUE(refused("model 1 has a SIZE chunk but no XYZI", model + size));
    EXPECT_TRUE(refused("TDCZ chunk is damaged", size + voxChunk("TDCZ", sides + "rubbish")));
    EXPECT_TRUE(refused("7 cells, but its size calls for 8", size + voxChunk("TDCZ", sides + compress(2, Data(7, 1)))));
    EXPECT_TRUE(refused("the limit is 256", voxCompressedModel(257, 1, 1, {})));
    EXPECT_EQ(parseVox(bytesOf(voxFile(voxChunk("MINE", "?") + model + voxChunk("MINE", "?")))).models.size(), 1U);
}

TEST(VoxFiles, ChunksPastAnUnderstatedEndCount) {
    const Data model = voxModel(1, 1, 1, {{0, 0, 0, 1}});
    const Data two = voxChunk("PACK", little32(2)) + model + model;
    for (const Data& file : {voxFile("") + two, voxFile(model) + model, voxFile(two) + Data(9, '\0')})
        EXPECT_EQ(parseVox(bytesOf(file)).models.size(), 2U);
}

TEST(VoxFiles, EveryTruncatedPrefixIsRefused) {
    const Data file = voxScene();
    for (std::size_t size = 0; size < file.size(); ++size) {
        ASSERT_THROW(parseVox(bytesOf(file.substr(0, size))), WorldError) << size;
    }
}

TEST(VoxFiles, AnAnimationShowsItsFirstFrameWithVoxelsAndSaysSo) {
    BlockTable table;
    const Data file =
        voxFile(voxModel(1, 1, 1, {}) + voxModel(2, 1, 1, {{1, 0, 0, 1}}) + voxModel(1, 1, 1, {{0, 0, 0, 1}}));
    std::string log;
    const auto source = placeVox(parseVox(bytesOf(file)), table, {}, [&](const std::string& line) { log += line; });
    const Column column = source->load({0, -1});
    EXPECT_NE(column.at(1, 0, 15), kAir);
    EXPECT_EQ(column.at(0, 0, 15), kAir);
    EXPECT_NE(log.find("its 2 models"), std::string::npos) << log;
}

TEST(VoxFiles, BrokenAndOversizedScenesAreRefused) {
    BlockTable table;
    const auto refused = [&](std::string_view words, const Data& chunks, const VoxLimits& limits = {}) {
        const Data file = voxFile(voxModel(1, 1, 1, {{0, 0, 0, 1}}) + voxShape(99, 0) + chunks);
        return failsWith(words, [&] { placeVox(parseVox(bytesOf(file)), table, limits); });
    };
    EXPECT_TRUE(refused("cycle", voxGroup(0, {0})));
    EXPECT_TRUE(refused("lacks node 5", voxGroup(0, {5})));
    EXPECT_TRUE(refused("lacks model 1", voxShape(0, 1)));
    EXPECT_TRUE(refused("not a rotation", voxTransform(0, 99, {{"_r", "0"}})));
    EXPECT_TRUE(refused("not a translation", voxTransform(0, 99, {{"_t", "1 2"}})));
    EXPECT_TRUE(refused("2048 voxels above", voxTransform(0, 99, {{"_t", "0 0 2048"}})));
    EXPECT_TRUE(refused("one translation", voxTransform(0, 99, {{"_t", "-2147483648 0 0"}})));
    EXPECT_TRUE(refused("the limit is 2048", voxModel(1, 2049, 1, {})));
    EXPECT_TRUE(refused("2 placed voxels", voxGroup(0, {99, 99, 99}), {.placedVoxels = 2}));
    EXPECT_TRUE(refused("4 sections", voxGroup(0, {1, 99}) + voxTransform(1, 99, {{"_t", "0 0 64"}}), {.sections = 4}));
    Data doubling = voxGroup(40, {});
    for (int id = 0; id < 40; ++id) doubling += voxGroup(id, {id + 1, id + 1});
    EXPECT_TRUE(refused("1048576 nodes", doubling));
}

}  // namespace
}  // namespace viewer
