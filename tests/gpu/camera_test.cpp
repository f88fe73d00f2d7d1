// No camera loses a pixel. Scene::exact() and Scene::settle() compare each frame with the unculled one.
#include "support/fixtures.hpp"

#include <cmath>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(Cameras);

const Pose kOverHills{{-20.3, 14.6, -11.2}, 25, -20};

// Less than dropping back faces alone would leave.
constexpr double kSurfaceShare = 0.4;

TEST_P(Cameras, FarFromTheOriginThePixelsAreTheSame) {
    World world = smallHills();
    world.fill({4, 0, -3}, {4, 14, 0}, kDirt);
    std::vector<float> atOrigin;
    constexpr int kPower = 1 << 24;
    for (const glm::ivec3 shift :
         {glm::ivec3(0), glm::ivec3(kPower, 0, -kPower), glm::ivec3(-kPower, 0, kPower),
          glm::ivec3(30'000'000, 500'000, -30'000'000), glm::ivec3(-30'000'000, -500'000, 30'000'000)}) {
        SCOPED_TRACE(shift.x);
        Scene& scene = emptyScene();
        scene.load(world, shift);
        View view = scene.createView();
        // 0.3 from the wall, to as many bits as a double keeps at every shift.
        const glm::dvec3 eye(4 - std::round(0.3 * 0x1p20) * 0x1p-20, 12.5, 0.875);
        const Frame frame = scene.settle(view, {makeCamera({glm::dvec3(shift) + eye, 20, -25})});
        if (atOrigin.empty()) atOrigin = frame.image.depth;
        EXPECT_TRUE(frame.image.depth == atOrigin);
        EXPECT_GT(frame.quadsVisible(), 20U);
        EXPECT_TRUE(drewAtMost(frame, kSurfaceShare));
    }
}

TEST_P(Cameras, NothingIsLostAtTheScreensEdges) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    for (const double fov : {1, 70, 170}) {
        for (const Viewport viewport : {Viewport{0, 0, 128, 36}, Viewport{0, 0, 36, 128}}) {
            for (const double pitch : {-90, -25, 90}) {
                SCOPED_TRACE(testing::Message() << "fov " << fov << ", width " << viewport.width << ", " << pitch);
                const Camera camera = makeCamera({{-3.3, 13.1, 2.7}, 40, pitch}, {.fovDegrees = fov}, viewport);
                const Frame frame = scene.settle(view, {camera});
                EXPECT_TRUE(pitch > 0 || frame.coveredSamples > 0);
                EXPECT_TRUE(drewAtMost(frame, fov == 170 ? 0.7 : kSurfaceShare));
            }
        }
    }
}

TEST_P(Cameras, ASectionFillsTheScreenWithNoCornerInView) {
    Scene& scene = sceneOf(World().fill({16, 0, 0}, {31, 15, 15}, kStone).rubble({3, 0, 0}));
    View view = scene.createView();
    for (const double x : {15.8, 12.0, 8.0}) {
        const Frame frame = scene.settle(view, {makeCamera({{x, 8, 8}}, {.fovDegrees = 40})});
        EXPECT_EQ(frame.backgroundSamples(), 0U);
        EXPECT_LE(frame.quadsDrawn, 6U);
    }
}

TEST_P(Cameras, WarpedProjection) {
    World world = smallHills();
    // The bobbing carries the eye across the plane of this wall's side, which Camera::origin stays behind.
    world.fill({-14, 0, -16}, {-1, 20, -12}, kDirt);
    Scene& scene = sceneOf(world);
    View view = scene.createView();
    for (int step = 0; step < 24; ++step) {
        SCOPED_TRACE(step);
        const Lens lens{.jitterPixels = {0.5 * std::sin(step * 2.0), 0.5 * std::cos(step * 3.0)},
                        .shear = {0.4 * std::sin(step * 0.7), 0.2 * std::cos(step * 0.4)},
                        .bob = {0.4 * std::sin(step), 0.2 * std::cos(step), 0.1}};
        const double z = step % 2 == 0 ? -11.05 : -10.95;
        const Frame frame = scene.exact(view, {makeCamera({{-17, 12, z}, 0, -15, step * 5.0}, lens)});
        EXPECT_GT(frame.coveredSamples, 0U);
        EXPECT_TRUE(drewAtMost(frame, 0.55));
    }
}

TEST_P(Cameras, IsometricViewFromMidWorldWithANegativeNearPlane) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    for (const double yaw : {45, 135, 225, 315}) {
        const Lens lens{.parallelHalfHeight = 20, .nearPlane = -200, .farPlane = 200};
        const Frame frame = scene.settle(view, {makeCamera({{0, 0, 0}, yaw, -35.264}, lens)});
        EXPECT_GT(frame.coveredSamples, frame.backgroundSamples());
        EXPECT_TRUE(drewAtMost(frame, 0.51));
    }
}

TEST_P(Cameras, AFloorDoesNotHideItself) {
    Scene& scene = sceneOf(World().fill({-48, 0, -48}, {47, 0, 47}, kStone).rubble({0, -2, 0}));
    for (const double halfHeight : {0, 20}) {
        for (const GLenum format : {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F}) {
            View view = scene.createView();
            const Lens lens{.parallelHalfHeight = halfHeight, .nearPlane = 1};
            for (int still = 0; still < 10; ++still) {
                const Frame frame = scene.exact(view, {makeCamera({{0, 30, 0}, 0, -90}, lens), format});
                EXPECT_EQ(frame.backgroundSamples(), 0U);
                if (still >= 2) {
                    EXPECT_LT(frame.quadsDrawn, 100U);
                }
            }
        }
    }
}

TEST_P(Cameras, MirrorWithAnObliqueNearPlane) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    for (const bool reversed : {false, true}) {
        for (int yaw = 0; yaw < 360; yaw += 60) {
            SCOPED_TRACE(yaw);
            const Lens lens{.clip = {reversed, reversed}, .mirrorY = 0.25};
            const Frame frame = scene.settle(view, {makeCamera({{1.5, 9, 2.5}, yaw * 1.0, -25}, lens)});
            EXPECT_GT(frame.quadsDrawn, 0U);
            EXPECT_TRUE(drewAtMost(frame, 0.2));
        }
    }
}

TEST_P(Cameras, EveryDepthConventionAndFormat) {
    World world;
    world.fill({24, -32, -48}, {24, 31, 47}, kStone).fill({24, -3, -20}, {24, 3, -12}, kAir);
    world.rubble({0, 0, 0}, kLeaves).rubble({2, -1, -2}).rubble({3, 0, 1}).rubble({3, -1, 1}, kGlass);
    Scene& scene = sceneOf(world);
    View view = scene.createView({.maxSeenSections = 100});
    for (const GLenum format : {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F}) {
        for (int bits = 0; bits < 16; ++bits) {
            SCOPED_TRACE(testing::Message() << "format " << format << ", convention " << bits);
            const Lens lens{.nearPlane = 0.5,
                            .farPlane = (bits & 8) != 0 ? INFINITY : 300.0,
                            .clip = {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0}};
            scene.exact(view, {makeCamera({{-9, 2, 1}, bits * 22.5, -30}, lens), format});
            scene.exact(view, {makeCamera({{-9, 2, 1}, 0, 9}, lens), format});
            EXPECT_GT(scene.exact(view, {makeCamera({{-9, 2, 1}, 0, 9}, lens), format}).quadsVisible(), 100U);
            // A MeshStore keeps the sections that have faces in a plane through the eye, as these do.
            if (isMeshStore()) scene.settle(view, {makeCamera({{-9, 2.5, 1.5}, 0, 9}, lens), format});
            for (const SeenSection& seen : finishedReport(view).sectionsSeen) EXPECT_NE(sectionPos(seen.key).x, 3);
        }
    }
}

TEST_P(Cameras, EyeOnASectionBorder) {
    World world;
    for (int i = 0; i < 27; ++i) world.rubble({i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}, i == 13 ? kGlass : kStone);
    Scene& scene = sceneOf(world);
    View view = scene.createView();
    for (const double corner : {0, 16}) {
        for (const double nudge : {0.0, 0.0001, -0.0001}) {
            for (int yaw = 0; yaw < 360; yaw += 45) {
                SCOPED_TRACE(testing::Message() << corner + nudge << ", yaw " << yaw);
                const Frame frame = scene.exact(view, {makeCamera({glm::dvec3(corner + nudge), yaw * 1.0})});
                EXPECT_GT(frame.coveredSamples, 0U);
                EXPECT_TRUE(drewAtMost(frame, 0.45));
            }
        }
    }
}

TEST_P(Cameras, EyeInRockOrOutsideTheWorld) {
    Scene& scene = sceneOf(smallHills());
    scene.remove({0, -1, 0});
    View view = scene.createView();
    for (const glm::dvec3 eye : {glm::dvec3(-9.5, -12.5, -7.5), glm::dvec3(10, 1000, 5), glm::dvec3(3, -90, 4),
                                 glm::dvec3(8, -8, 8), glm::dvec3(-300, 5, 0)}) {
        SCOPED_TRACE(eye.y);
        const Lens lens{.fovDegrees = std::abs(eye.x) + eye.y > 200 ? 5.0 : 70.0};
        const Frame frame = scene.settle(view, {makeCamera(lookAt(eye, {0, -24, 0}), lens)});
        EXPECT_GT(frame.coveredSamples, 0U);
        EXPECT_TRUE(drewAtMost(frame, 0.75));
    }
}

TEST_P(Cameras, RangeIsMeasuredFromTheEye) {
    Scene& scene = sceneOf(World().fill({17, 0, 0}, {17, 15, 15}, kStone).rubble({-1, 0, 0}));
    View view = scene.createView({.range = 5});
    EXPECT_EQ(scene.settle(view, {makeCamera({{15.9, 8, 8}})}).backgroundSamples(), 0U);
    // The eye that counts is the matrix's, here 15.9 ahead of the camera's origin.
    EXPECT_EQ(scene.settle(view, {makeCamera({{0, 8, 8}}, {.bob = {0, 0, 15.9}})}).backgroundSamples(), 0U);
    EXPECT_EQ(scene.renderCulled(view, {makeCamera({{15.9, 8, 8}, 180})}).quadsDrawn, 0U);
}

TEST_P(Cameras, RangeIsASphereACylinderOrASquareAboutAnyAxis) {
    // A block at each of these, of which a range of 100 reaches the first, a cylinder two and a square three.
    // By distance along the up axis and along the other two.
    const std::array<glm::ivec3, 5> places{
        {{-40, 50, -50}, {-200, -50, 50}, {300, 92, -92}, {0, 125, 0}, {30, 0, -125}}};
    const glm::ivec3 eye(1000, -200, 72);
    for (int up = 0; up < 3; ++up) {
        for (std::size_t place = 0; place < places.size(); ++place) {
            glm::ivec3 block = eye;
            for (int axis = 0; axis < 3; ++axis) block[(up + axis) % 3] += places[place][axis];
            Scene& scene = sceneOf(World().set(block, kStone).set(block + glm::ivec3(0, 0, 1), kGlass));
            const Shot shot{makeCamera(lookAt(eye, glm::dvec3(block) + 0.5), {.fovDegrees = 1}, {0, 0, 16, 16})};
            View view = scene.createView();
            for (const auto& [shape, reached] :
                 {std::pair(RangeShape::Square, 3U), {RangeShape::Cylinder, 2U}, {RangeShape::Sphere, 1U}}) {
                SCOPED_TRACE(testing::Message() << "up " << up << ", place " << place << ", shape " << int(shape));
                view.setSettings(
                    {.range = 100, .rangeShape = shape, .upAxis = std::array{UpAxis::X, UpAxis::Y, UpAxis::Z}[up]});
                if (place < reached) {
                    EXPECT_GT(scene.exact(view, shot).coveredSamples, 0U);
                } else {
                    EXPECT_EQ(scene.renderCulled(view, shot).quadsDrawn, 0U);
                }
            }
        }
    }
    View view = emptyScene().createView();
    EXPECT_ERROR(InvalidArgument, view.setSettings({.upAxis = UpAxis{3}}));
    EXPECT_ERROR(InvalidArgument, view.setSettings({.upAxis = UpAxis{-1}}));
    EXPECT_ERROR(InvalidArgument, view.setSettings({.rangeShape = RangeShape{3}}));
}

TEST_P(Cameras, SwayingVerticesLeaveTheirCell) {
    Scene& scene = emptyScene({.padding = 0.5F});
    World world;
    for (int i = 0; i < 128; ++i) world.set({20 + i % 8, i / 8, 15 * (i % 2)}, kStone);
    scene.load(world.rubble({-3, 0, 0}));
    View view = scene.createView();
    std::size_t coveredFromOutside = 0;
    for (int step = 0; step < 12; ++step) {
        // The view's edge sweeps up to the section's side, so that at first only swayed vertices are inside.
        const double gap = 0.35 - 0.04 * step;
        const Camera camera = makeCamera({{0, 8, 16 + 12 + gap}}, {.parallelHalfHeight = 8});
        const Frame frame = scene.exact(view, {.camera = camera, .sway = 0.5F});
        if (gap > 0) coveredFromOutside += frame.coveredSamples;
        EXPECT_LE(frame.quadsDrawn, frame.quadsUnculled - kRubbleQuads);
    }
    EXPECT_GT(coveredFromOutside, 0U);
}

TEST_P(Cameras, FacesSeenEdgeOn) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    Random random(7);
    std::size_t drawn = 0;
    std::size_t resident = 0;
    for (const double gap : {0.0, 1e-5, -1e-5, 1e-4, -1e-3, 0.01, -0.1}) {
        for (int axis = 0; axis < 3; ++axis) {
            glm::dvec3 eye = random.point({-20, 2, -20}, {20, 9, 20});
            eye[axis] = std::round(eye[axis]) + gap;
            const Pose pose{eye, axis == 0 ? 90.0 : 0.0, axis == 1 ? 0.0 : -20.0, random.pick({0.0, 0.3, 17.0, 45.0})};
            SCOPED_TRACE(testing::Message() << "gap " << gap << ", axis " << axis);
            const Frame frame = scene.settle(view, {makeCamera(pose, {}, {0, 0, 97, 65})});
            drawn += frame.quadsDrawn;
            resident += frame.quadsUnculled;
        }
    }
    EXPECT_LT(drawn, resident / 4);
}

TEST_P(Cameras, DegenerateMatrixIsRefusedAndChangesNothing) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView();
    const Shot shot{makeCamera(kOverHills)};
    const Frame before = scene.settle(view, shot);
    const auto refusal = [&](const std::function<void(Camera&)>& spoil) {
        Camera camera = shot.camera;
        spoil(camera);
        return errorOf([&] { view.setCamera(camera); });
    };
    EXPECT_EQ(refusal([](Camera& camera) { camera.clipFromOrigin = glm::dmat4(0.0); }), "InvalidCamera");
    EXPECT_EQ(refusal([](Camera& camera) { camera.clipFromOrigin[1] *= 0.0; }), "InvalidCamera");
    EXPECT_EQ(refusal([](Camera& camera) { camera.clipFromOrigin[2].y = NAN; }), "InvalidCamera");
    EXPECT_EQ(refusal([](Camera& camera) { camera.clipFromOrigin[3].z = INFINITY; }), "InvalidCamera");
    EXPECT_EQ(refusal([](Camera& camera) { camera.origin.y = NAN; }), "InvalidCamera");
    EXPECT_EQ(refusal([](Camera& camera) { camera.clip.reversed = true; }), "InvalidCamera");
    EXPECT_EQ(refusal([](Camera& camera) { camera.origin.x = 1e9; }), "CoordinateOutOfRange");
    EXPECT_EQ(refusal([](Camera& camera) { camera.viewport.width = -1; }), "InvalidArgument");

    // Culling with no new camera shows that the old one is still on the GPU.
    scene.cullEarly(view);
    scene.cullLate(view, DepthSource::none());
    EXPECT_GT(finishedReport(view).passes[0].primitives[0], 0U);
    EXPECT_TRUE(scene.exact(view, shot).image.depth == before.image.depth);
}

using HostCameras = GpuTest;

TEST_F(HostCameras, AModelOverhangsItsCell) {
    HostScene& scene = hostScene();
    scene.load(World().rubble({0, 0, -3}));
    scene.setFaces(Pass::Primary, 1, {0, 0, 0}, boxFaces({4, 4, 4}, {8, 8, 36}));
    View view = scene.createView();
    const Frame frame = scene.settle(view, {makeCamera({{-4, 6, 34}}, {.fovDegrees = 30})});
    EXPECT_GT(frame.coveredSamples, 0U);
    EXPECT_LE(frame.quadsDrawn, 6U);
}

TEST_F(HostCameras, GlFaceCullingAgreesAwayFromEdgeOnFaces) {
    HostScene& scene = hostScene();
    World world;
    for (int i = 0; i < 16; ++i) world.rubble({i % 4 - 2, 0, i / 4 - 2});
    scene.load(world);
    View view = scene.createView();
    for (int yaw = 0; yaw < 360; yaw += 30) {
        const Camera camera = makeCamera({{0.5, 9.5, -0.5}, yaw * 1.0, -10});
        const Frame frame = scene.exact(view, {.camera = camera, .glFaceCulling = true});
        EXPECT_GT(frame.coveredSamples, 1000U);
        EXPECT_TRUE(drewAtMost(frame, 0.45));
    }
}

TEST_F(HostCameras, KeepEdgeOnKeepsTheBackFacesThatSnappingTurnsOver) {
    std::vector<Face> tops;
    for (int i = 0; i < 64; ++i) {
        const glm::vec3 low(2 * (i / 8), 15, 2 * (i % 8));
        tops.push_back(boxFaces(low, low + 1.0F)[static_cast<int>(Facing::PosY)]);
    }
    for (const bool keepEdgeOn : {false, true}) {
        HostScene& scene = hostScene({.keepEdgeOn = keepEdgeOn});
        scene.setFaces(Pass::Primary, 0, {16, 0, 0}, tops);
        View view = scene.createView();
        Random random(11);
        std::size_t wrong = 0;
        // Just under the plane of the blocks' tops, which runs through the middle pixel's centre. Nothing is clipped.
        for (int step = 0; step < 150; ++step) {
            const Pose pose{{random.real(-9, 0), 16 - 1e-4, random.real(6, 9)}, 0, 0, random.real(0, 360)};
            const Camera camera = makeCamera(pose, {}, {0, 0, 65, 65});
            wrong += scene.compare(view, {.camera = camera, .glFaceCulling = true}).wrongSamples;
        }
        EXPECT_EQ(wrong == 0, keepEdgeOn) << wrong << " wrong samples";
        // From well below, they go as ever.
        EXPECT_EQ(scene.settle(view, {makeCamera({{0, 5, 7.5}, 0, 20})}).quadsDrawn, 0U);
    }
    EXPECT_ERROR(InvalidArgument, hostScene().culler().passState(Pass::Primary).configure({.keepEdgeOn = true}));
}

}  // namespace
}  // namespace terracull::test
