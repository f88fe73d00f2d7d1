// The depth pyramid hides only what is hidden.
#include "support/fixtures.hpp"
#include "support/gl_spy.hpp"

#include <algorithm>
#include <cmath>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(Occlusion);
using Pyramid = GpuTest;

constexpr int kPyramidLevels = 8;

/// A wall across the view from the origin along +X, with rubble behind it.
World walledRubble() {
    return World().fill({8, -32, -48}, {8, 31, 47}, kStone).rubble({2, 0, 0}).rubble({2, -1, -1});
}

/// `depth` is the whole texture, `rowLength` wide.
void expectPyramidOf(const View& view, const Camera& camera, const std::vector<float>& depth, int rowLength) {
    const Viewport& viewport = camera.viewport;
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    for (int level = 0; level < kPyramidLevels; ++level) {
        glm::ivec2 size(0);
        glGetTextureLevelParameteriv(view.pyramidTexture(), 0, GL_TEXTURE_WIDTH, &size.x);
        glGetTextureLevelParameteriv(view.pyramidTexture(), 0, GL_TEXTURE_HEIGHT, &size.y);
        const int shift = 2 + level;
        const glm::ivec2 corner =
            level == 0 ? glm::ivec2(0) : glm::ivec2(size.x - (2 * size.x >> level), size.y / 3 * 2);
        ASSERT_GE(size.x >> level << shift, viewport.width);
        ASSERT_GE(size.y / 3 * 2 << 2, viewport.height);
        std::vector<float> texels(static_cast<std::size_t>(size.x) * size.y);
        glGetTextureImage(view.pyramidTexture(), 0, GL_RED, GL_FLOAT, static_cast<GLsizei>(texels.size() * 4),
                          texels.data());

        constexpr float kOutside = 2;
        std::vector<float> least(texels.size(), kOutside);
        for (int y = 0; y < viewport.height; ++y) {
            const float* row = &depth[(viewport.y + y) * rowLength + viewport.x];
            float* out = &least[(corner.y + (y >> shift)) * size.x + corner.x];
            for (int x = 0; x < viewport.width; ++x) {
                const float nearness = camera.clip.reversed ? row[x] : 1 - row[x];
                if (nearness < out[x >> shift]) out[x >> shift] = nearness;
            }
        }
        for (std::size_t i = 0; i < texels.size(); ++i) {
            if (least[i] == kOutside) continue;
            ASSERT_EQ(texels[i], least[i]) << "level " << level << ", texel " << i % size.x << ", " << i / size.x;
        }
    }
}

TEST_F(Pyramid, EachLevelOfAnOddSizeEqualsACpuReduction) {
    HostScene& scene = hostScene();
    scene.load(walledRubble());
    View view = scene.createView();
    Random random(3);
    bool reversed = false;
    for (const Viewport viewport : {Viewport{0, 0, 1, 1}, Viewport{0, 0, 3, 5}, Viewport{0, 0, 127, 65},
                                    Viewport{0, 0, 1366, 768}, Viewport{13, 6, 129, 33}, Viewport{1, 2, 513, 7}}) {
        SCOPED_TRACE(viewport.width);
        const glm::ivec2 size(2 * viewport.x + viewport.width, 2 * viewport.y + viewport.height);
        const Target target({size});
        reversed = !reversed;
        const float farthest = reversed ? 0 : 1;
        // Outside the viewport lies the far plane, which would show in any texel that read it.
        std::vector<float> depth(static_cast<std::size_t>(size.x) * size.y, farthest);
        const auto at = [&](int x, int y) -> float& { return depth[(viewport.y + y) * size.x + viewport.x + x]; };
        for (int y = 0; y < viewport.height; ++y) {
            for (int x = 0; x < viewport.width; ++x) at(x, y) = static_cast<float>(random.real(0.1, 0.9));
        }
        at(viewport.width - 1, viewport.height / 3) = at(viewport.width / 3, viewport.height - 1) = farthest;
        glTextureSubImage2D(target.depthTexture(), 0, 0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_FLOAT, depth.data());

        const Camera camera = makeCamera({}, {.clip = {reversed}}, viewport);
        view.setCamera(camera);
        scene.cullEarly(view);
        scene.cullLate(view, DepthSource::texture(target.depthTexture()));
        expectPyramidOf(view, camera, depth, size.x);
    }
}

TEST_P(Occlusion, AOnePixelHoleInTheLastRowOrColumn) {
    for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(3, 5), glm::ivec2(127, 65), glm::ivec2(33, 129)}) {
        for (const glm::ivec2 hole : {glm::ivec2(size.x - 1, size.y / 2), glm::ivec2(size.x / 2, size.y - 1)}) {
            SCOPED_TRACE(testing::Message() << "hole at " << hole.x << ", " << hole.y);
            World world;
            world.fill({8, -1, -1}, {8, size.y, size.x}, kStone).set({8, hole.y, hole.x}, kAir);
            Scene& scene = sceneOf(world);
            View view = scene.createView();
            const Shot shot{blockPerPixel({0, 0, size.x, size.y})};
            EXPECT_EQ(scene.settle(view, shot).backgroundSamples(), 1U);
            // What arrives now is in no history, so only the pyramid can let it through.
            scene.load(World().set({40, hole.y, hole.x}, kDirt));
            EXPECT_EQ(scene.settle(view, shot).backgroundSamples(), 0U);
        }
    }
}

TEST_P(Occlusion, AHoleLetsThroughOnlyTheSectionBehindIt) {
    // The hole and the rubble's first column of pixels lie in one texel of the pyramid.
    for (const auto& [holeZ, shows] : {std::pair(14, false), {17, true}}) {
        World world = World().fill({8, -16, -16}, {8, 47, 63}, kStone).set({8, 6, holeZ}, kAir).rubble({3, 0, 1});
        Scene& scene = sceneOf(world);
        View view = scene.createView({.quadBudget = 0});
        const Frame frame = scene.settle(view, {blockPerPixel({0, 0, 48, 32}, {2, 0})});
        // A MeshStore keeps a section with faces that are edge-on, as a third of the rubble's are in this view.
        EXPECT_EQ(frame.quadsDrawn > kRubbleQuads / 6, shows || isMeshStore()) << frame.quadsDrawn << " quads";
    }
}

TEST_P(Occlusion, ASectionWiderThanTheTopOfThePyramidShowsThroughOneSlit) {
    // A block is 160 pixels, so the rubble spans five texels of the top level.
    const Camera camera = makeCamera({{0, 8.5, 8}}, {.parallelHalfHeight = 0.025, .farPlane = 200}, {0, 0, 2560, 8});
    for (const int slit : {-1, 0, 7, 15}) {
        Scene& scene = sceneOf(World().fill({8, 0, -1}, {8, 15, 16}, kStone).set({8, 8, slit}, kAir));
        View view = scene.createView();
        scene.settle(view, {camera});
        scene.load(World().fill({40, 8, 0}, {40, 8, 15}, kDirt));
        const Frame frame = scene.exact(view, {camera});
        EXPECT_EQ(frame.backgroundSamples(), 0U);
        EXPECT_EQ(frame.quadsDrawn > frame.quadsDrawnEarly, slit >= 0) << "slit at " << slit;
    }
}

TEST_P(Occlusion, BoxesNearAPowerOfTwoSlidePastAWallsEdge) {
    Scene& scene = sceneOf(World().fill({8, -16, -16}, {8, 63, 47}, kStone).rubble({5, 1, 1}));
    View view = scene.createView();
    const Viewport viewport{0, 0, 80, 48};
    scene.settle(view, {blockPerPixel(viewport)});
    for (const int size : {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33}) {
        for (int quarter = 0; quarter < 8; ++quarter) {
            SCOPED_TRACE(testing::Message() << "size " << size << ", quarter " << quarter);
            // One column of the box shows past the wall. It is set anew each time, so history does not carry it.
            World box;
            box.fill({40, 5, 49 - size}, {40, 4 + size, 48}, kDirt);
            scene.load(box);
            const Frame frame = scene.exact(view, {blockPerPixel(viewport, {quarter * 1.25 - 4.9, quarter * 0.25})});
            // There the rubble's edge-on faces run through the pixels' centres, and a MeshStore leaves those to GL.
            const bool onEdges = isMeshStore() && quarter % 4 == 2;
            EXPECT_LT(frame.quadsDrawn, onEdges ? 100U + kRubbleQuads / 3 : 100U);
            for (const SectionPos& pos : box.sections()) scene.remove(pos);
            scene.renderCulled(view, {blockPerPixel(viewport)});
        }
    }
}

TEST_P(Occlusion, AOneBlockSlitAt200StaysOpen) {
    World world;
    world.fill({200, -48, -64}, {200, 47, 63}, kStone).fill({200, -48, 0}, {200, 47, 0}, kAir).rubble({15, 0, 2});
    Scene& scene = sceneOf(world);
    View view = scene.createView();
    const Shot shot{makeCamera({{0, 0.5, 0.5}}, {.fovDegrees = 20, .nearPlane = 1}, {0, 0, 97, 65})};
    EXPECT_GT(scene.settle(view, shot).backgroundSamples(), 0U);
    scene.load(World().fill({230, -64, 0}, {230, 63, 0}, kDirt));
    const Frame frame = scene.settle(view, shot);
    EXPECT_EQ(frame.backgroundSamples(), 0U);
    EXPECT_LT(frame.quadsDrawn, 200U);
}

TEST_P(Occlusion, LeavesAndGlassHideNothing) {
    for (const BlockId screen : {kLeaves, kGlass}) {
        Scene& scene = sceneOf(World().fill({8, -32, -48}, {8, 31, 47}, screen).rubble({-3, 0, 0}));
        View view = scene.createView();
        const Shot shot{makeCamera({{0.3, 0.2, 0.1}})};
        const Frame bare = scene.settle(view, shot);
        scene.load(World().rubble({2, 0, 0}));
        const Frame frame = scene.settle(view, shot);
        EXPECT_GT(frame.coveredSamples, bare.coveredSamples + 10);
        EXPECT_LE(frame.quadsDrawn, frame.quadsUnculled - kRubbleQuads);
    }
}

TEST_P(Occlusion, VisibilityDoesNotLagBehindTheCamera) {
    Scene& scene = sceneOf(walledRubble().rubble({-2, 0, 0}).rubble({-1, 0, 1}));
    View view = scene.createView();
    const Shot atWall{makeCamera({{0, 4, 4}}, {.fovDegrees = 10})};
    const Shot turned{makeCamera({{0, 4, 4}, 180}, {.fovDegrees = 10})};
    const Shot widened{makeCamera({{0, 4, 4}, 180}, {.fovDegrees = 110})};
    const Shot teleported{makeCamera({{20, 4, 4}})};
    for (const auto& [from, to] : {std::pair(atWall, turned), {atWall, teleported}, {turned, widened}}) {
        EXPECT_LT(scene.settle(view, from).quadsDrawn, kRubbleQuads);
        EXPECT_GT(scene.exact(view, to).quadsVisible(), 3U);
    }
}

TEST_P(Occlusion, VisibilityDoesNotLagBehindEdits) {
    World world = walledRubble();
    Scene& scene = emptyScene();
    scene.update(world);
    View view = scene.createView();
    const Shot shot{makeCamera({{0, 0.5, 0.5}})};
    EXPECT_LT(scene.settle(view, shot).quadsDrawn, 50U);

    // This takes the slot of a section that was hidden.
    scene.remove({2, -1, -1});
    scene.load(World().fill({-12, 0, 0}, {-12, 1, 1}, kDirt));
    const Shot backedOff{makeCamera({{-15, 0.5, 0.5}})};
    EXPECT_LT(scene.settle(view, backedOff).quadsDrawn, 70U);

    scene.update(world.fill({8, -32, -48}, {8, 31, 47}, kAir));
    EXPECT_GT(scene.exact(view, shot).quadsVisible(), 30U);
}

TEST_P(Occlusion, ASlitExposesOneSampleOfAPixel) {
    Scene& scene = sceneOf(World().fill({8, -16, -16}, {8, 271, 271}, kStone).fill({8, 0, 100}, {8, 255, 100}, kAir));
    scene.load(World().rubble({5, 1, 14}));
    // Four blocks to a pixel, so the slit holds one column of the usual four-sample pattern.
    for (const DepthRoute route : {DepthRoute::Texture, DepthRoute::FramebufferOfTextures, DepthRoute::Prepass}) {
        for (int sample = 0; sample < 4; ++sample) {
            SCOPED_TRACE(testing::Message() << "route " << static_cast<int>(route) << ", sample " << sample);
            View view = scene.createView();
            const Lens lens{.parallelHalfHeight = 64, .farPlane = 200};
            const Shot shot{.camera = makeCamera({{0, 64, 128.0 + sample}}, lens, {0, 0, 64, 32, 4}), .route = route};
            EXPECT_EQ(scene.settle(view, shot).backgroundSamples(), 32U);
            scene.load(World().fill({40, 16, 100}, {40, 31, 100}, kDirt));
            const Frame frame = scene.exact(view, shot);
            EXPECT_EQ(frame.backgroundSamples(), 28U);
            EXPECT_LE(frame.quadsDrawn, frame.quadsUnculled - kRubbleQuads);
            scene.remove({2, 1, 6});
        }
    }
}

TEST_P(Occlusion, ResizeAndANewDepthFormat) {
    Scene& scene = sceneOf(walledRubble().fill({8, 1, 1}, {8, 1, 1}, kAir).rubble({2, 0, -2}));
    View view = scene.createView();
    struct Step {
        Viewport viewport;
        GLenum format;
    };
    for (const auto& [viewport, format] :
         {Step{{0, 0, 800, 600}, GL_DEPTH_COMPONENT24}, Step{{0, 0, 0, 0}, GL_DEPTH_COMPONENT24},
          Step{{0, 0, 1921, 1081}, GL_DEPTH_COMPONENT32F}, Step{{0, 0, 96, 64}, GL_DEPTH_COMPONENT32F},
          Step{{0, 0, 96, 64}, GL_DEPTH_COMPONENT16}, Step{{0, 0, 96, 64, 4}, GL_DEPTH24_STENCIL8},
          Step{{0, 0, 96, 64}, GL_DEPTH32F_STENCIL8}}) {
        SCOPED_TRACE(testing::Message() << "width " << viewport.width << ", format " << format);
        const Shot shot{makeCamera({}, {.nearPlane = 1}, viewport), format};
        const Frame frame = viewport.width > 100 ? scene.exact(view, shot) : scene.settle(view, shot);
        EXPECT_EQ(frame.coveredSamples > 0, viewport.width > 0);
        if (viewport.width <= 100) {
            EXPECT_LT(frame.quadsDrawn, viewport.width > 0 ? kRubbleQuads : 1);
        }
    }
}

TEST_P(Occlusion, ADriverThatReadsDepthAsZeroTurnsItOff) {
    std::string warnings;
    const CullerDesc desc = descWarningInto(warnings);
    std::unique_ptr<Scene> scene;
    {
        const GlSpy zeroDepth([](GlCall& call) {
            if (call.name != "glClearTexImage" || call.word(2) != GL_DEPTH_COMPONENT) return;
            glClearTexImage(call.word(0), static_cast<GLint>(call.word(1)), GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
            call.skip = true;
        });
        scene = newScene(desc);
    }
    EXPECT_FALSE(scene->culler().driver().occlusion);
    EXPECT_NE(warnings.find("depth"), std::string::npos) << warnings;
    EXPECT_TRUE(emptyScene().culler().driver().occlusion);

    scene->load(walledRubble().rubble({-3, 0, 0}));
    View view = scene->createView();
    const Frame frame = scene->settle(view, {makeCamera({})});
    EXPECT_GT(frame.quadsDrawn, 100U);
    EXPECT_TRUE(drewAtMost(frame, 0.5));
}

TEST_P(Occlusion, DeclaredDepthBiasKeepsWhatItPullsForward) {
    Scene& scene = sceneOf(smallHills());
    View view = scene.createView({.depthBiasSlope = 4});
    for (int yaw = 0; yaw < 360; yaw += 30) {
        const Camera camera = makeCamera({{0.5, 10.5, 0.5}, yaw * 1.0, -10});
        EXPECT_TRUE(drewAtMost(scene.exact(view, {.camera = camera, .polygonOffsetFactor = -4}), 0.5));
    }
}

TEST_P(Occlusion, AStillFrameDrawsEverythingEarly) {
    Scene& scene = sceneOf(walledRubble().rubble({0, 0, 0}));
    View view = scene.createView();
    const Frame frame = scene.settle(view, {makeCamera({{-9, 4, 4}})});
    EXPECT_GT(frame.quadsDrawn, 0U);
    EXPECT_EQ(frame.quadsDrawnEarly, frame.quadsDrawn);
}

// The oracle itself: it has to notice a section that is lost.
TEST_P(Occlusion, TheComparisonSeesADroppedSection) {
    Scene& scene = sceneOf(World().rubble({1, 0, 0}).rubble({1, 0, -1}, kGlass));
    View view = scene.createView();
    for (const auto& [pass, z] : {std::pair(Pass::Primary, 0), {Pass::Sorted, -1}}) {
        const auto drop = [&, pass = pass, pos = SectionPos{1, 0, z}](bool dropped) {
            if (isMeshStore()) {
                meshStoreOf(scene).setHidden(sectionKey(pos), dropped);
            } else {
                scene.culler().passState(pass).setFacings(handleOf(scene, pass, pos), dropped ? 0 : kAllFacings);
            }
        };
        drop(true);
        EXPECT_GT(scene.compare(view, {makeCamera({})}).wrongSamples, 0U);
        drop(false);
        scene.exact(view, {makeCamera({})});
    }
}

}  // namespace
}  // namespace terracull::test
