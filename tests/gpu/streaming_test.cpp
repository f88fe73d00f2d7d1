// Sections that keep arriving: churn, budgets, batches from other threads, and the upload ring.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"

#include <terracull/upload_ring.hpp>

#include <algorithm>
#include <atomic>
#include <thread>

namespace terracull::test {
namespace {

using Streaming = GpuTest;
using Threads = GpuTest;
using Ring = GpuTest;

std::vector<SectionMesh> meshesOfRandomSize(Random& random, int mostQuads) {
    std::vector<SectionMesh> meshes(64);
    for (SectionMesh& mesh : meshes) mesh = meshOfQuads(random.between(1, mostQuads));
    return meshes;
}

TEST_F(Streaming, MemoryLevelsOffUnderChurnAndIsGivenBack) {
    TerrainScene scene({.pageBytes = 256 << 10});
    Terrain& terrain = scene.terrain();
    View view = scene.createView();
    Random random(6);
    const std::vector<SectionMesh> meshes = meshesOfRandomSize(random, 600);
    std::size_t earlyBytes = 0;
    for (int i = 0; i < 100'000; ++i) {
        scene.set(gridPos(random.between(0, 499), 20), meshes[random.next() % meshes.size()]);
        if (i % 1000 == 0) scene.renderCulled(view, fromAbove());
        if (i == 10'000) earlyBytes = terrain.stats().memory.reservedBytes;
    }
    const TerrainStats full = terrain.stats();
    EXPECT_LE(full.memory.reservedBytes, earlyBytes * 5 / 4);
    EXPECT_LE(full.memory.reservedBytes, 2 * full.memory.liveBytes);
    EXPECT_GE(full.memory.liveBytes, 8 * full.quads[0]);
    scene.exact(view, fromAbove());

    scene.clear();
    scene.exact(view, fromAbove());
    EXPECT_EQ(terrain.stats().quads[0], 0U);
    EXPECT_EQ(terrain.stats().pages, 0U);
    EXPECT_LT(terrain.stats().memory.reservedBytes, full.memory.reservedBytes / 3);
}

TEST_F(Streaming, RemeshingAfterWarmUpNeitherAllocatesNorWaits) {
    TerrainScene& scene = terrainScene();
    View view = scene.createView();
    Random random(8);
    const std::vector<SectionMesh> meshes = meshesOfRandomSize(random, 300);
    const auto remesh = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            for (int i = 0; i < 200; ++i) scene.set(gridPos(i, 15), meshes[(i + frame) % meshes.size()]);
            scene.renderCulled(view, fromAbove());
        }
    };
    remesh(64);
    {
        const GlSpy steady([](const GlCall& call) { EXPECT_FALSE(allocates(call) || waits(call)) << call.name; });
        remesh(30);
    }
    scene.exact(view, fromAbove());
}

TEST_F(Streaming, PastTheBudgetTheOldMeshStillDraws) {
    constexpr std::size_t kBudget = 128 << 10;
    TerrainScene scene({.budgetBytes = kBudget});
    Terrain& terrain = scene.terrain();
    View view = scene.createView();
    scene.set({}, meshOfQuads(100));
    scene.set({1, 0, 0}, meshOfQuads(100));
    int fillers = 0;
    EXPECT_ERROR(BudgetExceeded, [&] {
        for (; fillers < 100; ++fillers) scene.set({fillers, 0, 9}, meshOfQuads(500));
    }());
    EXPECT_GT(fillers * 500 * 8U, kBudget / 2);
    EXPECT_LE(fillers * 500 * 8U, kBudget);
    EXPECT_ERROR(BudgetExceeded, scene.set({}, meshOfQuads(2048)));
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 200U);

    // The part of a batch that would fit does not appear either.
    terrain.enqueue({{{1, 0, 0}, std::nullopt}, {{2, 0, 0}, meshOfQuads(1)}, {{}, meshOfQuads(2048)}});
    EXPECT_ERROR(BudgetExceeded, terrain.commit());
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 200U);
    while (fillers > 0) scene.remove({--fillers, 0, 9});
    EXPECT_EQ(terrain.commit().sections, 3U);
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 257U);

    // A batch that can never fit need not hold up those behind it.
    terrain.enqueue({{{3, 0, 0}, meshOfQuads(4096)},
                     {{4, 0, 0}, meshOfQuads(4096)},
                     {{5, 0, 0}, meshOfQuads(4096)},
                     {{6, 0, 0}, meshOfQuads(4096)}});
    terrain.enqueue({{{2, 0, 0}, std::nullopt}});
    EXPECT_ERROR(BudgetExceeded, terrain.commit());
    EXPECT_TRUE(terrain.discardBatch());
    EXPECT_EQ(terrain.commit().sections, 1U);
    EXPECT_FALSE(terrain.discardBatch());
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 256U);
}

TEST_F(Streaming, CommitTakesWholeBatchesInOrderUnderItsBudget) {
    TerrainScene& scene = terrainScene();
    Terrain& terrain = scene.terrain();
    View view = scene.createView();
    for (const int x : {0, 1}) scene.track({x, 0, 0});
    for (const std::size_t quads : {64, 32, 48, 16}) {
        terrain.enqueue({{{0, 0, 0}, meshOfQuads(quads)}, {{1, 0, 0}, meshOfQuads(quads)}});
    }
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 0U);
    EXPECT_EQ(terrain.commit(0).batchesLeft, 3U);
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 128U);
    const CommitResult result = terrain.commit(2 * (32 + 48 + 8) * sizeof(Quad));
    EXPECT_EQ(result.sections, 4U);
    EXPECT_EQ(result.bytes, 2 * (32 + 48) * sizeof(Quad));
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 96U);

    EXPECT_ERROR(InvalidArgument, terrain.enqueue({{{}, meshOfQuads(5)}, {{}, std::nullopt}}));
    terrain.enqueue({{{}, std::nullopt}, {{1, 0, 0}, meshOfQuads(7)}});
    EXPECT_EQ(terrain.commit().batchesLeft, 0U);
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 7U);
}

TEST_F(Threads, AnEditAndItsNeighbourAppearInTheSameFrame) {
    constexpr int kWorkers = 4;
    constexpr int kEdits = 40;
    TerrainScene& scene = terrainScene();
    Terrain& terrain = scene.terrain();
    View view = scene.createView();
    std::atomic<int> running = kWorkers;
    std::vector<std::jthread> workers;
    for (int z = 0; z < kWorkers; ++z) {
        for (const int x : {0, 1}) scene.track({x, 0, z});
        // A bar of sixteen blocks slides across a border: a frame with half an edit would show more or fewer.
        workers.emplace_back([&, z] {
            for (int edit = 0; edit < kEdits; ++edit) {
                const World world = World().fill({edit % 16, 0, 16 * z}, {edit % 16 + 15, 0, 16 * z}, kStone);
                terrain.enqueue({{{0, 0, z}, world.mesh({0, 0, z})}, {{1, 0, z}, world.mesh({1, 0, z})}});
            }
            --running;
        });
    }
    std::size_t sections = 0;
    std::size_t covered = 0;
    for (bool more = true; more;) {
        more = running > 0;
        const CommitResult result = terrain.commit(300);
        more = more || result.batchesLeft > 0;
        sections += result.sections;
        covered = scene.exact(view, fromAbove()).coveredSamples;
        EXPECT_EQ(covered % 16, 0U);
    }
    EXPECT_EQ(sections, 2U * kWorkers * kEdits);
    EXPECT_EQ(covered, 16U * kWorkers);
}

TEST_F(Ring, UploadsOfAnySizeArriveWithoutAWait) {
    constexpr int kBufferBytes = 300'000;
    const ObjectLedger ledger;
    LateGpu gpu;
    std::vector<std::byte> expected(kBufferBytes);
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, kBufferBytes, expected.data(), 0);
    {
        UploadRing ring(spiedLoader(), 64 << 10);
        const GlRecorder recorder;
        Random random(10);
        for (int i = 0; i < 400; ++i) {
            const int size = i % 100 == 50 ? 200'000 : random.between(0, 3000);
            const std::span bytes = std::span(expected).subspan(random.between(0, kBufferBytes - size), size);
            std::ranges::fill(bytes, static_cast<std::byte>(i));
            if (size > 0) bytes.back() = std::byte{0xFF};
            ring.upload(buffer, bytes.data() - expected.data(), bytes);
            if (i % 70 == 69) gpu.catchUp();
        }
        gpu.catchUp();
        EXPECT_GT(gpu.readsChecked(), 150U) << "the ring is not being reused";
        EXPECT_EQ(std::ranges::count_if(recorder.calls(), waits), 0);
        const std::array<std::byte, 2> two{};
        EXPECT_ERROR(RangePastBuffer, ring.upload(buffer, kBufferBytes - 1, two));
        EXPECT_ERROR(RangePastBuffer, ring.upload(buffer, SIZE_MAX, two));
        EXPECT_ERROR(InvalidArgument, ring.upload(987654, 0, two));
    }
    EXPECT_TRUE(readBuffer<std::byte>(buffer, 0, kBufferBytes) == expected);
    EXPECT_TRUE(ledger.live().empty());
    EXPECT_ERROR(UnsupportedContext, UploadRing({}, 1024));
    glDeleteBuffers(1, &buffer);
}

}  // namespace
}  // namespace terracull::test
