// A MeshStore's chunks come, change, hide and go: at once or in batches, and within a budget.
#include "support/fixtures.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace terracull::test {
namespace {

using MeshEdits = GpuTest;
using MeshBatches = GpuTest;
using MeshThreads = GpuTest;

/// `count` upward faces in one pass. Up to 256, each is a pixel of fromAbove().
ChunkFaces tiles(std::size_t count, Pass pass = Pass::Primary) {
    ChunkFaces faces(static_cast<std::size_t>(pass) + 1);
    const SectionMesh mesh = meshOfQuads(count);
    for (const Quad quad : mesh.layer(Layer::Solid).quads) faces.back().push_back(faceOf(quad, {}));
    return faces;
}

glm::ivec3 tileOrigin(int index) {
    return originOf(gridPos(index));
}

/// Chunks `first` and on, with so many faces each.
std::vector<HostChunk> tileChunks(MeshScene& scene, int first, std::initializer_list<std::size_t> counts) {
    std::vector<HostChunk> chunks;
    for (const std::size_t count : counts) {
        chunks.push_back(scene.makeChunk(first, tileOrigin(first), tiles(count)));
        ++first;
    }
    return chunks;
}

void enqueueChunks(MeshStore& store, const std::vector<HostChunk>& chunks) {
    std::vector<MeshChunk> batch;
    batch.reserve(chunks.size());
    for (const HostChunk& chunk : chunks) batch.push_back(chunk.desc());
    store.enqueue(batch);
}

void trackChunks(MeshScene& scene, std::vector<HostChunk>& chunks) {
    for (HostChunk& chunk : chunks) scene.track(std::move(chunk));
}

std::size_t tilesShown(MeshScene& scene, View& view) {
    return scene.exact(view, fromAbove()).coveredSamples;
}

TEST_F(MeshEdits, ReplacingAChunkReplacesAllItsPassesAndSections) {
    MeshScene& scene = meshScene();
    View view = scene.createView();
    ChunkFaces wide = tiles(30, Pass::Sorted);
    wide[0] = boxFaces({0, -4, 16}, {40, -3, 17});
    scene.setFaces(7, {}, wide);
    const Frame before = scene.settle(view, fromAbove());
    EXPECT_EQ(before.coveredSamples, 40U);
    EXPECT_EQ(before.blendedSamples, 30U);

    scene.setFaces(7, tileOrigin(5), tiles(9));
    const Frame after = scene.exact(view, fromAbove());
    EXPECT_EQ(after.coveredSamples, 9U);
    EXPECT_EQ(after.blendedSamples, 0U);
    EXPECT_EQ(scene.store().stats().chunks, 1U);
    EXPECT_EQ(scene.store().stats().sections, 1U);

    EXPECT_TRUE(scene.store().contains(7));
    scene.setFaces(7, {}, {});
    EXPECT_FALSE(scene.store().contains(7));
    EXPECT_FALSE(scene.store().remove(7));
    EXPECT_EQ(scene.exact(view, fromAbove()).quadsDrawn, 0U);
}

TEST_F(MeshEdits, ChunksMayShareASectionAndHaveAnyKey) {
    MeshScene& scene = meshScene(kOldFashioned);
    const std::array<std::uint64_t, 4> keys{0, 1, std::uint64_t{1} << 63, UINT64_MAX};
    for (int i = 0; i < 4; ++i) scene.setFaces(keys[i], {0, 0, 2 * i}, tiles(1 << i));
    View view = scene.createView();
    std::size_t expected = 15;
    for (int i = 0; i < 4; ++i) {
        EXPECT_EQ(tilesShown(scene, view), expected);
        scene.removeChunk(keys[i]);
        expected -= 1 << i;
    }
    EXPECT_EQ(tilesShown(scene, view), 0U);
}

TEST_F(MeshEdits, MemoryComesBackAfterChurn) {
    for (const MeshSetup& setup : {kPlainMeshes, kPagedBytes, kColumnsAlongZ}) {
        SCOPED_TRACE(setup.name);
        MeshScene& scene = meshScene(setup);
        View view = scene.createView();
        Random random(2);
        std::map<int, std::size_t> bytes;
        std::size_t reservedEarly = 0;
        for (int edit = 0; edit < 400; ++edit) {
            const int index = edit < 16 ? edit : random.between(0, 15);
            const Pass pass = random.pick({Pass::Primary, Pass::Primary, Pass::Second, Pass::Sorted});
            HostChunk chunk = scene.makeChunk(index, tileOrigin(index), tiles(random.between(1, 256), pass));
            bytes[index] = chunk.bytes();
            scene.store().set(chunk.desc());
            scene.track(std::move(chunk));
            if (edit % 40 == 0) scene.exact(view, fromAbove());
            if (edit < 100) reservedEarly = std::max(reservedEarly, scene.store().stats().memory.reservedBytes);
        }
        std::size_t meshBytes = 0;
        for (const auto& [index, size] : bytes) meshBytes += size;
        EXPECT_EQ(scene.store().stats().meshBytes, meshBytes);
        EXPECT_LE(scene.store().stats().memory.reservedBytes, 2 * reservedEarly);

        scene.clear();
        const MeshStoreStats stats = scene.store().stats();
        EXPECT_EQ(stats.chunks + stats.sections + stats.gridFaces + stats.otherFaces + stats.meshBytes, 0U);
        EXPECT_EQ(stats.memory.liveBytes, 0U);
        for (const GlName buffer : scene.store().vertexBuffers()) EXPECT_EQ(buffer, 0U);
        EXPECT_EQ(scene.exact(view, fromAbove()).quadsDrawn, 0U);
    }
}

TEST_F(MeshEdits, AHiddenChunkHidesNothingAndStaysHiddenWhenReplaced) {
    MeshScene& scene = meshScene();
    scene.setFaces(1, {0, -16, 0}, tiles(100));
    ChunkFaces lid = tiles(20, Pass::Sorted);
    lid[0] = boxFaces({0, -2, 0}, {32, -1, 16});
    scene.setFaces(2, {}, lid);
    View view = scene.createView();
    EXPECT_EQ(scene.settle(view, fromAbove()).coveredSamples, 512U);
    const std::size_t liveBytes = scene.store().stats().memory.liveBytes;

    scene.setHidden(2, true);
    const Frame hidden = scene.exact(view, fromAbove());
    EXPECT_EQ(hidden.coveredSamples, 100U);
    EXPECT_EQ(hidden.quadsDrawn, 100U);
    EXPECT_TRUE(scene.store().contains(2));
    EXPECT_EQ(scene.store().stats().memory.liveBytes, liveBytes);

    scene.setFaces(2, tileOrigin(2), tiles(7));
    EXPECT_EQ(tilesShown(scene, view), 100U);
    std::vector<HostChunk> queued = tileChunks(scene, 2, {8});
    enqueueChunks(scene.store(), queued);
    scene.store().commit();
    trackChunks(scene, queued);
    EXPECT_EQ(tilesShown(scene, view), 100U);
    scene.setHidden(2, false);
    EXPECT_EQ(tilesShown(scene, view), 108U);

    // Being hidden goes with the chunk.
    EXPECT_TRUE(scene.store().setHidden(2, true));
    scene.removeChunk(2);
    EXPECT_FALSE(scene.store().setHidden(2, true));
    scene.setFaces(2, tileOrigin(2), tiles(7));
    EXPECT_EQ(tilesShown(scene, view), 107U);
}

TEST_F(MeshEdits, FurtherPassesAreDrawnAloneAndHideWhatIsBehind) {
    MeshScene& scene = meshScene(kSignedBytes);
    scene.setFaces(0, {0, -16, 0}, tiles(256));
    scene.setFaces(1, {}, tiles(256, Pass{3}));
    scene.setFaces(2, tileOrigin(2), tiles(50, Pass{4}));
    View view = scene.createView();
    EXPECT_EQ(scene.settle(view, fromAbove()).coveredSamples, 306U);
    const ViewReport& report = finishedReport(view);
    const std::array<std::uint32_t, 5> expected{0, 0, 0, 256, 50};
    for (std::size_t pass = 0; pass < expected.size(); ++pass) {
        EXPECT_EQ(report.passes[pass].primitives[0] + report.passes[pass].primitives[1], expected[pass]) << pass;
    }
}

TEST_F(MeshEdits, SectionsSeenNamesChunks) {
    MeshScene& scene = meshScene(kOldFashioned);
    ChunkFaces twoSections = tiles(5, Pass::Sorted);
    twoSections[0] = boxFaces({1, -3, 1}, {15, -2, 15});
    for (const Face& face : boxFaces({17, -3, 1}, {31, -2, 15})) twoSections[0].push_back(face);
    scene.setFaces(UINT64_MAX, {}, twoSections);
    scene.setFaces(42, tileOrigin(10), tiles(5, Pass::Second));
    scene.setFaces(43, {4, -40, 4}, tiles(2));
    scene.setFaces(44, {900, 0, 0}, tiles(5));
    View view = scene.createView({.maxSeenSections = 16});
    scene.settle(view, fromAbove());
    const auto seen = [&] {
        std::multiset<std::pair<Pass, std::uint64_t>> all;
        for (const SeenSection& section : finishedReport(view).sectionsSeen) all.emplace(section.pass, section.key);
        return all;
    };
    decltype(seen()) expected{
        {Pass::Primary, UINT64_MAX}, {Pass::Primary, UINT64_MAX}, {Pass::Sorted, UINT64_MAX}, {Pass::Second, 42}};
    EXPECT_EQ(seen(), expected);
    scene.renderCulled(view, fromAbove());
    scene.removeChunk(UINT64_MAX);
    expected = {{Pass::Second, 42}};
    EXPECT_EQ(seen(), expected);
}

TEST_F(MeshEdits, OnlyThoseThatChangeSomethingEndTheFrame) {
    MeshScene& scene = meshScene();
    MeshStore& store = scene.store();
    View view = scene.createView();
    view.setCamera(fromAbove().camera);
    std::vector<HostChunk> chunks = tileChunks(scene, 0, {4});
    const auto after = [&](const std::function<void()>& edit) {
        store.cullEarly(view);
        edit();
        return errorOf([&] { store.cullLate(view, DepthSource::none()); });
    };
    EXPECT_EQ(after([&] { store.commit(); }), "no error");
    EXPECT_EQ(after([&] { store.remove(0); }), "no error");
    EXPECT_EQ(after([&] { store.setHidden(0, true); }), "no error");
    EXPECT_EQ(after([&] { enqueueChunks(store, chunks); }), "no error");
    EXPECT_EQ(after([&] { store.commit(); }), "OutOfOrder");
    EXPECT_EQ(after([&] { store.set(chunks[0].desc()); }), "OutOfOrder");
    EXPECT_EQ(after([&] { store.setHidden(0, true); }), "OutOfOrder");
    EXPECT_EQ(after([&] { store.remove(0); }), "OutOfOrder");
}

TEST_F(MeshBatches, AppearWholeAndInOrderWithinTheLimit) {
    MeshScene& scene = meshScene();
    MeshStore& store = scene.store();
    View view = scene.createView();
    std::array batches{tileChunks(scene, 0, {100, 100, 100}), tileChunks(scene, 2, {0, 50}), tileChunks(scene, 3, {10}),
                       tileChunks(scene, 4, {200})};
    for (const auto& batch : batches) enqueueChunks(store, batch);
    EXPECT_EQ(tilesShown(scene, view), 0U);

    const std::size_t faceBytes = batches[0][0].bytes() / 100;
    CommitResult result = store.commit(1);
    EXPECT_EQ(result.sections, 3U);
    EXPECT_GE(result.bytes, 300 * faceBytes);
    EXPECT_EQ(result.batchesLeft, 3U);
    trackChunks(scene, batches[0]);
    EXPECT_EQ(tilesShown(scene, view), 300U);

    result = store.commit(150 * faceBytes);
    EXPECT_EQ(result.sections, 3U);
    EXPECT_LE(result.bytes, 150 * faceBytes);
    EXPECT_EQ(result.batchesLeft, 1U);
    trackChunks(scene, batches[1]);
    trackChunks(scene, batches[2]);
    EXPECT_EQ(tilesShown(scene, view), 210U);

    // What is set now comes before what is queued.
    scene.setFaces(4, tileOrigin(4), tiles(1));
    EXPECT_EQ(store.commit().batchesLeft, 0U);
    trackChunks(scene, batches[3]);
    EXPECT_EQ(tilesShown(scene, view), 410U);
    EXPECT_EQ(store.commit().sections, 0U);
}

TEST_F(MeshBatches, KeepNoPointerToTheHostsMemory) {
    MeshScene& scene = meshScene(kColumnsAlongZ);
    std::vector<HostChunk> chunks = tileChunks(scene, 0, {60});
    scene.track({scene.setup(), 0, {}, tiles(60), chunks[0].word});
    enqueueChunks(scene.store(), chunks);
    std::ranges::fill(chunks[0].parts[0].vertices, std::byte{0});
    std::ranges::fill(chunks[0].parts[0].narrowIndices, 0);
    scene.store().commit();
    View view = scene.createView();
    EXPECT_EQ(tilesShown(scene, view), 60U);
}

TEST_F(MeshBatches, OverTheBudgetChangeNothingAndWaitForRoom) {
    constexpr std::size_t kBudgetBytes = 2 << 20;
    MeshScene& scene = meshScene({.budgetBytes = kBudgetBytes});
    MeshStore& store = scene.store();
    View view = scene.createView();
    int count = 0;
    EXPECT_ERROR(BudgetExceeded, [&] {
        for (; count < 200; ++count) scene.setFaces(count, tileOrigin(count), tiles(1024));
    }());
    EXPECT_FALSE(store.contains(count));
    EXPECT_GT(store.stats().meshBytes, kBudgetBytes * 3 / 4);
    constexpr std::size_t kPatternBytes = std::size_t{1024} * 6 * sizeof(std::uint32_t);
    EXPECT_LE(store.stats().memory.reservedBytes - scene.culler().memory().reservedBytes, kBudgetBytes + kPatternBytes);
    EXPECT_ERROR(BudgetExceeded, scene.setFaces(0, {}, tiles(4096)));
    EXPECT_EQ(tilesShown(scene, view), 4096U);

    std::array batches{tileChunks(scene, 0, {1, 4096}), tileChunks(scene, 2, {2}),
                       tileChunks(scene, 3, {4096, 4096, 4096, 4096, 4096, 4096, 4096}), tileChunks(scene, 3, {3})};
    for (const auto& batch : batches) enqueueChunks(store, batch);
    EXPECT_ERROR(BudgetExceeded, store.commit());
    EXPECT_EQ(tilesShown(scene, view), 4096U);

    for (int key = 4; key < count; ++key) scene.removeChunk(key);
    EXPECT_ERROR(BudgetExceeded, store.commit());
    trackChunks(scene, batches[0]);
    trackChunks(scene, batches[1]);
    EXPECT_EQ(tilesShown(scene, view), 1U + 256 + 2 + 256);
    EXPECT_TRUE(store.discardBatch());
    EXPECT_EQ(store.commit().sections, 1U);
    trackChunks(scene, batches[3]);
    EXPECT_EQ(tilesShown(scene, view), 1U + 256 + 2 + 3);
    EXPECT_FALSE(store.discardBatch());
}

TEST_F(MeshThreads, BatchesFromWorkersAppearWholeWhileFramesAreDrawn) {
    constexpr int kWorkers = 4;
    constexpr int kRounds = 40;
    // Its callback runs on the workers too.
    MeshScene& scene = meshScene(kPackedTriangles);
    // A worker's two chunks always have 100 tiles between them.
    const auto pairOf = [&](int worker, int round) {
        std::vector<HostChunk> pair;
        for (const int index : {2 * worker, 2 * worker + 1}) {
            pair.emplace_back(scene.setup(), index, tileOrigin(index), tiles(index % 2 == 0 ? round : 100 - round),
                              index);
        }
        return pair;
    };
    std::atomic<int> working = kWorkers;
    std::vector<std::jthread> workers;
    workers.reserve(kWorkers);
    for (int worker = 0; worker < kWorkers; ++worker) {
        workers.emplace_back([&, worker] {
            for (int round = 1; round <= kRounds; ++round) enqueueChunks(scene.store(), pairOf(worker, round));
            --working;
        });
    }
    View view = scene.createView();
    std::size_t committed = 0;
    for (bool more = true; more;) {
        more = working > 0;
        const CommitResult result = scene.store().commit(64 << 10);
        more = more || result.batchesLeft > 0;
        committed += result.sections;
        EXPECT_EQ(scene.renderCulled(view, fromAbove()).coveredSamples, 50 * scene.store().stats().chunks);
    }
    EXPECT_EQ(committed, 2U * kWorkers * kRounds);
    for (int worker = 0; worker < kWorkers; ++worker) {
        std::vector<HostChunk> last = pairOf(worker, kRounds);
        trackChunks(scene, last);
    }
    EXPECT_EQ(tilesShown(scene, view), 100U * kWorkers);
}

}  // namespace
}  // namespace terracull::test
