// Exhaustion, leaks, late fences, driver limits and scale.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"

#include <algorithm>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(Memory);

TEST_P(Memory, RunningOutAtEachAllocationInTurnLosesNothing) {
    const ObjectLedger ledger;
    ScarceMemory memory;
    std::unique_ptr<Scene> scene;
    CullerDesc quiet = testCullerDesc();
    quiet.log = [](LogLevel, std::string_view) {};
    memory.retry([&] { scene = newScene(quiet); }, [&] { EXPECT_TRUE(ledger.live().empty()); });
    const std::size_t inConstruction = memory.refusals();
    EXPECT_GT(inConstruction, 0U);

    View view = scene->createView();
    Frame before = scene->exact(view, fromAbove());
    const auto drawsAsBefore = [&] { EXPECT_TRUE(scene->exact(view, fromAbove()).image.depth == before.image.depth); };
    for (int i = 0; i < 40; ++i) {
        const SectionMesh mesh = meshOfQuads(i < 37 ? 1 + i : 4096, i % 3 == 2 ? Layer::Translucent : Layer::Solid);
        memory.retry([&] { scene->set(gridPos(i * 7 % 36), mesh); }, drawsAsBefore);
        memory.retry([&] { before = scene->exact(view, fromAbove()); });
    }
    EXPECT_GT(memory.refusals(), inConstruction);

    // Each call of a frame is tried again where it failed.
    scene->aroundCalls = [&](const std::function<void()>& call, bool) { memory.retry(call); };
    for (const DepthRoute route : {DepthRoute::ArrayLayer, DepthRoute::Renderbuffer, DepthRoute::Prepass}) {
        const std::size_t refusals = memory.refusals();
        memory.retry([&] { view = scene->createView({.maxSeenSections = 9}); });
        memory.retry([&] { view.setBoxes(std::array{WorldBox{{0, 0, 0}, {1, 9, 1}}}); });
        EXPECT_TRUE(scene->settle(view, {.camera = fromAbove().camera, .route = route}).image.depth ==
                    before.image.depth);
        EXPECT_GT(memory.refusals(), refusals);
    }
    scene.reset();
    EXPECT_TRUE(ledger.live().empty());
}

using ListedSections = GpuTest;

TEST_F(ListedSections, StayListedWhenTheirReplacementIsRefused) {
    ScarceMemory memory;
    TerrainCuller culler(testCullerDesc());
    PassState& pass = culler.passState(Pass::Primary);
    pass.configure({.submission = Submission::Immediate});
    View view = culler.createView();
    view.setCamera(fromAbove().camera);
    SectionDesc desc{.bounds = {.max = glm::vec3(16)}, .posts = ungroupedPosts(0, 4)};
    pass.beginList();
    pass.submit(culler.sections().set(Pass::Primary, 0, desc));

    // A high buffer needs counters for all those below it.
    desc.buffer = kMaxBuffers - 1;
    memory.retry([&] { culler.sections().set(Pass::Primary, 0, desc); },
                 [&] { EXPECT_NO_THROW(culler.cullEarly(view)); });
    EXPECT_GT(memory.refusals(), 0U);
    EXPECT_ERROR(OutOfOrder, culler.cullEarly(view));
}

TEST_P(Memory, EveryGlObjectIsFreed) {
    const ObjectLedger ledger;
    std::unique_ptr<Scene> scene = newScene();
    scene->load(smallHills());
    const auto viewThatHasDrawn = [&] {
        View view = scene->createView({.maxSeenSections = 9});
        for (const DepthRoute route : {DepthRoute::ArrayLayer, DepthRoute::Renderbuffer, DepthRoute::Prepass}) {
            scene->exact(view, {.camera = fromAbove().camera, .route = route});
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
        scene->exact(view, fromAbove());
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
        EXPECT_TRUE(drewAtMost(scene->settle(view, fromAbove()), 0.5));
        scene->clear();
    }

    const SectionMesh one = meshOfQuads(1);
    int count = 0;
    EXPECT_ERROR(LimitExceeded, [&] {
        for (; count < 100'000; ++count) scene->set(gridPos(count, 100), one);
    }());
    EXPECT_LE(scene->culler().sections().size(), driver.maxSections);
    EXPECT_GT(count, 1000);
    EXPECT_EQ(scene->exact(view, fromAbove()).coveredSamples, 16U);
}

struct FrameCost {
    std::size_t calls = 0;
    std::size_t bytes = 0;
};

FrameCost steadyCost(Scene& scene, View& view) {
    for (int frame = 0; frame < 5; ++frame) scene.renderCulled(view, fromAbove());
    const GlRecorder recorder;
    scene.renderCulled(view, fromAbove());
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
    const HostChunk oneFace(kPlainMeshes, 0, {}, {{boxFaces({0, 0, 0}, {1, 1, 1})[0]}});
    int count = 0;
    // All lie outside the view, so they need no vertices and no reference frame.
    const auto fillTo = [&](int total) {
        for (; count < total; ++count) {
            const SectionPos pos{10 + count % 256, count / 256 % 16, count / 4096};
            if (isTerrain()) {
                terrainOf(*scene).set(pos, one);
            } else if (isMeshStore()) {
                meshStoreOf(*scene).set({sectionKey(pos), oneFace.meshes, originOf(pos)});
            } else {
                culler.sections().set(Pass::Primary, sectionKey(pos),
                                      {originOf(pos), {{}, glm::vec3(1)}, ungroupedPosts(0, 4)});
            }
        }
    };
    const auto bytesPerSection = [&] {
        const MemoryStats memory = isTerrain()     ? terrainOf(*scene).stats().memory
                                   : isMeshStore() ? meshStoreOf(*scene).stats().memory
                                                   : culler.memory();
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
    const Frame frame = scene->renderCulled(view, fromAbove());
    EXPECT_EQ(frame.coveredSamples, 356U);
    EXPECT_EQ(frame.quadsDrawn, 356U);
    const FrameCost large = steadyCost(*scene, view);
    const std::size_t pages = isTerrain()     ? terrainOf(*scene).stats().pages
                              : isMeshStore() ? meshStoreOf(*scene).vertexBuffers().size() - 1
                                              : 1;
    EXPECT_LE(large.calls, small.calls * pages);
    EXPECT_LE(large.bytes, small.bytes * pages);
}

}  // namespace
}  // namespace terracull::test
