// A call that finds no memory on the heap changes nothing, whichever of its allocations it is that fails.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"
#include "support/heap.hpp"
#include "support/looks.hpp"

#include <terracull/terracull.h>

#include <new>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(HostMemory);
using TerrainHostMemory = GpuTest;
using MeshHostMemory = GpuTest;

/// Runs `action` with no allocation allowed, then one, and so on until it succeeds. Returns how often it failed.
long failEachAllocation(const std::function<void()>& action, const std::function<void()>& afterFailure) {
    for (long allowed = 0;; ++allowed) {
        bool threw = false;
        allowAllocations(allowed);
        try {
            action();
        } catch (const std::bad_alloc&) {
            threw = true;
        }
        allowAllocations(-1);
        if (!threw) return allowed;
        afterFailure();
    }
}

SectionMesh meshOfAllLayers(std::size_t count) {
    const auto quadsOf = [&](Layer layer) { return meshOfQuads(count, layer).layer(layer).quads; };
    return SectionMesh({quadsOf(Layer::Solid), quadsOf(Layer::Cutout), quadsOf(Layer::Translucent)});
}

/// All that a host can tell of a Terrain's contents.
auto observe(TerrainScene& scene, View& view) {
    const TerrainStats stats = scene.terrain().stats();
    const Frame frame = scene.exact(view, fromAbove());
    return std::tuple(stats.sections, stats.quads, stats.pages, scene.culler().sections().size(),
                      scene.culler().memory().liveBytes, frame.image.depth, frame.quadsUnculled);
}

TEST_F(TerrainHostMemory, SetCommitAndRemove) {
    for (const TerrainSetup& setup : {TerrainSetup{.pageBytes = 65536}, kWithLevels}) {
        TerrainScene scene(setup);
        Terrain& terrain = scene.terrain();
        View view = scene.createView();
        long failures = 0;
        const auto edit = [&](const std::function<void()>& action) {
            const auto before = observe(scene, view);
            failures += failEachAllocation(action, [&] { EXPECT_TRUE(observe(scene, view) == before); });
        };

        // Enough to fill a group, to grow every table, and to open a second page.
        const SectionMesh small = meshOfAllLayers(3);
        const SectionMesh large = meshOfAllLayers(2000);
        std::vector<SectionUpdate> batch;
        for (int i = 0; i < 34; ++i) {
            const SectionPos pos{i % 4, i / 16, i / 4 % 4};
            edit([&] { terrain.set(pos, i % 16 == 15 ? large : small); });
            batch.push_back({pos, i % 3 == 0 ? std::nullopt : std::optional(meshOfQuads(i))});
        }
        edit([&] { terrain.set({}, large); });
        if (setup.maxLevel > 0) {
            edit([&] { terrain.set({0, 0, 0, 2}, small); });
            batch.push_back({{0, 0, 0, 1}, small});
            batch.push_back({{0, 0, 0, 2}, std::nullopt});
        }
        terrain.enqueue(batch);
        edit([&] { terrain.commit(); });
        EXPECT_EQ(terrain.commit().sections, 0U);
        for (const SectionUpdate& update : batch) {
            EXPECT_EQ(terrain.contains(update.pos), update.mesh.has_value());
            edit([&] { terrain.remove(update.pos); });
        }

        EXPECT_GT(failures, 100);
        EXPECT_EQ(scene.culler().sections().size(), 0U);
        EXPECT_EQ(scene.culler().memory().liveBytes, 0U);
        EXPECT_EQ(terrain.stats().pages, 0U);
        EXPECT_EQ(scene.exact(view, fromAbove()).quadsDrawn, 0U);
    }
}

TEST_F(TerrainHostMemory, ShadesWordsAndShapes) {
    Painter painter({}, "paint = vec4(c.light.xy, terracullWordCount(c), terracullWord(c, 1u));");
    Terrain& terrain = painter.terrain;
    View view = terrain.createView();
    const auto paint = [&] { return painter.paint(view, fromAbove().camera).colour; };
    long failures = 0;
    const auto edit = [&](const std::function<void()>& action) {
        const std::vector<glm::vec4> before = paint();
        failures += failEachAllocation(action, [&] { EXPECT_TRUE(paint() == before); });
        return paint() != before;
    };
    const SectionMesh mesh = meshWithLooks(World().fill({0, 0, 0}, {15, 0, 15}, kStone).set({3, 1, 3}, kGlass), {});
    const std::vector<std::uint32_t> many(20000, 5);
    EXPECT_TRUE(edit([&] { terrain.set({}, mesh); }));
    EXPECT_TRUE(edit([&] { terrain.setWords({}, many); }));
    EXPECT_FALSE(edit([&] { terrain.addShapes(palette().shapes); }));
    EXPECT_EQ(terrain.addShapes({}), palette().shapes.size());
    terrain.enqueue({{.pos = {}, .words = {{1, 2}}}, {.pos = {1, 0, 0}, .mesh = mesh, .words = {{3, 4, 5}}}});
    EXPECT_TRUE(edit([&] { terrain.commit(); }));
    EXPECT_TRUE(edit([&] { terrain.remove({}); }));
    EXPECT_GT(failures, 20);
}

TEST_F(TerrainHostMemory, ThroughTheCApi) {
    TcCullerDesc desc;
    tcCullerDescInit(&desc, sizeof desc);
    desc.loadGl = [](const char* name, void*) { return spiedLoader()(name); };
    const TcQuad quad{packQuad({}).geometry, 0};
    const std::array quads{&quad, &quad, &quad};
    const std::array<std::size_t, 3> counts{1, 1, 1};
    TcTerrain* terrain = nullptr;
    TcCuller* culler = nullptr;
    TcMesh* mesh = nullptr;
    ASSERT_EQ(tcTerrainCreate(&desc, nullptr, &terrain), TC_OK);
    ASSERT_EQ(tcTerrainCuller(terrain, &culler), TC_OK);
    ASSERT_EQ(tcMeshCreate(quads.data(), counts.data(), &mesh), TC_OK);

    const TcSectionPos pos{};
    const auto records = [&] {
        std::uint32_t count = 0;
        tcSectionCount(culler, &count);
        return count;
    };
    const long failures = failEachAllocation(
        [&] {
            if (tcTerrainSet(terrain, &pos, mesh, 0) == TC_ERROR_OUT_OF_HOST_MEMORY) throw std::bad_alloc();
        },
        [&] { EXPECT_EQ(records(), 0U); });
    EXPECT_GT(failures, 5);
    EXPECT_EQ(records(), 3U);
    EXPECT_EQ(tcTerrainRemove(terrain, &pos, nullptr), TC_OK);
    EXPECT_EQ(records(), 0U);
    tcMeshDestroy(mesh);
    tcTerrainDestroy(terrain);
}

TEST_F(MeshHostMemory, SetEnqueueCommitHideAndRemove) {
    for (const MeshSetup& setup : {kPagedBytes, kColumnsAlongZ}) {
        MeshScene scene(setup);
        MeshStore& store = scene.store();
        View view = scene.createView();
        const auto observeStore = [&] {
            const MeshStoreStats stats = store.stats();
            const Frame frame = scene.renderCulled(view, fromAbove());
            return std::tuple(stats.chunks, stats.sections, stats.gridFaces, stats.otherFaces, stats.meshBytes,
                              stats.memory.liveBytes, frame.image.depth, frame.blendedSamples);
        };
        long failures = 0;
        const auto edit = [&](const std::function<void()>& action) {
            const auto before = observeStore();
            failures += failEachAllocation(action, [&] { EXPECT_TRUE(observeStore() == before); });
        };
        const auto chunkOf = [&](int index, int boxes) {
            ChunkFaces faces(3);
            for (int i = 0; i < boxes; ++i) {
                const glm::vec3 low(i % 9 * 2, i / 81, i / 9 % 9 * 2);
                for (const Face& face : boxFaces(low, low + (i % 4 == 3 ? 0.5F : 1.0F))) faces[i % 3].push_back(face);
            }
            return scene.makeChunk(index, originOf(gridPos(index)), faces);
        };

        // The third is more than a page of kPagedBytes holds.
        for (const auto& [index, boxes] : {std::pair(0, 4), {1, 12}, {2, 1200}, {1, 5}}) {
            HostChunk chunk = chunkOf(index, boxes);
            edit([&] { store.set(chunk.desc()); });
            scene.track(std::move(chunk));
        }
        std::array chunks{chunkOf(0, 0), chunkOf(2, 9), chunkOf(3, 4)};
        edit([&] { store.enqueue(std::array{chunks[0].desc(), chunks[1].desc(), chunks[2].desc()}); });
        CommitResult result;
        edit([&] { result = store.commit(); });
        EXPECT_EQ(result.sections, 3U);
        for (HostChunk& chunk : chunks) scene.track(std::move(chunk));
        EXPECT_GT(scene.exact(view, fromAbove()).coveredSamples, 0U);
        edit([&] { store.setHidden(2, true); });
        for (const int index : {1, 2, 3}) edit([&] { store.remove(index); });

        EXPECT_GT(failures, 50);
        EXPECT_EQ(store.stats().memory.liveBytes, 0U);
    }
}

TEST_P(HostMemory, EveryCallOfAnEditAndAFrame) {
    for (const Submission submission : {Submission::Retained, Submission::Immediate}) {
        Scene& scene = emptyScene({.submission = submission});
        long failures = 0;
        scene.aroundCalls = [&](const std::function<void()>& call, bool draws) {
            // What surrounds a draw is the test's own, and allocates.
            if (draws) return call();
            const std::uint32_t before = scene.culler().sections().size();
            failures += failEachAllocation(call, [&] { EXPECT_EQ(scene.culler().sections().size(), before); });
        };
        View view = scene.createView();
        failures += failEachAllocation([&] { view = scene.createView({.maxSeenSections = 4}); }, [] {});
        scene.load(smallHills());
        for (const DepthRoute route : {DepthRoute::Texture, DepthRoute::ArrayLayer, DepthRoute::Renderbuffer}) {
            const Shot shot{.camera = makeCamera({{-20.3, 14.6, -11.2}, 25, -20}), .route = route};
            EXPECT_TRUE(drewAtMost(scene.settle(view, shot), 0.7));
        }
        scene.clear();
        scene.aroundCalls = nullptr;
        EXPECT_GT(failures, 50);
        EXPECT_EQ(scene.culler().memory().liveBytes, 0U);
    }
}

}  // namespace
}  // namespace terracull::test
