// The spawn of level.dat, and the first view of saves and scenes that are hard to find anything in.
#include "fixture.hpp"
#include "world/level_file.hpp"
#include "world/parallel.hpp"
#include "world/viewpoint.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <thread>

namespace viewer {
namespace {

using namespace samples;

Data levelOf(const Data& members) {
    return nbtCompound("", nbtCompound("Data", nbtString("LevelName", "A") + members));
}

Data oldSpawn(const glm::ivec3& at) {
    return levelOf(nbtInt("SpawnX", at.x) + nbtInt("SpawnY", at.y) + nbtInt("SpawnZ", at.z));
}

Data newSpawn(const glm::ivec3& at, const std::string& dimension) {
    return levelOf(nbtCompound("spawn", nbtString("dimension", dimension) + nbtInts("pos", {at.x, at.y, at.z})));
}

/// Whether the middle of `block` is within `degrees` of the view's axis, and within `blocks` of its eye.
testing::AssertionResult hasInView(const Viewpoint& view, const glm::ivec3& block, double blocks, double degrees = 33) {
    const glm::dvec3 to = glm::dvec3(block) + 0.5 - view.eye;
    const double cosine = glm::dot(glm::normalize(to), glm::normalize(view.lookAt - view.eye));
    const double angle = glm::degrees(std::acos(std::min(cosine, 1.0)));
    if (angle <= degrees && glm::length(to) <= blocks) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << angle << " degrees off and " << glm::length(to) << " blocks away";
}

TEST(LevelFiles, BothFormsOfTheSpawnAreRead) {
    const glm::ivec3 at(-1180, 59, 30'000'000);
    for (const int scheme : {1, 3}) {
        const Spawn old = parseLevel(bytesOf(compress(scheme, oldSpawn(at)))).value_or(Spawn{});
        EXPECT_EQ(old.block, at);
        EXPECT_EQ(old.dimension, "overworld");
        const Spawn recent = parseLevel(bytesOf(compress(scheme, newSpawn(at, "minecraft:the_end")))).value_or(Spawn{});
        EXPECT_EQ(recent.block, at);
        EXPECT_EQ(recent.dimension, "the_end");
    }
    EXPECT_FALSE(parseLevel(bytesOf(levelOf(""))));
}

TEST(LevelFiles, DamageIsNamed) {
    const auto refused = [](std::string_view words, const Data& file) {
        return failsWith(words, [&] { parseLevel(bytesOf(file)); });
    };
    EXPECT_TRUE(refused("no Data", nbtCompound("", "")));
    EXPECT_TRUE(refused("three numbers", levelOf(nbtInt("SpawnX", 1))));
    EXPECT_TRUE(refused("three numbers", levelOf(nbtCompound("spawn", nbtInts("pos", {1, 2})))));
    EXPECT_TRUE(refused("outside any world", oldSpawn({0, 0, 2'000'000'000})));
    for (const int scheme : {1, 3}) {
        const Data whole = compress(scheme, newSpawn({1, 2, 3}, "a:b"));
        for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_TRUE(refused("", whole.substr(0, size))) << size;
    }
}

class FirstViews : public FolderTest {
protected:
    void fillChunks(int side, const Data& chunk) {
        for (int i = 0; i < side * side; ++i) chunks[{i % side, i / side}] = chunk;
    }
    void putBlock(const glm::ivec3& at, const std::string& name) {
        const int cell = (at.y & 15) * 256 + (at.z & 15) * 16 + (at.x & 15);
        chunks[{at.x >> 4, at.z >> 4}] =
            paletteChunk(3955, {{at.y >> 4, {"air", name}, [=](int i) { return i == cell ? 1U : 0U; }}});
    }
    /// Its top is at Y = 63, and its middle is returned.
    glm::ivec3 putIsland(int x, int z) {
        chunks[{x, z}] = paletteChunk(3955, {{3, {"dirt"}}});
        return {x * 16 + 8, 63, z * 16 + 8};
    }
    Viewpoint opening(const WorldOptions& opened, const ViewRange& range = {}) {
        const World world(opened);
        const Viewpoint view = openingView(world, opened, range);
        EXPECT_FALSE(isVisible(world.blocks(), world.blockAt(glm::floor(view.eye))));
        return view;
    }
    /// Cubes of one size, at these places of the file, where Z is up.
    void writeCubes(int side, const std::vector<std::string>& places) {
        std::vector<Voxel> voxels;
        voxels.reserve(static_cast<std::size_t>(side) * side * side);
        const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
        for (int i = 0; i < side * side * side; ++i)
            voxels.push_back({byte(i % side), byte(i / side % side), byte(i / side / side), 1});
        Data nodes = voxShape(1, 0);
        std::vector<int> children;
        for (const std::string& place : places) {
            children.push_back(static_cast<int>(children.size()) + 2);
            nodes += voxTransform(children.back(), 1, {{"_t", place}});
        }
        writeFile(folder / "a.vox", voxFile(voxModel(side, side, side, voxels) + voxGroup(0, children) + nodes));
    }

    std::map<std::pair<int, int>, Data> chunks;
};

TEST_F(FirstViews, AnIslandIsFoundInACornerOfTheVoidOrOfInvisibleBlocks) {
    for (const std::string filling : {"air", "barrier", "light", "structure_void"}) {
        fillChunks(filling == "air" ? 41 : 9, paletteChunk(3955, {{9, {filling}}}));
        const glm::ivec3 island = putIsland(0, 0);
        writeChunks(std::exchange(chunks, {}), filling + "/region");
        EXPECT_TRUE(hasInView(opening(options(filling)), island, 60)) << filling;
        EXPECT_TRUE(hasInView(World(options(filling)).viewpoint(), island, 60)) << filling;
    }
}

TEST_F(FirstViews, ALoneSmallBlockIsSeenFromCloseByAtAnyHeightOffsetAndRadius) {
    const std::pair<const char*, glm::ivec3> cases[] = {
        {"torch", {0, 2047, 15}}, {"poppy", {47, -2048, 32}}, {"glass_pane", {24, 5, 24}}, {"rail", {-900, 70, -1}}};
    for (const auto& [name, at] : cases) {
        fillChunks(3, paletteChunk(3955, {{0, {"barrier"}}}));
        putBlock(at, name);
        writeChunks(std::exchange(chunks, {}), name + std::string("/region"));
        WorldOptions opened = options(name);
        opened.offset = {29'000'000, -160, -32};
        for (const int radius : {0, 32}) {
            const Viewpoint view = opening(opened, {radius});
            EXPECT_TRUE(hasInView(view, at + opened.offset, 8, 10)) << name;
            const glm::ivec3 apart = glm::abs((glm::ivec3(glm::floor(view.eye)) >> 4) - ((at + opened.offset) >> 4));
            EXPECT_LE(std::max(apart.x, apart.z), radius) << name;
        }
    }
}

TEST_F(FirstViews, TheSpawnChoosesAmongBuildsButMovesNoPath) {
    const glm::ivec3 middle = putIsland(100, 0);
    putIsland(200, 0);
    const glm::ivec3 far = putIsland(-7, -9);
    writeChunks(chunks);
    const Viewpoint withoutSpawn = opening(options());
    EXPECT_TRUE(hasInView(withoutSpawn, middle, 60));

    // On the island, in its ground, and in the void beside it.
    for (const glm::ivec3 spawn : {far + glm::ivec3(0, 1, 0), far - 5, far + glm::ivec3(100, 200, 0)}) {
        writeFile(folder / "level.dat", compress(1, oldSpawn(spawn)));
        for (const char* path : {"", "level.dat", "region"}) EXPECT_TRUE(hasInView(opening(options(path)), far, 60));
    }
    WorldOptions moved = options();
    moved.offset = {16'000, 160, -1600};
    EXPECT_TRUE(hasInView(opening(moved), far + moved.offset, 60));
    EXPECT_EQ(World(options()).viewpoint().eye, withoutSpawn.eye);

    writeFile(folder / "level.dat", compress(1, oldSpawn({-20'000'000, 64, 0})));
    EXPECT_EQ(opening(options()).eye, withoutSpawn.eye);
    EXPECT_TRUE(log.empty());

    writeFile(folder / "level.dat", compress(1, oldSpawn(far)).substr(0, 30));
    EXPECT_EQ(opening(options()).eye, withoutSpawn.eye);
    ASSERT_EQ(log.size(), 1U);
    EXPECT_NE(log[0].find("level.dat: its compressed data is corrupt"), std::string::npos) << log[0];
}

TEST_F(FirstViews, ASpawnCountsOnlyInItsOwnDimension) {
    const glm::ivec3 at(1, 2, 3);
    const std::pair<const char*, const char*> homes[] = {
        {"region", "minecraft:overworld"},
        {"dimensions/minecraft/overworld/region", "minecraft:overworld"},
        {"DIM-1/region", "minecraft:the_nether"},
        {"DIM1/region", "minecraft:the_end"},
        {"dimensions/minecraft/the_end/region", "minecraft:the_end"},
        {"dimensions/pack/sky/high/region", "pack:sky/high"}};
    for (const auto& [ignored, dimension] : homes) {
        writeFile(folder / "level.dat", compress(1, newSpawn(at, dimension)));
        for (const auto& [regions, own] : homes) {
            EXPECT_EQ(findSpawn(folder / regions / "r.0.0.mca", {}) == at, std::string(own) == dimension) << regions;
        }
        EXPECT_FALSE(findSpawn(folder / "DIM7/region/r.0.0.mca", {}));
    }
}

TEST_F(FirstViews, ASpawnFarUnderABuildIsShownRatherThanTheBuild) {
    fillChunks(3, paletteChunk(3955, {{0, {"dirt"}}, {18, {"stone"}}}));
    writeChunks(chunks);
    writeFile(folder / "level.dat", compress(1, oldSpawn({24, 16, 24})));
    EXPECT_TRUE(hasInView(opening(options()), {24, 15, 24}, 40));
}

TEST_F(FirstViews, UnderABedrockRoofTheEyeStaysInsideAtAnyRadius) {
    fillChunks(5,
               paletteChunk(3955, {{0, {"netherrack"}}, {1, {"netherrack"}}, {6, {"netherrack"}}, {7, {"bedrock"}}}));
    writeChunks(chunks);
    for (const int radius : {0, 1, 32}) {
        const Viewpoint view = opening(options(), {radius});
        EXPECT_TRUE(view.eye.y > 32 && view.eye.y < 96) << radius << ": " << view.eye.y;
        EXPECT_GT(glanceAt(World(options()), view, {radius}).share, 0.03) << radius;
    }
}

TEST_F(FirstViews, AWorldOfInvisibleBlocksHasNoneToShow) {
    fillChunks(2, paletteChunk(3955, {{0, {"barrier"}}}));
    writeChunks(chunks);
    EXPECT_FALSE(anyVisibleBlock(World(options())));
    putBlock({31, 300, 0}, "torch");
    writeChunks(chunks);
    EXPECT_EQ(anyVisibleBlock(World(options())), glm::ivec3(31, 300, 0));
}

TEST_F(FirstViews, ASparseSceneIsSeenFromBehindOnePartTowardsTheRest) {
    const std::pair<const char*, glm::ivec3> others[] = {
        {"800 800 0", {800, 0, -800}}, {"-800 800 0", {-800, 0, -800}}, {"0 0 2000", {0, 2000, 0}}};
    for (const auto& [place, other] : others) {
        writeCubes(4, {"0 0 0", place});
        const Viewpoint view = opening(options("a.vox"));
        EXPECT_TRUE(hasInView(view, glm::ivec3(0), 2100)) << place;
        EXPECT_TRUE(hasInView(view, other, 2100)) << place;
        EXPECT_LT(std::min(glm::length(view.eye), glm::distance(view.eye, glm::dvec3(other))), 20.0) << place;
    }
}

TEST_F(FirstViews, ATallSceneFitsThePictureUnlessTheRadiusIsTooSmall) {
    std::vector<std::string> storeys;
    for (int z = 8; z < 320; z += 16) storeys.push_back("0 0 " + std::to_string(z));
    writeCubes(16, storeys);
    const Viewpoint whole = opening(options("a.vox"));
    EXPECT_TRUE(hasInView(whole, {0, 0, 0}, 500, 35));
    EXPECT_TRUE(hasInView(whole, {0, 319, 0}, 500, 35));
    const Viewpoint close = opening(options("a.vox"), {1});
    EXPECT_TRUE(hasInView(close, {0, static_cast<int>(close.lookAt.y), 0}, 40));

    // Seen whole, this one would be a line that can fall between two columns of pixels.
    for (int z = -2040; z < 2048; z += 16) storeys.push_back("0 0 " + std::to_string(z));
    writeCubes(8, storeys);
    const Viewpoint thin = opening(options("a.vox"));
    EXPECT_TRUE(hasInView(thin, {0, static_cast<int>(thin.lookAt.y), 0}, 200));
}

TEST(ParallelFor, RunningOutOfMemoryOnAnotherThreadReachesTheCaller) {
    const std::thread::id caller = std::this_thread::get_id();
    // Only the exception can end a loop this long.
    const auto loop = [&] {
        parallelFor(SIZE_MAX / 2, 3, [&](std::size_t) {
            if (std::this_thread::get_id() != caller) throw std::bad_alloc();
        });
    };
    EXPECT_THROW(loop(), std::bad_alloc);
}

TEST_F(RealWorlds, TheBenchmarksKeepTheirFirstViews) {
    struct Case {
        const char* name;
        bool tile;
        glm::dvec3 eye;
    };
    for (const auto& [name, tile, eye] :
         {Case{"natural-1.8.7", false, {144.5, 102.0, 336.5}}, Case{"natural-1.8.7", true, {112.5, 104.0, 336.5}},
          Case{"natural-1.18.1", false, {-31.5, 119.0, -31.5}}, Case{"natural-1.18.1", true, {-31.5, 119.0, -31.5}}}) {
        const WorldOptions opened{.path = folder / name, .tile = tile};
        const World world(opened);
        EXPECT_EQ(world.viewpoint().eye, eye) << name;
        EXPECT_EQ(openingView(world, opened, {8, 80.0}).eye, eye) << name;
    }
}

}  // namespace
}  // namespace viewer
