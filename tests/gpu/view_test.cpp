// Several views of one world, every way of handing over depth, and the answers that a view gives the game.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"

#include <algorithm>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(Views);

const Pose kAboveHills{{-20.3, 14.6, -11.2}, 25, -20};

World roomBeforeAWall() {
    return World().fill({24, -48, -64}, {24, 47, 63}, kStone).rubble({0, 0, 0}).rubble({3, 0, 0}).rubble({-4, 0, 0});
}
const Pose kFacingTheWall{{-12, 8, 8}};
// A MeshStore takes a section for seen if one of its faces can lie in a plane with the eye.
const Pose kFacingTheWallOffTheGrid{{-12, 8.3, 8.4}};

TEST_P(Views, OpposedViewsKeepTheirOwnHistory) {
    Scene& scene = sceneOf(smallHills());
    const std::array<Shot, 2> shots{
        {{makeCamera({{0.5, 12, 0.5}, 0, -25})},
         {.camera = makeCamera({{0.5, 12, 0.5}, 180, -25}, {.clip = {true, true}}, {37, 21, 50, 30}),
          .borderPixels = {9, 13}}}};
    std::array<Frame, 2> solo;
    for (const int i : {0, 1}) {
        View view = scene.createView();
        solo[i] = scene.settle(view, shots[i]);
        EXPECT_TRUE(drewAtMost(solo[i], 0.3));
    }
    std::array views{scene.createView(), scene.createView()};
    int turn = 0;
    for (const int i : {0, 1, 1, 0, 0, 1, 0, 1, 1, 0}) {
        const Frame frame = scene.exact(views[i], shots[i]);
        EXPECT_TRUE(frame.image.depth == solo[i].image.depth);
        if (++turn > 6) {
            EXPECT_EQ(frame.quadsDrawnEarly, solo[i].quadsDrawnEarly);
            EXPECT_EQ(frame.quadsDrawn, solo[i].quadsDrawn);
        }
    }
}

TEST_P(Views, AnotherViewIsCulledBetweenAnyTwoCalls) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    View other = scene.createView();
    other.setCamera(makeCamera({{10, 20, 10}, 200, -40}, {.clip = {true}}, {5, 5, 31, 17}));
    bool busy = false;
    scene.aroundCalls = [&](const std::function<void()>& call, bool) {
        if (!std::exchange(busy, true)) {
            scene.cullEarly(other);
            scene.cullLate(other, DepthSource::none());
            busy = false;
        }
        call();
    };
    EXPECT_TRUE(drewAtMost(scene.settle(view, {makeCamera(kAboveHills)}), 0.4));
}

TEST_P(Views, AShadowCasterBehindThePlayerStays) {
    World world;
    world.fill({-112, -1, -16}, {31, -1, 15}, kStone).rubble({0, 0, 9});
    Scene& scene = sceneOf(world);
    View player = scene.createView();
    View sun = scene.createView();
    const Shot shadowMap{makeCamera({{0, 0, 0}, 0, -5}, {.parallelHalfHeight = 8, .nearPlane = -150, .farPlane = 50})};
    const auto nearnessAtPlayer = [](const Frame& frame) { return 1 - frame.image.depth[32 * 96 + 48]; };
    const float unshadowed = nearnessAtPlayer(scene.settle(sun, shadowMap));
    scene.load(world.fill({-101, 0, -2}, {-100, 30, 2}, kDirt));
    for (int yaw = 0; yaw < 360; yaw += 45) {
        scene.exact(player, {makeCamera({{0, 1.6, 0}, yaw * 1.0})});
        const Frame frame = scene.exact(sun, shadowMap);
        EXPECT_NEAR(nearnessAtPlayer(frame) - unshadowed, 0.5, 0.02) << "yaw " << yaw;
        EXPECT_LT(frame.quadsDrawn, 100U);
    }
}

TEST_P(Views, DepthClampKeepsARoofBeforeTheNearPlane) {
    Scene& scene = sceneOf(World().fill({-32, 90, -32}, {31, 90, 31}, kStone).rubble({9, 0, 0}));
    View view = scene.createView();
    for (const bool clamp : {true, false}) {
        const Lens lens{.parallelHalfHeight = 10, .nearPlane = 0, .farPlane = 60, .clip = {.depthClamp = clamp}};
        const Frame frame = scene.settle(view, {makeCamera({{0, 40, 0}, 0, -90}, lens)});
        EXPECT_EQ(clamp ? frame.backgroundSamples() : frame.quadsDrawn, 0U);
        EXPECT_LT(frame.quadsDrawn, 100U);
    }
}

TEST_P(Views, BackFacesAreKeptOnRequest) {
    Scene& scene = sceneOf(World().rubble({9, 0, 0}));
    scene.set({0, 0, 0}, meshOfQuads(256));
    const Shot fromBelow{makeCamera({{8, -5, 8}, 0, 90}, {.fovDegrees = 40})};
    View view = scene.createView();
    EXPECT_EQ(scene.settle(view, fromBelow).quadsDrawn, 0U);
    view.setSettings({.keepBackFaces = true});
    const Frame frame = scene.settle(view, fromBelow);
    EXPECT_EQ(frame.backgroundSamples(), 0U);
    EXPECT_LE(frame.quadsDrawn, 256U);
}

TEST_P(Views, BypassingTheFrustumKeepsWhatIsBehind) {
    Scene& scene = sceneOf(World().rubble({-3, 0, 0}).rubble({-30, 0, 0}));
    View view = scene.createView({.range = 100});
    EXPECT_EQ(scene.settle(view, {makeCamera({})}).quadsDrawn, 0U);
    view.setSettings({.bypassFrustum = true, .range = 100});
    const Frame frame = scene.settle(view, {makeCamera({})});
    // A MeshStore's whole section runs from its first visible facing to its last.
    EXPECT_EQ(frame.quadsDrawn, isMeshStore() ? kRubbleQuads : kRubbleQuads / 2);
}

TEST_P(Views, EveryDepthSourceHidesWhatTheWallHides) {
    Scene& scene = sceneOf(roomBeforeAWall());
    using enum DepthRoute;
    for (const DepthRoute route : {Texture, ArrayLayer, FramebufferOfTextures, Renderbuffer, Window, Prepass, None}) {
        for (const int samples : {1, 4}) {
            if (samples > 1 && (route == Renderbuffer || route == Window)) continue;
            SCOPED_TRACE(testing::Message() << "route " << static_cast<int>(route) << ", samples " << samples);
            View view = scene.createView({.maxSeenSections = 100});
            const Camera camera = makeCamera(isMeshStore() ? kFacingTheWallOffTheGrid : kFacingTheWall,
                                             {.nearPlane = 1}, {7, 3, 90, 60, samples});
            const Frame frame = scene.settle(view, {camera, GL_DEPTH_COMPONENT24, route});
            const auto& seen = finishedReport(view).sectionsSeen;
            EXPECT_EQ(std::ranges::count(seen, sectionKey({3, 0, 0}), &SeenSection::key), route == None ? 1 : 0);
            EXPECT_GT(frame.quadsDrawn, 50U);
        }
    }
}

TEST_P(Views, WithOcclusionOffTheEarlyPhaseIsEmpty) {
    Scene& scene = sceneOf(roomBeforeAWall());
    View view = scene.createView({.occlusion = false});
    const Frame frame = scene.settle(view, {makeCamera(kFacingTheWall)});
    EXPECT_EQ(frame.quadsDrawnEarly, 0U);
    EXPECT_EQ(view.pyramidTexture(), 0U);
    EXPECT_TRUE(drewAtMost(frame, 0.6));
}

TEST_P(Views, BoxesAreReportedVisibleOrHidden) {
    for (const int shift : {0, 30'000'000}) {
        Scene& scene = emptyScene();
        scene.load(roomBeforeAWall(), {shift, 0, 0});
        const auto boxAt = [&](double x, double y, double size) {
            return WorldBox{{shift + x, y, 8}, {shift + x + size, y + size, 8 + size}};
        };
        // Before the wall, behind it, behind the eye, through the wall, around the eye, and above the view.
        const std::array boxes{boxAt(-4, 8, 1),  boxAt(40, 8, 2),    boxAt(-30, 8, 2),
                               boxAt(22, 25, 4), boxAt(-13, 7.5, 2), boxAt(0, 60, 1)};
        View view = scene.createView();
        view.setBoxes(boxes);
        scene.settle(view, {makeCamera({kFacingTheWall.eye + glm::dvec3(shift, 0, 0.5)})});
        EXPECT_EQ(finishedReport(view).boxesVisible, (std::vector<std::uint8_t>{1, 0, 0, 1, 1, 0}));
        view.setBoxes({});
        scene.exact(view, {makeCamera(kFacingTheWall)});
        EXPECT_TRUE(finishedReport(view).boxesVisible.empty());
    }
}

TEST_P(Views, SeenSectionsAreReportedUpToTheLimit) {
    Scene& scene = sceneOf(roomBeforeAWall().set({-3, 8, 8}, kGlass));
    View view = scene.createView({.maxSeenSections = 100});
    const Shot shot{makeCamera(isMeshStore() ? kFacingTheWallOffTheGrid : kFacingTheWall)};
    const auto timesSeen = [&](Pass pass, const SectionPos& pos) {
        return std::ranges::count_if(finishedReport(view).sectionsSeen, [&](const SeenSection& seen) {
            return seen.pass == pass && seen.key == sectionKey(pos);
        });
    };
    scene.settle(view, shot);
    EXPECT_EQ(timesSeen(Pass::Primary, {0, 0, 0}), 1);
    EXPECT_EQ(timesSeen(Pass::Sorted, {-1, 0, 0}), 1);
    EXPECT_EQ(timesSeen(Pass::Primary, {3, 0, 0}), 0);
    EXPECT_EQ(timesSeen(Pass::Primary, {-4, 0, 0}), 0);

    // The slot of a removed section goes to one that no frame has seen.
    scene.exact(view, shot);
    scene.remove({0, 0, 0});
    scene.load(World().rubble({-9, 0, 0}));
    EXPECT_EQ(timesSeen(Pass::Primary, {0, 0, 0}), 0);
    EXPECT_EQ(timesSeen(Pass::Primary, {-9, 0, 0}), 0);

    view.setSettings({.maxSeenSections = 3});
    scene.exact(view, shot);
    EXPECT_EQ(finishedReport(view).sectionsSeen.size(), 3U);
}

TEST_P(Views, StatisticsEqualWhatGlCounted) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    EXPECT_EQ(view.report().frame, 0U);
    for (const std::uint32_t budget : {1U << 16, 100U, 0U}) {
        view.setSettings({.quadBudget = budget});
        for (int yaw = 0; yaw < 90; yaw += 30) {
            const Frame frame = scene.exact(view, {makeCamera({kAboveHills.eye, yaw * 1.0, -20})});
            std::array<std::size_t, 2> primitives{};
            for (const PassStats& pass : finishedReport(view).passes) {
                for (const int phase : {0, 1}) primitives[phase] += pass.primitives[phase];
            }
            EXPECT_EQ(primitives[0], frame.quadsDrawnEarly) << "budget " << budget;
            EXPECT_EQ(primitives[0] + primitives[1], frame.quadsDrawn) << "budget " << budget;
        }
    }
}

TEST_P(Views, AReportNeverWaitsForALateGpu) {
    Scene& scene = sceneOf(roomBeforeAWall());
    View view = scene.createView({.maxSeenSections = 8});
    const Shot shot{makeCamera(kFacingTheWall)};
    scene.settle(view, shot);
    const std::uint64_t finished = finishedReport(view).frame;
    LateGpu gpu;
    const GlSpy noWait([](const GlCall& call) { EXPECT_FALSE(waits(call) && !call.name.starts_with("glMap")); });
    for (int frame = 0; frame < 10; ++frame) {
        scene.renderCulled(view, shot);
        EXPECT_EQ(view.report().frame, finished);
    }
    gpu.catchUp();
    EXPECT_GT(view.report().frame, finished);
    EXPECT_EQ(view.report().sectionsSeen.size(), 8U);
}

TEST_P(Views, TwoInstancesOnTwoContexts) {
    Scene& first = sceneOf(roomBeforeAWall());
    View firstView = first.createView();
    HeadlessContext* context = openContext();
    {
        const std::unique_ptr<Scene> second = newScene();
        second->load(smallHills());
        View secondView = second->createView();
        for (int frame = 0; frame < 4; ++frame) {
            useSharedContext();
            EXPECT_TRUE(drewAtMost(first.exact(firstView, {makeCamera(kFacingTheWall)}), 0.6));
            headlessMakeCurrent(context);
            EXPECT_TRUE(drewAtMost(second->exact(secondView, {makeCamera(kAboveHills)}), 0.7));
        }
    }
    headlessDestroy(context);
    useSharedContext();
    first.exact(firstView, {makeCamera(kFacingTheWall)});
}

}  // namespace
}  // namespace terracull::test
