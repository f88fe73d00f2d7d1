// Sections, levels, tiling, offsets and edits; the built-in world; and real worlds, where they are at hand.
#include "fixture.hpp"
#include "world/column_grid.hpp"
#include "world/landscape.hpp"
#include "world/parallel.hpp"
#include "world/pared_column.hpp"
#include "world/region_source.hpp"
#include "world/tiling.hpp"

#include <fstream>
#include <set>

namespace viewer {
namespace {

using namespace samples;
using terracull::SectionCells;
using terracull::SectionPos;

class Sections : public FolderTest {
protected:
    /// Three by two chunks of noise from (-1, 0), Y from -32 to 143, and an unfinished one beside them.
    void SetUp() override {
        std::map<std::pair<int, int>, Data> chunks;
        std::mt19937 random(1);
        const std::vector<std::string> names{"air",        "cave_air", "void_air", "water",
                                             "oak_leaves", "poppy",    "dirt",     "sand"};
        const Cells noise = [&](int) { return static_cast<unsigned>(random() % (random() % 4 == 0 ? 8 : 6)); };
        for (int i = 0; i < 6; ++i) {
            chunks[{i % 3 - 1, i / 3}] =
                paletteChunk(3955, {{-2, {"stone"}}, {-1, {"stone"}}, {0, names, noise}, {3 + i, names, noise}});
        }
        chunks[{2, 0}] = paletteChunk(3955, {{-2, {"air"}}, {0, {"clay"}}}, "minecraft:carvers");
        writeChunks(chunks);
    }

    WorldOptions placed(bool tile, glm::ivec3 offset) { return {.path = folder, .tile = tile, .offset = offset}; }
};

void expectCellsMatchBlocks(const World& world, const SectionPos& pos) {
    const SectionCells cells = cellsOf(world, pos);
    int wrong = 0;
    forEachCell([&](glm::ivec3 c) {
        wrong += cells.at(c.x, c.y, c.z) != world.blockAt(glm::ivec3(pos.x, pos.y, pos.z) * 16 + c);
    });
    EXPECT_EQ(wrong, 0) << pos.x << ", " << pos.y << ", " << pos.z;
}

TEST_F(Sections, CellsAndShellAreTheWorldsBlocks) {
    for (int i = 0; i < 6; ++i) expectCellsMatchBlocks(World(options()), {i % 3 - 1, 0, i / 3});
    const World tiled(placed(true, {-30'000'000, 48, 29'999'984}));
    for (int i = 0; i < 12; ++i) expectCellsMatchBlocks(tiled, {i * 5 - 1'875'000, 3, i * 3});
}

TEST_F(Sections, FillSaysWhatIsThere) {
    const World world(placed(true, {0, 0, 0}));
    SectionCells cells;
    EXPECT_EQ(world.fill({0, -2, 0}, cells), Content::Buried) << "under the floor is solid";
    EXPECT_EQ(world.fill({0, -1, 0}, cells), Content::Surface);
    EXPECT_EQ(world.fill({0, -3, 0}, cells), Content::Nothing);
    EXPECT_EQ(world.fill({0, 1, 0}, cells), Content::Nothing);
    EXPECT_EQ(world.fill({0, 1, 0, 4}, cells), Content::Nothing);
    const World bare(options());
    EXPECT_EQ(bare.fill({-1, -2, 0}, cells), Content::Surface) << "beyond the edge is air";
    EXPECT_EQ(bare.fill({1, 0, 0, 7}, cells), Content::Nothing);
    EXPECT_THROW(bare.fill({0, 0, 0, 8}, cells), terracull::Error);

    writeChunks({{{0, 0}, paletteChunk(3955, {{0, {"poppy"}}})}}, "flowers");
    const World flowers(options("flowers"));
    for (int level = 1; level <= 7; ++level) EXPECT_EQ(flowers.fill({0, 0, 0, level}, cells), Content::NothingCoarse);
}

/// Level 0 is pared before it is halved.
void pare(const World& world, const SectionPos& pos, SectionCells& cells) {
    Column column;
    column.allocate(-1, 1);
    for (int i = 0; i < 3 * 4096; ++i) {
        const glm::ivec3 c(i & 15, (i >> 8) - 16, i >> 4 & 15);
        column.cell(c.x, c.y, c.z) = world.blockAt(glm::ivec3(pos.x, pos.y, pos.z) * 16 + c);
    }
    column = paredColumn(column, world.blocks());
    for (int i = 0; i < 18 * 256; ++i) {
        const glm::ivec3 c(i & 15, (i >> 8) - 1, i >> 4 & 15);
        cells.at(c.x, c.y, c.z) = column.cell(c.x, c.y, c.z);
    }
}

TEST_F(Sections, EachLevelIsTheOneBelowDownsampled) {
    for (const bool tile : {false, true}) {
        const glm::ivec3 offset = tile ? glm::ivec3(29'999'984, 48, -80) : glm::ivec3(16, 32, 0);
        const World world(placed(tile, offset));
        const BlockId leaves = world.blocks().named("oak_leaves");
        const BlockId solidLeaves = world.blocks().palette().materials[leaves].solidStandIn.value_or(kAir);
        for (int level = 1; level <= 7; ++level) {
            const glm::ivec3 at = (offset + glm::ivec3(0, 8, 0)) >> (4 + level);
            std::vector<SectionCells> children(8);
            std::array<const SectionCells*, 8> pointers{};
            for (int i = 0; i < 8; ++i) {
                const SectionPos child{2 * at.x + (i & 1), 2 * at.y + (i >> 1 & 1), 2 * at.z + (i >> 2), level - 1};
                world.fill(child, children[i]);
                if (level == 1) pare(world, child, children[i]);
                std::replace(children[i].values.begin(), children[i].values.end(), leaves, solidLeaves);
                std::ranges::replace(children[i].values, kWater, kDistantWater);
                pointers[i] = &children[i];
            }
            const SectionCells expected = terracull::downsample(pointers, world.blocks().palette());
            SectionCells actual = cellsOf(world, {at.x, at.y, at.z, level});
            // What paring took out as pillars comes back as shapes, and has a test of its own.
            const auto isPillar = [&](BlockId id) {
                return world.blocks().appearances()[id].kind == BlockKind::Solid &&
                       !isSolidCube(world.blocks().palette().materials[id]);
            };
            std::ranges::replace_if(actual.values, isPillar, kAir);
            int wrong = 0;
            int filled = 0;
            for (int i = 0; i < 4096; ++i) {
                const std::size_t index = SectionCells::index(i & 15, i >> 8, i >> 4 & 15);
                filled += expected.values[index] != kAir;
                // A tie between blocks falls the other way in a mirrored column, so there only solidity must agree.
                const auto solidity = [&](BlockId id) {
                    return id == kAir ? 0 : world.blocks().appearances()[id].kind == BlockKind::Solid ? 2 : 1;
                };
                wrong += tile && level <= kMaxColumnLevel
                             ? solidity(actual.values[index]) != solidity(expected.values[index])
                             : actual.values[index] != expected.values[index];
            }
            EXPECT_GT(filled, 0) << level;
            EXPECT_EQ(wrong, 0) << "level " << level << ", tile " << tile;
        }
    }
}

TEST_F(Sections, TilingMirrorsTheFinishedRectangle) {
    const World bare(options());
    const World tiled(placed(true, {0, 0, 0}));
    EXPECT_TRUE(tiled.extent().endless);
    EXPECT_EQ(tiled.extent().min.y, -2);
    EXPECT_EQ(tiled.extent().max.y, 8);
    for (int z = 0; z < 32; ++z) {
        for (int x = -16; x < 32; ++x) {
            const std::string name = nameAt(bare, x, 5, z);
            ASSERT_EQ(nameAt(tiled, x, 5, z), name);
            ASSERT_EQ(nameAt(tiled, 63 - x, 5, z), name);
            ASSERT_EQ(nameAt(tiled, -33 - x, 5, -1 - z), name);
            ASSERT_EQ(nameAt(tiled, x - 96 * 1000, 5, z + 64 * 7), name);
        }
    }
    writeChunks({{{0, 0}, numberedChunk({}, false)}}, "unfinished");
    EXPECT_TRUE(failsWith("fully generated", [&] { World({.path = folder / "unfinished", .tile = true}); }));
}

TEST_F(Sections, AnOffsetMovesEverything) {
    const glm::ivec3 offset(30'000'000, -160, -30'000'000);
    for (const std::filesystem::path& path : {folder, std::filesystem::path()}) {
        const World here({.path = path});
        const World there({.path = path, .offset = offset});
        EXPECT_EQ(cellsOf(there, {1'875'000, -10, -1'875'000}).values, cellsOf(here, {0, 0, 0}).values);
        EXPECT_EQ(there.surfaceHeight(offset.x + 3, offset.z + 4), here.surfaceHeight(3, 4).value_or(0) - 160);
        EXPECT_EQ(there.viewpoint().eye, here.viewpoint().eye + glm::dvec3(offset));
        EXPECT_EQ(there.extent().min.y, here.extent().min.y - 10);
    }
    EXPECT_TRUE(failsWith("along Y is 8", [] { World({.offset = {0, 8, 0}}); }));
    EXPECT_TRUE(failsWith("along Z is -30000016", [] { World({.offset = {0, 0, -30'000'016}}); }));
}

TEST_F(Sections, EditsShowInCellsShellsAndHeights) {
    World world(options());
    world.setBlock({0, 3, 0}, kStone);
    world.setBlock({-1, -1, 0}, kAir);
    world.setBlock({500, 300, 500}, kStone);
    EXPECT_EQ(world.blockAt({-1, -1, 0}), kAir);
    EXPECT_EQ(cellsOf(world, {-1, 0, 0}).at(16, 3, 0), kStone);
    for (const SectionPos pos : {SectionPos{0, 0, 0}, {-1, 0, 0}, {31, 18, 31}}) expectCellsMatchBlocks(world, pos);
    EXPECT_EQ(world.surfaceHeight(500, 500), 301);
    EXPECT_EQ(world.surfaceHeight(501, 500), std::nullopt);
    EXPECT_EQ(World(options()).blockAt({-1, -1, 0}), kStone) << "the file is as it was";
}

TEST(Tiling, FindsTheAreaThatBruteForceFinds) {
    std::mt19937 random(2);
    for (int round = 0; round < 100; ++round) {
        std::vector<glm::ivec2> columns;
        std::array<std::array<bool, 7>, 7> present{};
        for (int i = 0; i < 49; ++i) {
            present[i / 7][i % 7] = random() % 4 != 0;
            if (present[i / 7][i % 7]) columns.emplace_back(i % 7 - 3, i / 7 - 3);
        }
        const auto fullArea = [&](glm::ivec2 min, glm::ivec2 max) {
            int area = 0;
            for (int z = min.y; z <= max.y; ++z) {
                for (int x = min.x; x <= max.x; ++x) area += present.at(z).at(x) ? 1 : -100;
            }
            return area;
        };
        int best = 0;
        for (int i = 0; i < 49 * 49; ++i) best = std::max(best, fullArea({i % 7, i / 7 % 7}, {i / 49 % 7, i / 343}));
        const ColumnRect found = largestRectangle(columns).value_or(ColumnRect{});
        ASSERT_EQ(fullArea(found.min + 3, found.max + 3), best) << round;
    }
}

TEST(Caches, KeepToTheirBudgetAndMakeEachValueOnce) {
    struct Value {
        [[nodiscard]] std::size_t bytes() const { return 1024; }
    };
    Cache<Value> cache(kMebibyte);
    std::atomic<int> made = 0;
    const auto get = [&](std::uint64_t key) { return cache.get(key, [&] { return ++made, Value{}; }); };
    parallelFor(400, 4, [&](std::size_t i) { get(i / 4); });
    EXPECT_EQ(made, 100);

    const std::weak_ptr<const Value> favourite = get(0);
    std::vector<std::weak_ptr<const Value>> values;
    for (std::uint64_t key = 1; key < 10'000; ++key) {
        values.emplace_back(get(key));
        get(0);
    }
    EXPECT_LE(std::count_if(values.begin(), values.end(), [](const auto& value) { return !value.expired(); }), 1024);
    EXPECT_FALSE(favourite.expired());
    EXPECT_THROW(cache.get(10'000, []() -> Value { throw WorldError("no"); }), WorldError);
    EXPECT_NE(get(10'000), nullptr);
}

TEST(Builtin, IsTheSameInAnyOrderOnAnyThread) {
    const World forward;
    const World backward;
    const auto section = [](std::size_t i) {
        return SectionPos{static_cast<int>(i % 5), 4, static_cast<int>(i / 5 % 5), static_cast<int>(i / 25)};
    };
    std::vector<SectionCells> cells(50);
    parallelFor(cells.size(), 4, [&](std::size_t i) { cells[i] = cellsOf(forward, section(i)); });
    for (std::size_t i = cells.size(); i-- > 0;) EXPECT_EQ(cellsOf(backward, section(i)).values, cells[i].values);
    expectCellsMatchBlocks(forward, {-1'874'999, 3, 1'874'999});
}

TEST(Builtin, TheFirstViewHasEverything) {
    const World world;
    const Viewpoint view = world.viewpoint();
    EXPECT_GT(view.eye.y,
              world.surfaceHeight(static_cast<int>(view.eye.x), static_cast<int>(view.eye.z)).value_or(999));
    std::set<std::string> seen;
    int hollows = 0;
    for (int i = 0; i < 400; ++i) {
        const glm::ivec3 ahead(view.eye + (view.lookAt - view.eye) * (i % 20 / 5.0));
        const glm::ivec3 at = ahead + glm::ivec3(i / 20 * 16 - 160, 0, i * 7 % 20 * 16 - 160);
        const int top = world.surfaceHeight(at.x, at.z).value_or(0);
        seen.insert({nameAt(world, at.x, top - 1, at.z), nameAt(world, at.x, top, at.z)});
        hollows += world.blockAt({at.x, 30, at.z}) == kAir;
        if (world.blockAt({at.x, top - 1, at.z}) == kWater) {
            EXPECT_EQ(top, 63);
        }
    }
    for (const char* name :
         {"water", "sand", "oak_leaves", "spruce_leaves", "stone", "snow_block", "short_grass", "snow"}) {
        EXPECT_TRUE(seen.contains(name)) << name;
    }
    EXPECT_GT(hollows, 4);
}

TEST(Builtin, TheGroundKeepsToItsSlope) {
    std::mt19937 random(3);
    float steepest = 0.0F;
    for (int i = 0; i < 200'000; ++i) {
        const int x = static_cast<int>(random() % 60'000'000) - 30'000'000;
        const int z = static_cast<int>(random() % 60'000'000) - 30'000'000;
        const float height = groundHeight(x, z);
        steepest =
            std::max(steepest, std::abs(groundHeight(x + 1, z) - height) + std::abs(groundHeight(x, z + 1) - height));
    }
    EXPECT_LT(steepest, kMaxGroundSlope);
}

TEST(Builtin, CoarseLevelsKeepTheFloorAndTheSeaAndHideNothingFiner) {
    for (const glm::ivec3 offset : {glm::ivec3(0), glm::ivec3(29'999'984, 48, -80)}) {
        const World world({.offset = offset});
        const glm::ivec3 start(world.viewpoint().eye);
        int seaPlaces = 0;
        for (int i = 0; i < 40; ++i) {
            const int x = start.x + i * 131;
            const int z = start.z - i * 57;
            const int top = world.surfaceHeight(x, z).value_or(0) - 1;
            const bool deep = world.blockAt({x, offset.y + 54, z}) == kWater;
            seaPlaces += deep;
            for (int level = 1; level <= 7; ++level) {
                SectionCells cells;
                const auto cellAt = [&](int y) {
                    const glm::ivec3 c = glm::ivec3(x, y, z) >> level;
                    EXPECT_NE(world.fill({c.x >> 4, c.y >> 4, c.z >> 4, level}, cells), Content::Nothing);
                    return cells.at(c.x & 15, c.y & 15, c.z & 15);
                };
                const BlockId surface = cellAt(top);
                EXPECT_TRUE(!deep || level > 3 || surface == distantWaterAtHeight(16 - (16 >> level))) << level;
                EXPECT_EQ(world.blocks().appearances()[cellAt(offset.y)].kind, BlockKind::Solid) << level;
            }
        }
        EXPECT_GT(seaPlaces, 0);
    }
}

TEST_F(RealWorlds, CountsMatchAndEveryBlockIsKnown) {
    std::ifstream rows = rowsOf("expected.tsv");
    WorldCounts expected;
    for (std::string name; rows >> name >> expected.chunks >> expected.sections >> expected.blocks;) {
        SCOPED_TRACE(name);
        const WorldOptions options{.path = folder / name,
                                   .log = [](const std::string& line) { ADD_FAILURE() << line; }};
        const WorldCounts counts = countWorld(options, 2);
        EXPECT_EQ(counts.chunks, expected.chunks);
        EXPECT_EQ(counts.sections, expected.sections);
        EXPECT_EQ(counts.blocks, expected.blocks);
        const World world(options);
        const glm::dvec3 eye = world.viewpoint().eye;
        EXPECT_EQ(world.blockAt({std::floor(eye.x), std::floor(eye.y), std::floor(eye.z)}), kAir);
    }
    EXPECT_TRUE(rows.eof() && expected.chunks > 0);
}

TEST_F(RealWorlds, VoxCountsMatch) {
    std::ifstream rows = rowsOf("expected-vox.tsv");
    WorldCounts expected;
    for (std::string name; rows >> name >> expected.models >> expected.modelVoxels;) {
        const WorldCounts counts = countWorld({.path = folder / name}, 1);
        EXPECT_EQ(counts.models, expected.models) << name;
        EXPECT_EQ(counts.modelVoxels, expected.modelVoxels) << name;
        EXPECT_GT(World({.path = folder / name}).blocks().appearances().size(), kWaterStandIn + 1U) << name;
    }
    EXPECT_TRUE(rows.eof() && expected.models > 0);
}

TEST_F(RealWorlds, TheTileIsTheFullRectangle) {
    const std::map<std::string, std::array<int, 4>> rectangles{{"natural-1.8.7", {-3, 6, 23, 33}},
                                                               {"natural-1.18.1", {-12, -12, 23, 24}}};
    for (const auto& [name, expected] : rectangles) {
        BlockTable table;
        const auto source = openRegions(findWorldFiles(folder / name, "overworld").regions, table, {});
        const ColumnRect tile = ColumnGrid(*source, table, true, {0, 0, 0}, kMebibyte).tile().value_or(ColumnRect{});
        const glm::ivec2 size = tile.max - tile.min + 1;
        EXPECT_EQ((std::array{tile.min.x, tile.min.y, size.x, size.y}), expected) << name;
    }
}

}  // namespace
}  // namespace viewer
