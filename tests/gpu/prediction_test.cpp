// A guess never changes a pixel, so these check what it is for: that a frame without history draws little.
#include "support/fixtures.hpp"
#include "support/mesh_setups.hpp"

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(Prediction);
using FacePrediction = GpuTest;

constexpr Viewport kWideViewport{0, 0, 320, 180};

const World& wideHills() {
    static const World world = hills(6);
    return world;
}

struct Counts {
    double guessed;
    double unguessed;
    double still;
};

/// The quads of a frame at `to` that follows frames at `from`.
Counts countsAfter(Scene& scene, const Camera& from, const Camera& to) {
    const auto arrive = [&](View& view) {
        scene.renderCulled(view, {from});
        scene.renderCulled(view, {from});
        return static_cast<double>(scene.exact(view, {to}).quadsDrawn);
    };
    View view = scene.createView();
    View plain = scene.createView({.predict = false});
    Counts counts{arrive(view), arrive(plain), 0};
    EXPECT_GT(finishedReport(view).sectionsGuessed, 0U);
    EXPECT_EQ(finishedReport(plain).sectionsGuessed, 0U);
    for (int frame = 0; frame < 9; ++frame) scene.renderCulled(plain, {to});
    counts.still = static_cast<double>(scene.renderCulled(plain, {to}).quadsDrawn);
    return counts;
}

Camera cameraAt(const Pose& pose, const Lens& lens = {}) {
    return makeCamera(pose, lens, kWideViewport);
}

TEST_P(Prediction, AJumpOrAnAboutFaceDrawsLittleMoreThanAStillCamera) {
    Scene& scene = sceneOf(wideHills());
    const Camera sky = cameraAt({{0, 300, 0}, 0, 80});
    const Camera ground = cameraAt({{-80.3, 14.2, -75.6}, 43, -8});
    const Lens sun{.parallelHalfHeight = 60, .nearPlane = -120, .farPlane = 120};
    const std::array<std::pair<Camera, Camera>, 5> moves{
        {{sky, ground},
         {cameraAt({{-80.3, 14.2, -75.6}, 223, -8}), ground},
         {sky, cameraAt({{-90.3, 90.2, -70.6}, 43, -35})},
         {ground, cameraAt({{-70.3, -15.2, -75.6}, 43, 3})},
         {cameraAt({{900, 0, 0}, 30, -50}, sun), cameraAt({{}, 30, -50}, sun)}}};
    for (const auto& move : moves) {
        SCOPED_TRACE(&move - moves.data());
        const Counts counts = countsAfter(scene, move.first, move.second);
        EXPECT_LT(counts.guessed, 1.5 * counts.still);
        // In the cave, whole sections hide next to nothing.
        if (GetParam() == Meshes::Host && &move == &moves[3]) continue;
        EXPECT_LT(counts.guessed, 0.7 * counts.unguessed);
    }
}

TEST_F(FacePrediction, ARoofHidesWhatIsAboveIt) {
    World world = wideHills();
    world.fill({-96, 24, -96}, {95, 25, 95}, kStone);
    for (int i = 0; i < 36; ++i) world.rubble({i % 6 - 3, 2, i / 6 - 3});
    for (Scene* scene : std::array<Scene*, 2>{&terrainScene(), &meshScene()}) {
        scene->load(world);
        const auto at = [](double yaw) { return cameraAt({{-60.3, 19.2, -55.6}, yaw, 5}); };
        const Counts counts = countsAfter(*scene, at(223), at(43));
        EXPECT_LT(counts.guessed, 2 * counts.still);
        EXPECT_LT(counts.guessed, 0.3 * counts.unguessed);
    }
}

TEST_P(Prediction, GroundAcrossAnyAxisHidesWhatIsBehindIt) {
    for (int side = 0; side < 6; ++side) {
        SCOPED_TRACE(side);
        const int axis = side % 3;
        const int up = side < 3 ? 1 : -1;
        const auto turned = [&](glm::ivec3 v) {
            v.x = up > 0 ? v.x : -1 - v.x;
            return glm::ivec3(v[(3 - axis) % 3], v[(4 - axis) % 3], v[(5 - axis) % 3]);
        };
        World world;
        const auto fill = [&](const glm::ivec3& a, const glm::ivec3& b, BlockId block) {
            world.fill(glm::min(turned(a), turned(b)), glm::max(turned(a), turned(b)), block);
        };
        // A chequered surface over solid rock, with lone holes deep in it.
        fill({-48, -48, -48}, {3, 47, 47}, kStone);
        for (int i = 0; i < 48 * 48; ++i)
            fill({3, i % 48 * 2 - 48, i / 48 * 2 - 48}, {3, i % 48 * 2 - 48, i / 48 * 2 - 48}, kDirt);
        for (int i = 0; i < 12 * 20 * 20; ++i) {
            const glm::ivec3 hole(-44 + i / 400 * 2, i % 20 * 2 - 20, i / 20 % 20 * 2 - 20);
            fill(hole, hole, kAir);
        }
        Scene& scene = sceneOf(world);
        const Camera away = cameraAt({{900, 900, 900}, 45, 30});
        const Counts counts =
            countsAfter(scene, away, cameraAt(lookAt(glm::dvec3(turned({50, 7, 3})) + 0.3, {0.2, 0.1, 0.4})));
        EXPECT_LT(counts.guessed, 1.3 * counts.still);
        EXPECT_LT(counts.guessed, 0.8 * counts.unguessed);
    }
}

TEST_P(Prediction, ASteadyFrameMakesNoGuess) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    const auto guessesAt = [&](const Pose& pose, const Lens& lens = {}) {
        scene.exact(view, {cameraAt(pose, lens)});
        return finishedReport(view).sectionsGuessed != 0;
    };
    EXPECT_TRUE(guessesAt({{0.3, 14.2, 0.6}, 0, -20}));
    for (int step = 1; step < 12; ++step) {
        EXPECT_FALSE(guessesAt({{0.3 + 0.5 * step, 14.2, 0.6}, 0.1 * step * step, -20})) << step;
    }
    const auto inFlight = [](int step) { return Pose{{-400.0 + 12 * step, 90, 0.6}, 0, -10}; };
    EXPECT_TRUE(guessesAt(inFlight(0)));
    EXPECT_TRUE(guessesAt(inFlight(1)));
    for (int step = 2; step < 5; ++step) EXPECT_FALSE(guessesAt(inFlight(step))) << step;
    const Lens sun{.parallelHalfHeight = 30, .nearPlane = -90, .farPlane = 90};
    EXPECT_TRUE(guessesAt({{}, 30, -50}, sun));
    for (int step = 1; step < 4; ++step) EXPECT_FALSE(guessesAt({{4.0 * step, 0, 0}, 30 + 0.01 * step, -50}, sun));
}

TEST_P(Prediction, AWorldThatArrivesAtOnceIsGuessed) {
    Scene& scene = sceneOf(World().set({}, kStone));
    View view = scene.createView();
    const Shot shot{cameraAt({{0.3, 14.2, 0.6}, 0, -20})};
    scene.settle(view, shot);
    scene.load(smallHills());
    scene.exact(view, shot);
    EXPECT_GT(finishedReport(view).sectionsGuessed, 0U);
    EXPECT_EQ(finishedReport(view).facesGuessed > 0, GetParam() != Meshes::Host);
}

TEST_F(FacePrediction, AFlickGuessesOnlyTheStripThatItBringsIn) {
    for (Scene* scene : std::array<Scene*, 2>{&terrainScene(), &meshScene(kColumnsAlongZ)}) {
        scene->load(wideHills());
        const auto at = [](double yaw) { return cameraAt({{0.3, 16.2, 0.6}, yaw, -10}); };
        const Counts counts = countsAfter(*scene, at(0), at(12));
        EXPECT_LT(counts.guessed, 1.3 * counts.still);
        EXPECT_GT(counts.unguessed, 1.3 * counts.still);

        View view = scene->createView();
        scene->exact(view, {at(0)});
        const std::uint32_t forWholeView = finishedReport(view).facesGuessed;
        scene->exact(view, {at(12)});
        EXPECT_LT(finishedReport(view).facesGuessed, forWholeView / 2);
    }
}

}  // namespace
}  // namespace terracull::test
