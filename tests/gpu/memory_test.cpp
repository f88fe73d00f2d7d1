// Uploads, budgets, exhaustion, leaks and scale.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"

#include <terracull/upload_ring.hpp>

#include <algorithm>
#include <atomic>
#include <thread>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(Memory);
using Streaming = GpuTest;
using Threads = GpuTest;
using Ring = GpuTest;

const Shot kFromAbove{makeCamera({{32, 60, 32}, 0, -90}, {.parallelHalfHeight = 32}, {0, 0, 64, 64})};

SectionPos gridPos(int index, int side = 4) {
    return {index % side, -(index / side / side), index / side % side};
}

std::vector<SectionMesh> meshesOfRandomSize(Random& random, int mostQuads) {
    std::vector<SectionMesh> meshes(64);
    for (SectionMesh& mesh : meshes) mesh = meshOfQuads(random.between(1, mostQuads));
    return meshes;
}

TEST_P(Memory, RunningOutAtEachAllocationInTurnLosesNothing) {
    const ObjectLedger ledger;
    ScarceMemory memory;
    std::unique_ptr<Scene> scene;
    memory.retry([&] { scene = newScene(); }, [&] { EXPECT_TRUE(ledger.live().empty()); });
    const std::size_t inConstruction = memory.refusals();
    EXPECT_GT(inConstruction, 0U);

    View view = scene->createView();
    Frame before = scene->exact(view, kFromAbove);
    const auto drawsAsBefore = [&] { EXPECT_TRUE(scene->exact(view, kFromAbove).image.depth == before.image.depth); };
    for (int i = 0; i < 40; ++i) {
        const SectionMesh mesh = meshOfQuads(i < 37 ? 1 + i : 4096, i % 3 == 2 ? Layer::Translucent : Layer::Solid);
        memory.retry([&] { scene->set(gridPos(i * 7 % 36), mesh); }, drawsAsBefore);
        memory.retry([&] { before = scene->exact(view, kFromAbove); });
    }
    EXPECT_GT(memory.refusals(), inConstruction);

    // Each call of a frame is tried again where it failed.
    scene->aroundCalls = [&](const std::function<void()>& call, bool) { memory.retry(call); };
    for (const DepthRoute route : {DepthRoute::ArrayLayer, DepthRoute::Renderbuffer, DepthRoute::Prepass}) {
        const std::size_t refusals = memory.refusals();
        memory.retry([&] { view = scene->createView({.reportSeenSections = 9}); });
        memory.retry([&] { view.setBoxes(std::array{WorldBox{{0, 0, 0}, {1, 9, 1}}}); });
        EXPECT_TRUE(scene->settle(view, {.camera = kFromAbove.camera, .route = route}).image.depth ==
                    before.image.depth);
        EXPECT_GT(memory.refusals(), refusals);
    }
    scene.reset();
    EXPECT_TRUE(ledger.live().empty());
}

TEST_P(Memory, EveryGlObjectIsFreed) {
    const ObjectLedger ledger;
    std::unique_ptr<Scene> scene = newScene();
    scene->load(smallHills());
    const auto viewThatHasDrawn = [&] {
        View view = scene->createView({.reportSeenSections = 9});
        for (const DepthRoute route : {DepthRoute::ArrayLayer, DepthRoute::Renderbuffer, DepthRoute::Prepass}) {
            scene->exact(view, {.camera = kFromAbove.camera, .route = route});
        }
        return view;
    };
    const auto lasting = [&] {
        return std::ranges::count_if(ledger.live(), [](const auto& object) { return object.first != "Sync"; });
    };
    viewThatHasDrawn();
    const auto withoutViews = lasting();
    viewThatHasDrawn();
    EXPECT_EQ(lasting(), withoutViews);

    const View survivor = viewThatHasDrawn();
    EXPECT_GT(lasting(), withoutViews);
    scene.reset();
    for (const auto& [kind, name] : ledger.live()) ADD_FAILURE() << "leaked: " << kind << ' ' << name;
}

TEST_P(Memory, ASmallRingAndLateFencesOverwriteNothing) {
    LateGpu gpu;
    CullerDesc desc = testCullerDesc();
    desc.stagingBytes = 64 << 10;
    const std::unique_ptr<Scene> scene = newScene(desc);
    View view = scene->createView();
    Random random(4);
    // This one alone is larger than the ring.
    std::vector<Quad> many = meshOfQuads(4096).layer(Layer::Solid).quads;
    scene->set({0, -9, 0}, SectionMesh({many, many, many}));
    for (int frame = 0; frame < 30; ++frame) {
        for (int i = 0; i < 12; ++i) scene->set(gridPos(random.between(0, 15)), meshOfQuads(random.between(1, 400)));
        if (frame == 2) scene->remove({0, -9, 0});
        scene->exact(view, kFromAbove);
        if (frame % 7 == 6) gpu.catchUp();
    }
    gpu.catchUp();
    EXPECT_GT(gpu.readsChecked(), 30U);
}

TEST_P(Memory, AStorageLimitOfOneMebibyteIsKept) {
    constexpr std::size_t kLimit = 1 << 20;
    const GlSpy limit = injectLimit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, kLimit);
    const std::unique_ptr<Scene> scene = newScene();
    const DriverInfo& driver = scene->culler().driver();
    EXPECT_EQ(driver.maxStorageBlockBytes, kLimit);
    const GlSpy enforce([&](const GlCall& call) {
        if (!call.name.starts_with("glDispatch") && !call.name.starts_with("glMultiDraw")) return;
        for (GLuint binding = 0; binding < 8; ++binding) {
            GLint64 buffer = 0;
            GLint64 size = 0;
            glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &buffer);
            glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, binding, &size);
            if (buffer != 0 && size == 0) glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &size);
            ASSERT_LE(static_cast<std::size_t>(size), kLimit) << "binding " << binding;
        }
    });
    View view = scene->createView();
    const SectionMesh full = meshOfQuads(4096);
    for (int i = 0; isTerrain() && i < 40; ++i) scene->set(gridPos(i), full);
    if (isTerrain()) {
        EXPECT_GT(terrainOf(*scene).stats().pages, 1U);
        EXPECT_TRUE(drewAtMost(scene->settle(view, kFromAbove), 0.5));
        scene->clear();
    }

    const SectionMesh one = meshOfQuads(1);
    int count = 0;
    EXPECT_ERROR(LimitExceeded, [&] {
        for (; count < 100'000; ++count) scene->set(gridPos(count, 100), one);
    }());
    EXPECT_LE(scene->culler().sections().size(), driver.maxSections);
    EXPECT_GT(count, 1000);
    EXPECT_EQ(scene->exact(view, kFromAbove).coveredSamples, 16U);
}

struct FrameCost {
    std::size_t calls = 0;
    std::size_t bytes = 0;
};

FrameCost steadyCost(Scene& scene, View& view) {
    for (int frame = 0; frame < 5; ++frame) scene.renderCulled(view, kFromAbove);
    const GlRecorder recorder;
    scene.renderCulled(view, kFromAbove);
    FrameCost cost;
    for (const GlCall& call : recorder.calls()) {
        // How many fences are retired in a frame depends on timing.
        cost.calls += call.name.find("Sync") == std::string_view::npos ? 1 : 0;
        if (call.name == "glCopyNamedBufferSubData") cost.bytes += call.arguments[4];
        if (call.name == "glNamedBufferSubData") cost.bytes += call.arguments[2];
    }
    return cost;
}

TEST_P(Memory, AMillionSectionsCostAFrameNoMoreThanAThousand) {
    const std::unique_ptr<Scene> scene = newScene();
    TerrainCuller& culler = scene->culler();
    const SectionMesh one = meshOfQuads(1);
    int count = 0;
    // All lie outside the view, so they need no vertices and no reference frame.
    const auto fillTo = [&](int total) {
        for (; count < total; ++count) {
            const SectionPos pos{10 + count % 256, count / 256 % 16, count / 4096};
            if (isTerrain()) {
                terrainOf(*scene).set(pos, one);
            } else {
                culler.sections().set(Pass::Primary, sectionKey(pos),
                                      {originOf(pos), {{}, glm::vec3(1)}, ungroupedPosts(0, 4)});
            }
        }
    };
    const auto bytesPerSection = [&] {
        const MemoryStats memory = isTerrain() ? terrainOf(*scene).stats().memory : culler.memory();
        return static_cast<double>(memory.reservedBytes) / count;
    };
    View view = scene->createView();
    scene->set({}, meshOfQuads(256));
    fillTo(1000);
    const FrameCost small = steadyCost(*scene, view);
    fillTo(100'000);
    const double bytesAtATenth = bytesPerSection();
    fillTo(1'000'000);
    EXPECT_LT(bytesPerSection(), 1.5 * bytesAtATenth);

    scene->set({1, 0, 1}, meshOfQuads(100));
    EXPECT_EQ(culler.sections().size(), 1'000'002U);
    const Frame frame = scene->renderCulled(view, kFromAbove);
    EXPECT_EQ(frame.coveredSamples, 356U);
    EXPECT_EQ(frame.quadsDrawn, 356U);
    const FrameCost large = steadyCost(*scene, view);
    const std::size_t pages = isTerrain() ? terrainOf(*scene).stats().pages : 1;
    EXPECT_LE(large.calls, small.calls * pages);
    EXPECT_LE(large.bytes, small.bytes * pages);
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
        if (i % 1000 == 0) scene.renderCulled(view, kFromAbove);
        if (i == 10'000) earlyBytes = terrain.stats().memory.reservedBytes;
    }
    const TerrainStats full = terrain.stats();
    EXPECT_LE(full.memory.reservedBytes, earlyBytes * 5 / 4);
    EXPECT_LE(full.memory.reservedBytes, 2 * full.memory.liveBytes);
    EXPECT_GE(full.memory.liveBytes, 8 * full.quads[0]);
    scene.exact(view, kFromAbove);

    scene.clear();
    scene.exact(view, kFromAbove);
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
            scene.renderCulled(view, kFromAbove);
        }
    };
    remesh(64);
    {
        const GlSpy steady([](const GlCall& call) { EXPECT_FALSE(allocates(call) || waits(call)) << call.name; });
        remesh(30);
    }
    scene.exact(view, kFromAbove);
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
    EXPECT_EQ(scene.exact(view, kFromAbove).coveredSamples, 200U);

    // The part of a batch that would fit does not appear either.
    terrain.enqueue({{{1, 0, 0}, std::nullopt}, {{2, 0, 0}, meshOfQuads(1)}, {{}, meshOfQuads(2048)}});
    EXPECT_ERROR(BudgetExceeded, terrain.commit());
    EXPECT_EQ(scene.exact(view, kFromAbove).coveredSamples, 200U);
    while (fillers > 0) scene.remove({--fillers, 0, 9});
    EXPECT_EQ(terrain.commit().sections, 3U);
    EXPECT_EQ(scene.exact(view, kFromAbove).coveredSamples, 257U);
}

TEST_F(Streaming, CommitTakesWholeBatchesInOrderUnderItsBudget) {
    TerrainScene& scene = terrainScene();
    Terrain& terrain = scene.terrain();
    View view = scene.createView();
    for (const int x : {0, 1}) scene.track({x, 0, 0});
    for (const std::size_t quads : {64, 32, 48, 16}) {
        terrain.enqueue({{{0, 0, 0}, meshOfQuads(quads)}, {{1, 0, 0}, meshOfQuads(quads)}});
    }
    EXPECT_EQ(scene.exact(view, kFromAbove).coveredSamples, 0U);
    EXPECT_EQ(terrain.commit(0).batchesLeft, 3U);
    EXPECT_EQ(scene.exact(view, kFromAbove).coveredSamples, 128U);
    const CommitResult result = terrain.commit(2 * (32 + 48 + 8) * sizeof(Quad));
    EXPECT_EQ(result.sections, 4U);
    EXPECT_EQ(result.bytes, 2 * (32 + 48) * sizeof(Quad));
    EXPECT_EQ(scene.exact(view, kFromAbove).coveredSamples, 96U);

    EXPECT_ERROR(InvalidArgument, terrain.enqueue({{{}, meshOfQuads(5)}, {{}, std::nullopt}}));
    terrain.enqueue({{{}, std::nullopt}, {{1, 0, 0}, meshOfQuads(7)}});
    EXPECT_EQ(terrain.commit().batchesLeft, 0U);
    EXPECT_EQ(scene.exact(view, kFromAbove).coveredSamples, 7U);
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
        covered = scene.exact(view, kFromAbove).coveredSamples;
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
