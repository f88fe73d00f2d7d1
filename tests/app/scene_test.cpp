#include "render/gl_objects.hpp"
#include "scene/headless_scene.hpp"
#include "scene/holes.hpp"

#include <gtest/gtest.h>
#include <glm/common.hpp>

#include <map>
#include <numeric>

namespace viewer {
namespace {

using terracull::SectionPos;

std::size_t quadsOf(const terracull::Terrain& terrain) {
    const terracull::TerrainStats stats = terrain.stats();
    return std::reduce(stats.quads.begin(), stats.quads.end());
}

Options smallScene() {
    return {.threads = 3,
            .radiusChunks = 2,
            .eye = glm::dvec3(8.0, 200.0, 8.0),
            .lookAt = glm::dvec3(9.0, 0.0, 8.0),
            .width = 96,
            .height = 54};
}

TEST(CameraPaths, KeepTheirPaceInAirAndMoveWithTheOffset) {
    const glm::ivec3 offset(30'000'000, 160, -30'000'000);
    const World world;
    const World moved({.offset = offset});
    for (const PathKind kind : {PathKind::Ground, PathKind::Air, PathKind::Cave}) {
        const CameraPath path(world, {.threads = 2, .path = kind});
        const CameraPath movedPath(moved, {.threads = 2, .offset = offset, .radiusChunks = 1, .path = kind});
        for (int frame = 0; frame < 1000; ++frame) {
            SCOPED_TRACE(testing::Message() << "path " << static_cast<int>(kind) << ", frame " << frame);
            const Pose pose = path.at(frame);
            const glm::dvec3 step = path.at(frame + 1).eye - pose.eye;
            const glm::ivec3 block = glm::floor(pose.eye);
            const double height = pose.eye.y - world.surfaceHeight(block.x, block.z).value_or(0);
            ASSERT_EQ(world.blockAt(block), kAir);
            ASSERT_NEAR(glm::degrees(std::acos(glm::dot(path.at(frame + 1).ahead(), pose.ahead()))), 0.5, 1e-6);
            ASSERT_LT(glm::distance(movedPath.at(frame).eye - glm::dvec3(offset), pose.eye), 1e-6);
            ASSERT_DOUBLE_EQ(glm::degrees(pose.pitchRadians), kind == PathKind::Air ? -20.0 : 0.0);
            if (kind == PathKind::Cave) {
                ASSERT_LT(height, -4.0);
                ASSERT_NEAR(glm::length(step), 0.085, 0.016);  // A step around a corner cuts it.
                continue;
            }
            ASSERT_NEAR(std::hypot(step.x, step.z), 0.1, 1e-4);
            ASSERT_GE(height, (kind == PathKind::Air ? 90.0 : 1.62) - 1e-9);
            ASSERT_TRUE(kind == PathKind::Air || frame > 244 || height < 6.0) << height;
        }
    }
}

TEST(CameraPaths, PlaySprintsAlongTheGroundPathWithFlicksAndAboutFaces) {
    const World world;
    const CameraPath ground(world, {.threads = 2, .path = PathKind::Ground});
    const CameraPath play(world, {.threads = 2, .path = PathKind::Play});
    for (const int first : {0, 4, 333}) {
        std::map<int, int> framesByDegrees;
        double highestPitch = 0.0;
        for (int frame = first; frame < first + 120; ++frame) {
            const Pose pose = play.at(frame);
            const Pose next = play.at(frame + 1);
            const double turn = std::abs(glm::degrees(next.yawRadians - pose.yawRadians));
            ++framesByDegrees[std::abs(turn - 2.0) < 1.0001 ? 2 : static_cast<int>(std::lround(turn))];
            EXPECT_EQ(pose.eye, ground.at(5 * frame).eye);
            highestPitch = std::max(highestPitch, glm::degrees(pose.pitchRadians));
        }
        EXPECT_EQ(framesByDegrees, (std::map<int, int>{{2, 102}, {12, 16}, {180, 2}}));
        EXPECT_GT(highestPitch, 10.0);
    }
}

TEST(CameraPaths, TeleportJumpsWithinTheLoadedArea) {
    const World world;
    const CameraPath path(world, {.radiusChunks = 3, .path = PathKind::Teleport});
    const Area area = Area::around(path.at(0).eye, 3, world.extent());
    for (int frame = 1; frame < 200; ++frame) {
        const glm::ivec3 block = glm::floor(path.at(frame).eye);
        EXPECT_TRUE(area.holds({block.x >> 4, block.z >> 4}));
        EXPECT_NE(path.at(frame).eye, path.at(frame - 1).eye);
        EXPECT_NE(path.at(frame).yawRadians, path.at(frame - 1).yawRadians);
    }
}

TEST(Framebuffers, OneThatIsIncompleteIsNamedWithItsCause) {
    const HeadlessGl gl(false);
    try {
        (void)makeFramebuffer("bare", {});
        FAIL() << "a framebuffer without a texture was accepted";
    } catch (const GlAllocationError& error) {
        EXPECT_NE(std::string(error.what()).find("'bare': it has no texture"), std::string::npos) << error.what();
    }
}

TEST(Holes, AMissingColumnIsCounted) {
    HeadlessScene headless(smallScene());
    Scene& scene = headless.scene;
    const SectionBox box = scene.load();
    const auto strategy = makeFullStrategy(scene.terrain());
    const auto renderer = scene.makeRenderer();
    const auto count = [&] {
        renderer->render(*strategy, scene.camera(0), {.keepDepth = true});
        return countHoles(scene.camera(0), renderer->readDepth(), {{-2, -2}, {2, 2}}, 0.0);
    };
    EXPECT_GT(count().groundPixels, 100U);
    EXPECT_EQ(count().holePixels, 0U);
    for (int y = box.min.y; y <= box.max.y; ++y) scene.terrain().remove({0, y, 0, 0});
    EXPECT_GT(count().holePixels, 0U);
}

TEST(Detail, LoadsUntilNothingIsWantedAndUnloadsWithDistance) {
    Options options = smallScene();
    options.radiusChunks = 32;
    options.lodPixels = 1.0F;
    HeadlessScene headless(options);
    Scene& scene = headless.scene;
    WorldStream& stream = scene.stream();
    const auto strategy = makeFullStrategy(scene.terrain(), scene.viewSettings());
    const auto renderer = scene.makeRenderer();
    const auto settleAt = [&](double height) {
        const double ground = headless.world.surfaceHeight(8, 8).value_or(0);
        const CameraDesc camera = scene.camera(Pose::lookingAt({8.0, ground + height, 8.0}, {9.0, 0.0, 8.0}));
        for (int frame = 0; frame < 6; ++frame) {
            stream.finish(strategy->view(), makeCamera(camera));
            renderer->render(*strategy, camera, {.shading = Shading::Plain});
            (void)renderer->readColour();
        }
        EXPECT_TRUE(scene.terrain().wanted(strategy->view()).empty());
        return scene.terrain().stats().sections;
    };
    const std::size_t high = settleAt(2000.0);
    EXPECT_GT(settleAt(10.0), high);
    EXPECT_TRUE(scene.terrain().contains({0, (headless.world.surfaceHeight(8, 8).value_or(0) - 1) >> 4, 0, 0}));
    EXPECT_EQ(settleAt(2000.0), high);
}

TEST(Detail, ShadowsFallFromTheLevelsThatThePlayerSees) {
    Options options = smallScene();
    options.lodPixels = 0.1F;
    HeadlessScene headless(options);
    Scene& scene = headless.scene;
    scene.load();
    const auto castersAt = [&](float lodPixels) {
        const auto player = makeFullStrategy(scene.terrain(), {.lodPixels = lodPixels});
        Strategy* widest = nullptr;
        const auto renderer = scene.makeRenderer([&] {
            auto cascade = makeSectionsStrategy(scene.terrain(), {.occlusion = false});
            widest = cascade.get();
            return cascade;
        });
        const double ground = headless.world.surfaceHeight(8, 8).value_or(0);
        const CameraDesc camera = scene.camera(Pose::lookingAt({8.0, ground + 30.0, 8.0}, {9.0, 0.0, 8.0}));
        renderer->render(*player, camera, {.shadows = true, .shadowMapTexels = 64});
        (void)renderer->readColour();
        return widest->quadsSubmitted(terracull::Pass::Primary);
    };
    const std::uint64_t coarse = castersAt(1000.0F);
    EXPECT_GT(coarse, 0U);
    EXPECT_GT(castersAt(0.1F), coarse) << "a cascade that chose for itself would draw the same both times";
}

TEST(ThreadsScene, TheObserverSeesEachSectionOfTheBoxOnce) {
    HeadlessScene headless(smallScene());
    std::mutex mutex;
    std::map<std::array<int, 3>, int> seen;
    std::size_t quads = 0;
    const SectionBox box = headless.scene.load([&](const SectionPos& pos, const auto* cells, const auto& mesh) {
        const BlockId corner = headless.world.blockAt(glm::ivec3(pos.x, pos.y, pos.z) * 16);
        const std::lock_guard lock(mutex);
        EXPECT_EQ(cells ? cells->at(0, 0, 0) : kAir, corner);
        ++seen[{pos.x, pos.y, pos.z}];
        quads += mesh.quadCount();
    });
    EXPECT_EQ(box.min.x, -2);
    EXPECT_EQ(box.max.z, 2);
    EXPECT_EQ(seen.size(), 25U * (box.max.y - box.min.y + 1));
    for (const auto& [pos, times] : seen) EXPECT_EQ(times, 1);
    EXPECT_EQ(quads, quadsOf(headless.scene.terrain()));
}

TEST(ThreadsStream, AFlightWithEditsEndsAsAFreshLoadWould) {
    HeadlessScene headless(smallScene());
    Scene& scene = headless.scene;
    WorldStream& stream = scene.stream();
    terracull::View view = scene.terrain().createView();
    const auto cameraAt = [&](int step) { return makeCamera(scene.camera(Pose{.eye = {step * 2.0, 200.0, 8.0}})); };
    constexpr int kLastStep = 119;
    for (int step = 0; step <= kLastStep; ++step) {
        stream.update(view, cameraAt(step), 1);
        // At a section's corner, in columns that the workers may be meshing at this moment.
        const int x = (step / 8 + 2) * 16;
        ASSERT_TRUE(stream.setBlock({x, 16 + step % 8 * 32, 0}, step % 8 == 0 ? kAir : kStone));
    }
    stream.finish(view, cameraAt(kLastStep));

    const Area wanted = Area::around({kLastStep * 2.0, 0.0, 8.0}, 2, headless.world.extent());
    const Area kept{wanted.min - 1, wanted.max + 1};
    const SectionMaker maker{headless.world};
    std::size_t expected = 0;
    for (int z = -4; z <= 4; ++z) {
        for (int x = -4; x <= 20; ++x) {
            const World::Span span = headless.world.columnSpan(x, z).value_or(World::Span{});
            bool loaded = false;
            for (int y = span.min; y <= span.max; ++y) loaded |= scene.terrain().contains({x, y, z, 0});
            if (wanted.holds({x, z}) || !kept.holds({x, z})) {
                EXPECT_EQ(loaded, wanted.holds({x, z})) << x << ", " << z;
            }
            for (int y = span.min; loaded && y <= span.max; ++y) {
                expected += maker.section({x, y, z, 0}).mesh.value_or(terracull::SectionMesh{}).quadCount();
            }
        }
    }
    EXPECT_EQ(quadsOf(scene.terrain()), expected);
}

TEST(ThreadsStream, AnEditAndItsNeighboursAreOneBatch) {
    HeadlessScene headless(smallScene());
    Scene& scene = headless.scene;
    WorldStream& stream = scene.stream();
    terracull::View view = scene.terrain().createView();
    const terracull::Camera camera = makeCamera(scene.camera(0));
    stream.finish(view, camera);
    const glm::ivec3 block(0, 16, 0);
    for (int i = 0; i < 27; ++i) stream.setBlock(block + glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1, kStone);
    stream.finish(view, camera);

    // Three of the hollow's six walls belong to other sections. The least budget commits a single batch.
    const std::size_t before = quadsOf(scene.terrain());
    stream.setBlock(block, kAir);
    stream.update(view, camera, 1);
    EXPECT_EQ(quadsOf(scene.terrain()), before + 6);
}

TEST(ThreadsStream, AWorkersFailureReachesTheCaller) {
    HeadlessScene headless(smallScene());
    Scene& scene = headless.scene;
    const SectionMaker maker{headless.world, 0, [](const auto&...) { throw std::bad_alloc(); }};
    WorldStream stream(headless.world, scene.terrain(), maker, {.rangeBlocks = 16.0}, 2);
    terracull::View view = scene.terrain().createView();
    EXPECT_THROW(stream.finish(view, makeCamera(scene.camera(0))), std::bad_alloc);
}

TEST(Edits, ABlockCanBePlacedAboveTheWorldButNotWithoutEnd) {
    HeadlessScene headless(smallScene());
    Scene& scene = headless.scene;
    WorldStream& stream = scene.stream();
    const int above = headless.world.extent().max.y + 1;
    EXPECT_TRUE(stream.setBlock({0, above * 16, 0}, kStone));
    EXPECT_FALSE(stream.setBlock({0, 5000, 0}, kStone));
    EXPECT_EQ(headless.world.blockAt({0, 5000, 0}), kAir);
    terracull::View view = scene.terrain().createView();
    stream.finish(view, makeCamera(scene.camera(0)));
    EXPECT_TRUE(scene.terrain().contains({0, above, 0, 0}));
}

TEST(Edits, ABrokenBlockLetsDaylightIn) {
    Options options = smallScene();
    options.radiusChunks = 0;
    options.scenery = Scenery::Swaying;
    HeadlessScene headless(options);
    Scene& scene = headless.scene;
    WorldStream& stream = scene.stream();
    const auto strategy = makeFullStrategy(scene.terrain());
    const auto renderer = scene.makeRenderer();

    // A shaft through several sections, seen from straight above. It is dug from below, so its last block lights it.
    const glm::ivec3 mouth(8, headless.world.surfaceHeight(8, 8).value_or(0), 8);
    const glm::ivec3 floor = mouth - glm::ivec3(0, 40, 0);
    const CameraDesc camera{.eye = glm::dvec3(mouth) + glm::dvec3(0.5, 4.0, 0.5),
                            .direction = {0, -1, 0},
                            .orthoBlocks = 0.5,
                            .width = 1,
                            .height = 1};
    stream.setBlock(floor, kStone);
    for (int y = floor.y + 1; y <= mouth.y; ++y) {
        stream.setBlock({mouth.x, y, mouth.z}, kAir);
        stream.finish(strategy->view(), makeCamera(scene.camera(0)));
    }
    renderer->render(*strategy, camera, {.savedLight = false});
    const int inTheOpen = renderer->readColour()[0];
    renderer->render(*strategy, camera, {.keepDepth = true});
    EXPECT_NEAR(renderer->readDepth()[0], camera.eye.y - (floor.y + 1), 0.01);
    EXPECT_NEAR(renderer->readColour()[0], inTheOpen, 8);
}

}  // namespace
}  // namespace viewer
