// Seas, thin things and light in the levels of detail that World::fillLook() gives.
#include "look_fixture.hpp"
#include "world/buried_blocks.hpp"
#include "world/coarse_trees.hpp"

#include <glm/common.hpp>

#include <thread>

namespace viewer {
namespace {

using namespace samples;
using Distant = LookTest;

struct TopCell {
    terracull::Material material;
    std::string name;
    double bottom = 0;  ///< In blocks.
    Levels lightAbove;
};

/// The highest cell over a block that is not air, below Y = 256.
TopCell topCellAt(const World& world, int x, int z, int level) {
    const glm::ivec2 cell = glm::ivec2(x, z) >> level;
    for (int sectionY = 15 >> level; sectionY >= 0; --sectionY) {
        const Looked section(world, {cell.x >> 4, sectionY, cell.y >> 4, level});
        for (int y = 15; y >= 0 && section.content >= Content::Buried; --y) {
            const terracull::Material& material = section.material(cell.x & 15, y, cell.y & 15);
            if (material.form == terracull::Material::Form::Empty) continue;
            return {material, world.blocks().name(static_cast<BlockId>(material.data[1] & kAppearanceMask)),
                    std::ldexp(sectionY * 16 + y, level), section.light(cell.x & 15, y + 1, cell.y & 15)};
        }
    }
    return {};
}

void expectSeaAt(const TopCell& cell, int level, int seaLevel) {
    ASSERT_EQ(cell.material.form, terracull::Material::Form::Fluid) << seaLevel << ", level " << level;
    const double height = cell.bottom + std::ldexp(cell.material.fluidHeight, level);
    EXPECT_LE(height, seaLevel - 0.125) << "level " << level;
    EXPECT_GT(height, seaLevel - 0.125 - std::ldexp(0.125, level)) << "level " << level;
}

/// Stone below `ground`, and `name` from `bottom` up to `top`. Sky light is 9, and block light 12 just over the stone.
Data layeredChunk(int ground, const std::string& name, int bottom, int top) {
    std::vector<PaletteSection> sections;
    for (int y = 0; y < 6; ++y) {
        const Cells blocks = [=](int i) {
            const int height = y * 16 + i / 256;
            return height < ground ? 1U : height >= bottom && height < top ? 2U : 0U;
        };
        const Data light = lightArray("SkyLight", [=](int i) { return blocks(i) == 1 ? 0U : 9U; }) +
                           lightArray("BlockLight", [=](int i) { return y * 16 + i / 256 == ground ? 12U : 0U; });
        sections.push_back({y, {"air", "stone", name}, blocks, 4, light});
    }
    return litChunk(kVersion21, sections);
}

TEST_F(Distant, SeasKeepTheirLevel) {
    for (const int top : {41, 48, 62, 63, 65}) {
        const World& world = open(layeredChunk(3, "water", 3, top));
        for (int level = 1; level <= 5; ++level) expectSeaAt(topCellAt(world, 8, 8, level), level, top);
    }
}

TEST_F(Distant, SeasOfLavaKeepTheirLevel) {
    for (const int top : {31, 32, 33}) {
        const World& world = open(layeredChunk(10, "lava", 10, top));
        for (int level = 1; level <= 2; ++level) expectSeaAt(topCellAt(world, 5, 5, level), level, top);
    }
}

TEST_F(Distant, TwoLampsUnderACeilingStay) {
    const Cells blocks = [](int i) {
        const glm::ivec3 p(i & 15, i >> 8, i >> 4 & 15);
        const bool hangs = p.y == 11 && p.x / 2 == 1 && (p.z == 2 || p.z == 8);
        return hangs && p.z == 2 ? 2U : hangs || p.y >= 12 ? 1U : 0U;
    };
    const World& world = open(litChunk(kVersion21, {{0, {"air", "stone", "glowstone"}, blocks}}));
    terracull::SectionCells far;
    world.fill({0, 0, 0, 1}, far);
    EXPECT_EQ(world.blocks().name(far.at(1, 5, 1)), "glowstone");
    EXPECT_EQ(far.at(1, 5, 4), kAir);
}

TEST_F(Distant, ACaveKeepsItsHeightAndAWallItsTop) {
    const Cells blocks = [](int i) { return i >> 8 < 3 || i >> 8 >= 11 || (i & 15) == 12 ? 1U : 0U; };
    terracull::SectionCells far;
    open(litChunk(kVersion21, {{0, {"air", "stone"}, blocks}})).fill({0, 0, 0, 1}, far);
    for (int y = 0; y < 8; ++y) {
        EXPECT_EQ(far.at(2, y, 3), y >= 2 && y < 6 ? kAir : kStone) << y;
        EXPECT_EQ(far.at(6, y, 3), kStone) << y;
    }
}

TEST_F(Distant, SnowAndRoofsKeepTheirLook) {
    for (const int top : {31, 47, 48, 61}) {
        for (const auto& [ground, name] : {std::pair{top, "snow"}, {5, "oak_slab"}}) {
            const World& world = open(layeredChunk(ground, name, top, top + 1));
            for (int level = 1; level <= 4; ++level)
                EXPECT_EQ(topCellAt(world, 8, 8, level).name, name) << top << ", level " << level;
        }
    }
}

TEST_F(Distant, CrownsDoNotSwell) {
    // A cube of 6 blocks a side, which fills half of the coarse cells on its faces and less of those on its edges.
    const Cells crown = [](int i) {
        const auto [low, high] = std::minmax({i & 15, i >> 4 & 15, i >> 8});
        return low >= 3 && high <= 8 ? 1U : 0U;
    };
    const Looked far(open(litChunk(kVersion21, {{0, {"air", "oak_leaves"}, crown}})), {0, 0, 0, 1});
    EXPECT_EQ(std::ranges::count_if(far.cells->blocks.values, [](BlockId id) { return id != kAir; }), 8 + 6 * 4);
}

TEST_F(Distant, GroundIsLitAsItIsNearby) {
    for (const int ground : {18, 21, 35}) {
        const World& world = open(layeredChunk(ground, "glass", 95, 96));
        for (int level = 1; level <= 5; ++level) {
            const int y = (ground + (1 << level) - 1) >> level;
            EXPECT_EQ(Looked(world, {0, y >> 4, 0, level}).light(0, y & 15, 0), Levels(9, 12))
                << ground << ", level " << level;
        }
    }
}

TEST_F(Distant, BumpsGoAndThinThingsStay) {
    const Cells blocks = [](int i) {
        const glm::ivec3 p(i & 15, i >> 8, i >> 4 & 15);
        const bool bump = p.y == 4 && p.z == 2 && p.x / 2 == 1;
        const bool pillar = p.x == 8 && p.z == 8;
        const bool wall = p.x == 12;
        const bool floor = p.y == 12 && p.z < 6;
        return bump ? 2U : p.y < 4 || pillar || wall || floor ? 1U : 0U;
    };
    const World& world = open(litChunk(kVersion21, {{0, {"air", "stone", "sand"}, blocks}}));
    terracull::SectionCells far;
    world.fill({0, 0, 0, 1}, far);
    EXPECT_EQ(far.at(1, 2, 1), kAir);
    EXPECT_EQ(world.blocks().name(far.at(1, 1, 1)), "sand") << "it leaves its look";
    for (int i = 3; i < 8; ++i) {
        EXPECT_EQ(world.blocks().name(far.at(4, i, 4)), "stone");
        EXPECT_EQ(far.at(6, i, i), kStone);
        EXPECT_EQ(far.at(i, 6, 1), kStone);
    }
}

/// The box around a block's shapes, in blocks, where it fills `cell` of `level`.
terracull::Bounds shapesBox(const terracull::Palette& palette, BlockId id, const glm::ivec3& cell, int level) {
    const terracull::Material& material = palette.materials[id];
    terracull::Bounds box{glm::vec3(1), glm::vec3(0)};
    for (const terracull::Shape& shape : palette.shapes.subspan(material.firstShape, material.shapeCount)) {
        box = {glm::min(box.min, shape.corner), glm::max(box.max, shape.corner + shape.edgeU + shape.edgeV)};
    }
    const auto size = static_cast<float>(1 << level);
    return {(box.min + glm::vec3(cell)) * size, (box.max + glm::vec3(cell)) * size};
}

TEST_F(Distant, FallsAndPillarsKeepTheirWidthAndPlace) {
    for (const auto& [name, x, z] : {std::tuple{"lava", 5, 10}, {"oak_log", 12, 3}, {"stone", 0, 15}}) {
        const Cells blocks = [x = x, z = z](int i) { return i % 256 == z * 16 + x ? 1U : 0U; };
        const World& world = open(litChunk(kVersion21, {{0, {"air", name}, blocks}}));
        for (int level = 1; level <= 4; ++level) {
            SCOPED_TRACE(testing::Message() << name << ", level " << level);
            terracull::SectionCells plain;
            world.fill({0, 0, 0, level}, plain);
            const Looked looked(world, {0, 0, 0, level});
            const int width = std::max(1 << level >> 2, 1);
            for (glm::ivec3 cell = glm::ivec3(x, 0, z) >> level; cell.y < 16 >> level; ++cell.y) {
                EXPECT_EQ(world.blocks().name(plain.at(cell.x, cell.y, cell.z)), name);
                const glm::vec3 corner(glm::ivec3(x & -width, cell.y << level, z & -width));
                for (const terracull::Bounds& box :
                     {shapesBox(world.blocks().palette(), plain.at(cell.x, cell.y, cell.z), cell, level),
                      shapesBox(world.blocks().lookPalette(), looked.cells->blocks.at(cell.x, cell.y, cell.z), cell,
                                level)}) {
                    EXPECT_EQ(box.min, corner);
                    EXPECT_EQ(box.max, corner + glm::vec3(glm::ivec3(width, 1 << level, width)));
                }
            }
        }
    }
}

TEST_F(Distant, PlainSeasKeepTheirLevelToo) {
    for (const int top : {33, 41, 48, 63, 65, 66}) {
        const World& world = open(layeredChunk(3, "water", 3, top));
        for (int level = 1; level <= 3; ++level) {
            SCOPED_TRACE(testing::Message() << top << ", level " << level);
            const int cell = (top - 1) >> level;
            terracull::SectionCells cells;
            world.fill({0, cell >> 4, 0, level}, cells);
            const terracull::Material& surface = world.blocks().palette().materials[cells.at(1, cell & 15, 1)];
            EXPECT_EQ(surface.form, terracull::Material::Form::Fluid);
            EXPECT_EQ(surface.data[1], kWater);
            EXPECT_EQ(std::ldexp(static_cast<float>(cell) + surface.fluidHeight, level), top);
            EXPECT_EQ(cells.at(1, (cell & 15) + 1, 1), kAir);
        }
    }
}

TEST(BuriedWalls, AreOfOneBlockExceptNearTheOpen) {
    BlockTable table;
    const BlockId ore = table.named("coal_ore");
    terracull::SectionCells cells;
    cells.values.fill(kStone);
    for (int y = 0; y < 16; y += 2) cells.at(0, y, 5) = cells.at(9, y, 15) = ore;
    const auto quads = [&](const terracull::SectionCells& of) {
        return terracull::meshSection(of, table.palette(), {.closed = true}).quadCount();
    };
    EXPECT_GT(quads(cells), 30U);
    EXPECT_EQ(quads(withEvenWalls(cells, table.palette())), 6U);
    cells.at(-1, 7, 6) = kAir;
    const terracull::SectionCells even = withEvenWalls(cells, table.palette());
    for (int y = 0; y < 16; y += 2) EXPECT_EQ(even.at(0, y, 5), y == 6 || y == 8 ? ore : kStone) << y;
}

void fillWith(World& world, const glm::ivec3& first, const glm::ivec3& size, BlockId id) {
    for (int i = 0; i < size.x * size.y * size.z; ++i)
        world.setBlock(first + glm::ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y), id);
}

/// The name of the plain block of the cell that holds `block`, or "nothing".
std::string plainNameAt(const World& world, const glm::ivec3& block, int level) {
    const glm::ivec3 cell = block >> level;
    terracull::SectionCells cells;
    const Content content = world.fill({cell.x >> 4, cell.y >> 4, cell.z >> 4, level}, cells);
    if (content == Content::Nothing) return "nothing";
    return world.blocks().name(content < Content::Buried ? kAir : cells.at(cell.x & 15, cell.y & 15, cell.z & 15));
}

TEST_F(Distant, WhatIsBuiltShowsAtEveryLevel) {
    World& world = open(layeredChunk(20, "air", 0, 0));
    const glm::ivec3 aloft(-3000, 2500, 700);
    EXPECT_EQ(plainNameAt(world, aloft, 7), "nothing");
    for (const glm::ivec3& block : {glm::ivec3(15, 200, 0), aloft}) {
        world.setBlock(block, world.blocks().named("gold_block"));
        for (int level = 1; level <= terracull::kMaxLevel; ++level)
            EXPECT_EQ(plainNameAt(world, block, level), "gold_block") << level;
    }
    for (int level = 1; level <= 5; ++level) {
        const TopCell top = topCellAt(world, 15, 0, level);
        EXPECT_EQ(top.name, "gold_block") << level;
        EXPECT_EQ(top.lightAbove, Levels(15, 0)) << level;
    }

    world.setBlock(aloft, world.blocks().named("poppy"));
    EXPECT_EQ(plainNameAt(world, aloft, 3), "air") << "too small to show, but a finer level has it";
    world.setBlock(aloft, kAir);
    EXPECT_EQ(plainNameAt(world, aloft, 3), "nothing");
}

TEST_F(Distant, APitShowsAndIsLit) {
    World& world = open(layeredChunk(24, "air", 0, 0));
    fillWith(world, {8, 16, 8}, {8, 8, 8}, kAir);
    for (int level = 1; level <= 3; ++level) {
        EXPECT_EQ(plainNameAt(world, {12, 17, 12}, level), "air");
        EXPECT_EQ(topCellAt(world, 12, 12, level).bottom, 16 - (1 << level));
        const Looked section(world, {0, 0, 0, level});
        EXPECT_GT(section.cells->light.at(12 >> level, 16 >> level, 12 >> level), 0U) << level;
        EXPECT_EQ(topCellAt(world, 4, 4, level).bottom, 24 - (1 << level));
    }
}

TEST(Builtin, ATowerStandsOnItsDistantGroundAndLeavesTheRest) {
    World world({.looks = true});
    const World untouched({.looks = true});
    const glm::ivec3 foot(1571, world.surfaceHeight(1571, 1675).value(), 1675);
    const BlockId gold = world.blocks().named("gold_block");
    std::jthread builder([&] { fillWith(world, foot, {1, 40, 1}, gold); });
    plainNameAt(world, foot, 2);  // Workers read meanwhile.
    builder.join();
    for (int level = 1; level <= 4; ++level) {
        EXPECT_EQ(topCellAt(world, foot.x, foot.z, level).name, "gold_block") << level;
        for (int y = foot.y - (1 << level); y < foot.y + 40; y += 1 << level)
            EXPECT_NE(plainNameAt(world, {foot.x, y, foot.z}, level), "air") << y << ", level " << level;

        const glm::ivec3 cell = foot >> level;
        const terracull::SectionPos pos{cell.x >> 4, cell.y >> 4, cell.z >> 4, level};
        terracull::SectionCells with;
        terracull::SectionCells without;
        world.fill(pos, with);
        untouched.fill(pos, without);
        for (int y = -1; y <= 16; ++y) with.at(cell.x & 15, y, cell.z & 15) = without.at(cell.x & 15, y, cell.z & 15);
        EXPECT_TRUE(with.values == without.values) << level;
    }
}

TEST(Builtin, ACrownHasOneSizeWhereverItStandsOnTheGrid) {
    for (const auto& [species, height] : {std::pair{Tree::Species::Oak, 8}, {Tree::Species::Spruce, 12}}) {
        for (int level = 1; level <= 2; ++level) {
            const Tree tree{{100, 70, 100}, height, species};
            int blocks = 0;
            for (int i = 0; i < 7 * 7 * height; ++i)
                blocks += tree.partAt(tree.foot + glm::ivec3(i % 7 - 3, i / 49, i / 7 % 7 - 3)) == Tree::Part::Leaves;
            for (int i = 0; i < 64; ++i) {
                const std::vector<TreeCell> cells = coarseTree(tree, {i & 3, i >> 2 & 3, i >> 4}, level);
                const auto volume = std::ranges::count(cells, Tree::Part::Leaves, &TreeCell::part) << 3 * level;
                EXPECT_GE(volume, blocks) << level << ", " << i;
                EXPECT_LE(volume, blocks * 1.7) << level << ", " << i;
            }
        }
    }
}

TEST(Builtin, SnowyGroundKeepsItsHeightToABlock) {
    const World world;
    const terracull::Palette palette = world.blocks().palette();
    for (int level = 1; level <= 2; ++level) {
        int steps = 0;
        for (int i = 0; i < 8; ++i) {
            const terracull::SectionPos pos{(3072 >> 4 >> level) + i % 4, 112 >> 4 >> level,
                                            (2560 >> 4 >> level) + i / 4, level};
            terracull::SectionCells cells;
            world.fill(pos, cells);
            for (int k = 0; k < 4096; ++k) {
                const BlockId id = cells.at(k & 15, k >> 8, k >> 4 & 15);
                if (world.blocks().name(id) != "terracull:snowy_turf_slab") continue;
                ++steps;
                const glm::ivec3 cell = glm::ivec3(pos.x, pos.y, pos.z) * 16 + glm::ivec3(k & 15, k >> 8, k >> 4 & 15);
                const terracull::Bounds box = shapesBox(palette, id, cell, level);
                const glm::ivec3 middle((box.min + box.max) / 2.0F);
                EXPECT_NEAR(box.max.y, std::floor(groundHeight(middle.x, middle.z)), 1.0) << level;
            }
        }
        EXPECT_GT(steps, 50) << level;
    }
}

TEST(Builtin, LevelsOfDetailKeepItsSeaSnowAndRoofs) {
    const World world({.looks = true});
    std::map<std::string, int> found;
    for (int i = 0; i < 128 * 128; ++i) {
        // Each is the middle of a cell at level 3.
        const int x = 1204 + i % 128 * 8;
        const int z = 1204 + i / 128 * 8;
        const float height = groundHeight(x, z);
        const auto isSnowy = [&](int step) {
            const float slope = HeightGrid<1>(x, z, step).slope(0, 0);
            return snowLiesAt(x, z, height, coverAt(x, z, height, slope)) && forestAt(x, z, height) == 0.0F;
        };
        std::string name = height < 55 ? "water" : shelterNear(x, z, -4) ? "brick_slab" : "";
        if (height > 100 && isSnowy(1) && isSnowy(2) && isSnowy(4) && isSnowy(8)) name = "snow";
        if (name.empty() || found[name]++ > 0) continue;
        for (int level = 0; level <= 3; ++level) {
            const TopCell top = topCellAt(world, x, z, level);
            EXPECT_EQ(top.name == "terracull:snowy_turf_slab" ? "snow" : top.name, name) << level;
            EXPECT_EQ(top.lightAbove, Levels(15, 0));
            if (name == "water") expectSeaAt(top, level, 63);
        }
    }
    EXPECT_EQ(found.size(), 3U) << testing::PrintToString(found);
}

}  // namespace
}  // namespace viewer
