// History never changes a pixel, so these check what it is for: that little is drawn, and most of that early.
#include "support/fixtures.hpp"

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(History);
using QuadHistory = GpuTest;

TEST_P(History, ATurnDoesNotSeeThroughTheWallThatItBringsIn) {
    World world;
    world.fill({-40, -48, -40}, {39, 47, 39}, kStone).fill({-39, -47, -39}, {38, 46, 38}, kAir);
    for (int along = -4; along < 4; ++along) world.rubble({4, 0, along}).rubble({along, 0, 4}).rubble({-5, 0, along});
    Scene& scene = sceneOf(world);
    View view = scene.createView({.predict = false});
    const auto shotAt = [](int step) { return Shot{makeCamera({{0.3, 8.2, 0.6}, 1.5 * step}, {.fovDegrees = 30})}; };
    scene.settle(view, shotAt(0));
    // The first step of a turn cannot be foreseen.
    for (int step = 1; step < 4; ++step) scene.exact(view, shotAt(step));
    std::size_t drawnLate = 0;
    for (int step = 4; step < 100; ++step) {
        const Frame frame = scene.exact(view, shotAt(step));
        drawnLate += frame.quadsDrawn - frame.quadsDrawnEarly;
    }
    // Some forty sections of wall come in, and any that came late would let rubble through.
    EXPECT_LT(drawnLate, 20U);
}

TEST_P(History, WhatIsOnlyComingIsNeitherDrawnNorReported) {
    Scene& scene = sceneOf(World().set({0, 0, 60}, kStone));
    for (const float padding : {0.0F, 0.25F}) {
        View view = scene.createView({.padding = padding, .maxSeenSections = 10});
        // The view is 90 degrees wide, and the block lies at a yaw of 89 to 90.
        const auto frameAt = [&](double yaw) {
            return scene.exact(view, {makeCamera({{0, 0.5, 0}, yaw}, {.fovDegrees = 90}, {0, 0, 256, 256})});
        };
        frameAt(41.5);
        EXPECT_EQ(frameAt(43.5).quadsDrawn, 0U);
        EXPECT_TRUE(finishedReport(view).sectionsSeen.empty());
        EXPECT_EQ(finishedReport(view).passes[0].sections, (std::array{0U, 0U}));

        const Frame arrived = frameAt(45.5);
        EXPECT_GT(arrived.coveredSamples, 0U);
        EXPECT_EQ(arrived.quadsDrawnEarly, arrived.quadsDrawn);
        EXPECT_EQ(finishedReport(view).sectionsSeen.size(), 1U);
    }
}

TEST_F(QuadHistory, QuadsThatGoOutOfSightAreKeptForAFewFramesOnly) {
    TerrainScene& scene = terrainScene();
    scene.set({}, meshOfQuads(256));
    const Shot shot{makeCamera({{8, 60, 8}, 0, -90}, {.parallelHalfHeight = 8}, {0, 0, 128, 128})};
    View view = scene.createView();
    EXPECT_EQ(scene.settle(view, shot).quadsDrawnEarly, 256U);

    // Bars that hide part of each cluster.
    World bars;
    for (int x = 0; x < 16; x += 4) bars.fill({x, 20, 0}, {x + 2, 20, 15}, kStone);
    scene.load(bars);
    View fresh = scene.createView();
    const std::size_t needed = scene.settle(fresh, shot).quadsDrawn;
    EXPECT_LT(needed, 220U);
    EXPECT_GT(scene.settle(view, shot).quadsDrawn, needed);
    for (int frame = 0; frame < 6; ++frame) scene.exact(view, shot);
    EXPECT_EQ(scene.exact(view, shot).quadsDrawn, needed);
}

TEST_F(QuadHistory, WhatShowsThroughAPinholeIsSeldomDrawnTwice) {
    TerrainScene& scene = terrainScene();
    scene.load(World().fill({15, -16, -16}, {15, 31, 31}, kStone).set({15, 6, 6}, kAir));
    const Shot shot{blockPerPixel({0, 0, 16, 16})};
    View view = scene.createView();
    const std::size_t wall = scene.settle(view, shot).quadsDrawn;

    // The first block fills the hole, and the rest are far behind it.
    constexpr std::size_t kBehind = 8;
    World blocks = World().set({16, 6, 6}, kDirt);
    for (int i = 0; i < static_cast<int>(kBehind); ++i) blocks.set({64 + 16 * i, 6, 6}, kDirt);
    scene.load(blocks);
    EXPECT_EQ(scene.exact(view, shot).quadsDrawn, wall + 1 + kBehind);
    const Frame next = scene.exact(view, shot);
    EXPECT_EQ(next.quadsDrawnEarly, next.quadsDrawn);
    EXPECT_LE(next.quadsDrawn, wall + 1 + kBehind / 2);
}

TEST_F(QuadHistory, SectionsWithNoRoomInTheEarlyPhaseAreDrawnLate) {
    constexpr int kSide = 72;
    const SectionMesh floor = World().fill({0, 0, 0}, {15, 0, 15}, kStone).mesh({});
    const Camera camera = makeCamera({{8 * kSide, 60, 8 * kSide}, 0, -90}, {.parallelHalfHeight = 8 * kSide},
                                     {0, 0, 2 * kSide, 2 * kSide});
    for (const TerrainSetup& setup : {TerrainSetup{}, TerrainSetup{.indirectCount = false}, kPagedWithoutCount}) {
        TerrainScene& scene = terrainScene(setup);
        for (int i = 0; i < kSide * kSide; ++i) scene.set(gridPos(i, kSide), floor);
        View view = scene.createView();
        const Frame frame = scene.settle(view, {camera});
        EXPECT_EQ(frame.quadsDrawn, std::size_t{kSide} * kSide);
        // Small pages each have room for all that they hold.
        EXPECT_EQ(frame.quadsDrawnEarly, setup == kPagedWithoutCount ? frame.quadsDrawn : 4096U);
    }
}

}  // namespace
}  // namespace terracull::test
