// MultiDrawBatch over every kind of pass, and what outlives a pass or a frame.
#include "support/fixtures.hpp"

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(Batches);
using TerrainBatches = GpuTest;
using ReleasedPasses = GpuTest;

const Shot kOverSmallHills{makeCamera({{-20.3, 14.6, -11.2}, 25, -20})};

TEST_F(TerrainBatches, DrawWhatTerrainDraws) {
    for (const TerrainSetup& setup : {TerrainSetup{}, kPagedWithoutCount}) {
        TerrainScene& scene = terrainScene(setup);
        scene.load(smallHills());
        for (const std::uint32_t budget : {1U << 16, 100U, 0U}) {
            View view = scene.createView({.quadBudget = budget});
            scene.aroundCalls = nullptr;
            const Frame expected = scene.settle(view, kOverSmallHills);
            ASSERT_GT(expected.blendedSamples, 0U);

            // A frame draws the first two passes early, and then all three late.
            std::uint32_t draws = 0;
            scene.aroundCalls = [&](const std::function<void()>& call, bool isDraw) {
                if (!isDraw) return call();
                const MultiDrawBatch batch = view.batch(Pass{draws < 2 ? draws : draws - 2});
                for (const std::uint32_t part : {0, 1}) batch.draw(draws < 2 ? Phase::Early : Phase::Late, part);
                ++draws;
            };
            const Frame frame = scene.renderCulled(view, kOverSmallHills);
            EXPECT_TRUE(frame.image.depth == expected.image.depth);
            for (std::size_t i = 0; i < frame.image.colour.size(); ++i) {
                ASSERT_EQ(frame.image.colour[i].z, expected.image.colour[i].z) << "the blend of sample " << i;
            }
            EXPECT_ERROR(InvalidArgument, view.batch(Pass::Primary).commands(Phase::Late));
        }
    }
}

TEST_F(TerrainBatches, JoinMoreSpansThanAWorkGroupHasThreadsOrAnInstanceHasQuads) {
    TerrainScene& scene = terrainScene();
    constexpr int kSide = 18;
    std::size_t quads = 0;
    for (const Layer layer : {Layer::Solid, Layer::Translucent}) {
        for (int i = 0; i < kSide * kSide; ++i) {
            const std::size_t count = 1 + i * 37 % 256;
            scene.set({i % kSide, layer == Layer::Solid ? 0 : 1, i / kSide}, meshOfQuads(count, layer));
            quads += layer == Layer::Solid ? count : 0;
        }
    }
    const Camera camera = makeCamera({{8 * kSide, 60, 8 * kSide}, 0, -90}, {.parallelHalfHeight = 8 * kSide},
                                     {0, 0, 16 * kSide, 16 * kSide});
    for (const std::uint32_t budget : {1U, 20'000U}) {
        View view = scene.createView({.quadBudget = budget});
        for (int frame = 0; frame < 2; ++frame) {
            const Frame drawn = scene.exact(view, {camera});
            EXPECT_EQ(drawn.quadsVisible(), quads);
            EXPECT_EQ(drawn.blendedSamples, quads);
        }
    }
}

TEST_P(Batches, TheSortHoldsAtEachNumberOfRounds) {
    Scene& scene = emptyScene();
    View view = scene.createView();
    // Layers of sixteen sections, of which every third differs, so that a wrong order blends differently.
    const Shot shot{makeCamera({{32, 60, 32}, 0, -90}, {.parallelHalfHeight = 32, .farPlane = 20'000}, {0, 0, 16, 16})};
    int sections = 0;
    for (const int total : {1, 2, 128, 129, 16'400}) {
        for (; sections < total; ++sections) {
            const auto data = static_cast<std::uint32_t>(sections % 3);
            scene.set(gridPos(sections),
                      SectionMesh({{{}, {}, {packQuad({.width = 16, .height = 16, .data = data})}}}));
        }
        EXPECT_EQ(scene.exact(view, shot).quadsDrawn, static_cast<std::size_t>(total));
    }
}

// The early phase starts from the last frame's groups, whose places may have passed to other sections since.
TEST_P(Batches, AGroupThatPassesToAnotherPassIsDrawnOnlyThere) {
    Scene& scene = emptyScene();
    View view = scene.createView();
    // These, out of view, keep the opaque passes running.
    scene.set({50, 0, 0}, meshOfQuads(1, Layer::Solid));
    scene.set({51, 0, 0}, meshOfQuads(1, Layer::Cutout));
    for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent, Layer::Solid}) {
        for (int i = 0; i < 16; ++i) scene.set(gridPos(i), meshOfQuads(20, layer));
        EXPECT_EQ(scene.exact(view, fromAbove()).quadsDrawn, 16U * 20);
        const ViewReport& report = finishedReport(view);
        EXPECT_EQ(report.passes[static_cast<int>(layer)].primitives[1], 16U * 20);
        for (int i = 0; i < 16; ++i) scene.remove(gridPos(i));
    }
}

// The oracle itself.
TEST_P(Batches, TheComparisonSeesAFewQuadsDrawnTwice) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    EXPECT_EQ(scene.settle(view, kOverSmallHills).mostDrawsOfOneQuad, 1U);
    int draws = 0;
    scene.aroundCalls = [&](const std::function<void()>& call, bool isDraw) {
        call();
        if (isDraw && ++draws == 2) call();
    };
    const Frame frame = scene.compare(view, kOverSmallHills);
    EXPECT_EQ(frame.wrongSamples, 0U);
    EXPECT_LT(frame.quadsDrawn, frame.quadsUnculled);
    EXPECT_EQ(frame.mostDrawsOfOneQuad, 2U);
    EXPECT_EQ(frame.drawsAllowed, 1U);
}

TEST_F(TerrainBatches, ACommitOfNothingEndsNoFrame) {
    TerrainScene& scene = terrainScene();
    View view = scene.createView();
    view.setCamera(fromAbove().camera);
    scene.cullEarly(view);
    scene.terrain().commit();
    EXPECT_NO_THROW(scene.cullLate(view, DepthSource::none()));
    scene.cullEarly(view);
    scene.terrain().enqueue({});
    scene.terrain().commit();
    EXPECT_ERROR(OutOfOrder, scene.cullLate(view, DepthSource::none()));
}

TEST_F(ReleasedPasses, GiveTheirMemoryBack) {
    TerrainCuller& culler = hostScene().culler();
    View view = culler.createView();
    view.setCamera(fromAbove().camera);
    const Pass pass = culler.passes().add("large", {.sorted = true});
    for (int i = 0; i < 20'000; ++i) {
        culler.sections().set(pass, i, {.origin = originOf(gridPos(i, 50)), .posts = ungroupedPosts(0, 4)});
    }
    const std::size_t shared = culler.memory().reservedBytes;
    const std::size_t own = view.memory().tableBytes;
    culler.passes().release(pass);
    culler.cullEarly(view);
    EXPECT_LT(culler.memory().reservedBytes, shared / 10);
    EXPECT_LT(view.memory().tableBytes, own / 10);
}

TEST_F(ReleasedPasses, AreStaleEvenOnceTheirIndexIsReused) {
    TerrainCuller& culler = hostScene().culler();
    View view = culler.createView();
    const Pass pass = culler.passes().add("brief", {.submission = Submission::Immediate});
    PassState& state = culler.passState(pass);
    const MultiDrawBatch batch = view.batch(pass);
    culler.passes().release(pass);
    ASSERT_EQ(culler.passes().add("heir", {}), pass);
    const SectionHandle section = culler.sections().set(pass, 0, {.posts = ungroupedPosts(0, 4)});

    EXPECT_EQ(state.desc().submission, Submission::Immediate);
    EXPECT_ERROR(StaleHandle, state.configure({}));
    EXPECT_ERROR(StaleHandle, state.setBufferSize(0, {}));
    EXPECT_ERROR(StaleHandle, state.setFacings(section, 0));
    EXPECT_ERROR(StaleHandle, state.beginList());
    EXPECT_ERROR(StaleHandle, state.beginRegion(0));
    EXPECT_ERROR(StaleHandle, state.submit(section));
    EXPECT_ERROR(StaleHandle, batch.draw(Phase::Late));
    EXPECT_ERROR(StaleHandle, batch.commands(Phase::Late));
    EXPECT_ERROR(StaleHandle, batch.largestElementCount());
    EXPECT_EQ(view.batch(pass).largestElementCount(), 6U);
    culler.passes().release(pass);
}

}  // namespace
}  // namespace terracull::test
