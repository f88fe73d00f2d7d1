// The fluids, plants and snow that World::fillLook() gives.
#include "look_fixture.hpp"
#include "world/look_table.hpp"
#include "world/parallel.hpp"

#include <set>

namespace viewer {
namespace {

using namespace samples;
using LookBlocks = LookTest;
using ThreadsLookBlocks = LookTest;
using LookForm = terracull::Material::Form;

/// The blocks along X from the section's corner, and air elsewhere.
Data rowChunk(std::vector<std::string> names, int dataVersion = kVersion21) {
    const auto count = static_cast<int>(names.size());
    names.emplace_back("air");
    return litChunk(dataVersion, {{0, names, [=](int i) { return std::min(i, count); }, 5}});
}

/// The same, from numbers: each of the 16 data values of one.
Data numberedRowChunk(unsigned number) {
    return numberedChunk({numberedSection(0, [=](int i) { return i < 16 ? number * 16 + i : 0; })});
}

std::vector<std::string> statesOf(const std::string& prefix, int first, int last) {
    std::vector<std::string> names;
    for (int value = first; value <= last; ++value) names.push_back(prefix + std::to_string(value));
    return names;
}

TEST_F(LookBlocks, FluidsSinkAsTheyFlowAndFillWhereTheyFall) {
    for (const auto& [chunk, water] : {std::pair{rowChunk(statesOf("water level=", 0, 15)), true},
                                       {numberedRowChunk(8), true},
                                       {numberedRowChunk(9), true},
                                       {rowChunk(statesOf("lava level=", 0, 15), kVersion13), false},
                                       {numberedRowChunk(10), false}}) {
        const Looked section(open(chunk), {0, 0, 0});
        const BlockId source = section.cells->blocks.at(0, 0, 0);
        EXPECT_EQ(section.material(0, 0, 0).fluidHeight, 14.0F / 16);
        for (int level = 0; level < 16; ++level) {
            const terracull::Material& fluid = section.material(level, 0, 0);
            EXPECT_EQ(fluid.form, LookForm::Fluid);
            EXPECT_EQ(fluid.layer, water ? terracull::Layer::Translucent : terracull::Layer::Solid);
            EXPECT_EQ(fluid.data[0] & ~kAppearanceMask, water ? kOverlayBit : 0);
            EXPECT_EQ(fluid.data, section.material(0, 0, 0).data);
            EXPECT_EQ(fluid.fluid.value_or(section.cells->blocks.at(level, 0, 0)), source);
            if (level >= 8) {
                EXPECT_EQ(fluid.fluidHeight, 1.0F);
            } else if (level > 0) {
                EXPECT_LT(fluid.fluidHeight, section.material(level - 1, 0, 0).fluidHeight);
                EXPECT_GT(fluid.fluidHeight, 0.0F);
            }
        }
    }
}

TEST_F(LookBlocks, WaterloggedBlocksAndSeaweedStandInWater) {
    World& world = open(rowChunk({"water", "oak_slab type=top waterlogged=true", "oak_leaves waterlogged=true",
                                  "tube_coral_fan waterlogged=true", "kelp", "tall_seagrass half=lower",
                                  "light level=7 waterlogged=true", "bubble_column",
                                  "oak_slab type=top waterlogged=false", "oak_slab type=double waterlogged=true"}));
    const Looked section(world, {0, 0, 0});
    const BlockId water = section.cells->blocks.at(0, 0, 0);
    for (int x = 1; x <= 5; ++x) {
        EXPECT_EQ(section.material(x, 0, 0).fluid, water) << x;
        EXPECT_EQ(section.material(x, 0, 0).form, x == 2 ? LookForm::Cube : LookForm::Shapes) << x;
    }
    EXPECT_EQ(section.material(1, 0, 0).firstShape, section.material(8, 0, 0).firstShape);
    for (const int x : {6, 7}) EXPECT_EQ(section.cells->blocks.at(x, 0, 0), water);
    for (const int x : {8, 9}) EXPECT_EQ(section.material(x, 0, 0).fluid, std::nullopt);

    world.setBlock({1, 0, 0}, kStone);
    EXPECT_EQ(Looked(world, {0, 0, 0}).cells->blocks.at(1, 0, 0), kStone) << "an edit replaces the state too";
}

TEST_F(LookBlocks, PlainCellsKnowNothingOfFinerStates) {
    const World& looks = open(rowChunk({"water level=3", "kelp", "tube_coral_fan waterlogged=true", "lava",
                                        "lava level=4", "oak_slab", "oak_slab waterlogged=true"}));
    const World plain(options());
    for (const World* world : {&looks, &plain}) {
        const Looked section(*world, {0, 0, 0});
        const terracull::SectionCells cells = cellsOf(*world, {0, 0, 0});
        for (int x = 0; x < 3; ++x) EXPECT_EQ(cells.at(x, 0, 0), kWater);
        for (const int x : {3, 4}) EXPECT_EQ(cells.at(x, 0, 0), world->blocks().named("lava"));
        for (const int x : {5, 6}) EXPECT_EQ(cells.at(x, 0, 0), world->blocks().named("oak_slab"));
        EXPECT_LT(world->blocks().palette().shapes.size(), world->blocks().lookPalette().shapes.size());
    }
}

TEST_F(LookBlocks, PlantsAreScatteredAndOnlyTheTopOfATallOneSways) {
    const std::vector<std::string> names{"wheat", "oak_sapling", "cobweb", "tall_grass half=lower",
                                         "tall_grass half=upper"};
    // The tall grass reaches across the border between two sections.
    const World& world =
        open(litChunk(kVersion21, {{0, names, [](int i) { return i / 256 == 15 ? 3 : 2 - i / 256 % 3; }},
                                   {1, names, [](int i) { return i < 256 ? 4 : 2; }}}));
    const Looked low(world, {0, 0, 0});
    const Looked high(world, {0, 1, 0});
    const glm::vec3 centred = low.shapes(0, 0, 0)[0].corner;
    std::set<std::pair<float, float>> offsets;
    for (int i = 0; i < 256; ++i) {
        const int x = i % 16;
        const int z = i / 16;
        const glm::vec3 offset = low.shapes(x, 15, z)[0].corner - centred;
        ASSERT_EQ(high.shapes(x, 0, z)[0].corner - centred, offset);
        ASSERT_TRUE(std::abs(offset.x) <= 0.25F && offset.y == 0.0F && std::abs(offset.z) <= 0.25F);
        offsets.emplace(offset.x, offset.z);
        ASSERT_EQ(low.material(x, 15, z).data.back() & kSwayBit, 0U);
        ASSERT_EQ(high.material(x, 0, z).data.back() & kSwayBit, kSwayBit);
        for (const int y : {1, 2}) ASSERT_EQ(low.shapes(x, y, z)[0].corner, centred) << "saplings and crops";
    }
    EXPECT_EQ(offsets.size(), 16U);
    EXPECT_EQ(low.material(0, 2, 0).data.back() & kSwayBit, kSwayBit) << "wheat";
    EXPECT_EQ(low.material(0, 0, 0).data.back() & kSwayBit, 0U) << "a cobweb";
}

TEST_F(LookBlocks, SnowHasItsDepth) {
    for (const Data& chunk : {rowChunk(statesOf("snow layers=", 1, 8)), numberedRowChunk(78)}) {
        const Looked section(open(chunk), {0, 0, 0});
        for (int x = 0; x < 7; ++x) {
            EXPECT_EQ(section.shapes(x, 0, 0)[0].corner.y, static_cast<float>(x + 1) / 8);
            std::set<terracull::Facing> sides;
            for (const terracull::Shape& side : section.shapes(x, 0, 0).subspan(1)) sides.insert(side.hiddenBy);
            EXPECT_EQ(sides.contains(terracull::Facing::PosX), x == 6) << "a solid cube hides it, or deeper snow";
            EXPECT_TRUE(sides.contains(terracull::Facing::NegX) && sides.contains(terracull::Facing::PosZ));
        }
        EXPECT_TRUE(isSolidCube(section.material(7, 0, 0)));
    }
}

TEST_F(LookBlocks, LevelSnowIsOneQuadABlock) {
    const Data snowy = litChunk(kVersion21, {{0, {"air", "snow layers=2"}, onlyFloor}});
    writeChunks({{{0, 0}, snowy}, {{1, 0}, snowy}});
    const World world(lookOptions());
    const Looked section(world, {0, 0, 0});
    std::size_t quads = 0;
    for (int i = 0; i < 256; ++i) quads += section.shapes(i % 16, 0, i / 16).size();
    EXPECT_EQ(quads, 256U + 3 * 16) << "three edges are bare";
}

TEST_F(LookBlocks, APoolWithAWaterloggedSlabHasOneSurface) {
    const auto pool = [](int i) { return i < 256 ? 1 : i == cellIndex(8, 1, 8) ? 3 : i < 512 ? 2 : 0; };
    const World& world =
        open(litChunk(kVersion21, {{0, {"air", "stone", "water", "oak_slab waterlogged=true"}, pool}}));
    const Looked section(world, {0, 0, 0});
    const terracull::SectionMesh mesh = terracull::meshSection(section.cells->blocks, world.blocks().lookPalette(),
                                                               {.smoothLight = &section.cells->light});
    int area = 0;
    for (const terracull::Quad quad : mesh.layer(terracull::Layer::Translucent).quads) {
        const terracull::QuadDesc face = terracull::unpackQuad(quad);
        if (face.facing == terracull::Facing::PosY) area += face.width * face.height;
    }
    EXPECT_EQ(area, 256);
    EXPECT_TRUE(mesh.hasLoweredFaces());
}

TEST_F(LookBlocks, ImpossibleStatesTakeTheNearestThatExists) {
    const Looked section(open(rowChunk({"water level=-1", "water level=99", "snow layers=0", "snow layers=9"})),
                         {0, 0, 0});
    EXPECT_EQ(section.material(0, 0, 0).fluidHeight, 14.0F / 16);
    EXPECT_EQ(section.material(1, 0, 0).fluidHeight, 1.0F);
    EXPECT_EQ(section.shapes(2, 0, 0)[0].corner.y, 0.125F);
    EXPECT_TRUE(isSolidCube(section.material(3, 0, 0)));
}

TEST(LookIds, BlocksPastTheLimitShowAsStoneAndAreLoggedOnce) {
    int lines = 0;
    BlockTable table("", [&](const std::string&) { ++lines; });
    BlockId last = kAir;
    for (std::size_t i = 0; last < kAppearanceMask; ++i)
        last =
            table.coloured({static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8), 0, 255}, BlockKind::Solid);
    const BlockId fitting = table.looks().usual(last);
    EXPECT_EQ(table.lookPalette().materials[fitting].data[0], kAppearanceMask);
    for (const char* name : {"grass_block", "poppy"}) EXPECT_EQ(table.looks().usual(table.named(name)), kStone);
    const BlockId water = table.looks().usual(kWater);
    EXPECT_EQ(table.lookPalette().materials[water].data[0], kWater | kOverlayBit);
    EXPECT_EQ(lines, 1);
}

TEST_F(ThreadsLookBlocks, AgreeOnIds) {
    std::vector<std::string> names = statesOf("water level=", 0, 8);
    names.insert(names.end(), {"kelp", "grass_block", "poppy", "snow layers=3", "oak_leaves waterlogged=true"});
    std::map<std::pair<int, int>, Data> chunks;
    for (int x = 0; x < 8; ++x) chunks[{4 * x, 0}] = rowChunk(names);
    writeChunks(chunks);
    const World world(lookOptions());
    std::array<std::array<BlockId, 3>, 8> seen{};
    parallelFor(seen.size(), 4, [&](std::size_t i) {
        const Looked section(world, {4 * static_cast<int>(i), 0, 0});
        seen[i] = {section.cells->blocks.at(3, 0, 0), section.cells->blocks.at(10, 0, 0),
                   section.cells->blocks.at(13, 0, 0)};
        EXPECT_EQ(section.material(9, 0, 0).fluid, section.cells->blocks.at(0, 0, 0));
    });
    for (const auto& ids : seen) EXPECT_EQ(ids, seen[0]);
}

}  // namespace
}  // namespace viewer
