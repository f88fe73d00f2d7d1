// A view's memory follows what it needs: its lists, its textures, and what a burst took.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"
#include "support/foreign_drivers.hpp"
#include "support/memory_ledger.hpp"

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(ViewMemoryUse);

class Lists : public SceneTest {
protected:
    static constexpr int kSide = 30;
    static constexpr std::size_t kFaces = std::size_t{kSide} * kSide * 256;

    /// Each face of it is a pixel of wholePlain().
    static Scene& plain() {
        Scene& scene = emptyScene();
        const SectionMesh mesh = meshOfQuads(256);
        for (int i = 0; i < kSide * kSide; ++i) scene.set(gridPos(i, kSide), mesh);
        return scene;
    }

    static Shot wholePlain() {
        return {makeCamera({{8 * kSide, 60, 8 * kSide}, 0, -90}, {.parallelHalfHeight = 8 * kSide},
                           {0, 0, 16 * kSide, 16 * kSide})};
    }

    static Frame afterFrames(Scene& scene, View& view, const Shot& shot, int frames) {
        for (int i = 1; i < frames; ++i) {
            scene.renderCulled(view, shot);
            glFinish();
        }
        return scene.compare(view, shot);
    }
};
INSTANTIATE_TEST_SUITE_P(, Lists, testing::Values(Meshes::Terrain, Meshes::MeshStore),
                         testing::PrintToStringParamName());

TEST_P(Lists, FollowWhatTheViewDraws) {
    Scene& scene = plain();
    View view = scene.createView();
    afterFrames(scene, view, fromAbove(), 3);
    const std::size_t smallBytes = view.memory().listBytes;
    EXPECT_EQ(afterFrames(scene, view, wholePlain(), 1).wrongSamples, 0U);
    const Frame frame = afterFrames(scene, view, wholePlain(), 4);
    EXPECT_EQ(frame.wrongSamples, 0U);
    EXPECT_EQ(frame.quadsDrawn, kFaces);
    EXPECT_GT(view.memory().listBytes, 2 * smallBytes);
    afterFrames(scene, view, fromAbove(), 250);
    EXPECT_LE(view.memory().listBytes, smallBytes);
}

TEST_P(Lists, WithNoMemoryToGrowAreStillExact) {
    Scene& scene = plain();
    View view = scene.createView();
    afterFrames(scene, view,
                {makeCamera({{32, 60, 32}, 0, -90}, {.parallelHalfHeight = 32}, wholePlain().camera.viewport)}, 3);
    const Refusals refusals(
        [](const GlCall& call) { return call.name == "glNamedBufferStorage" && call.arguments[1] > 1 << 20; },
        GL_OUT_OF_MEMORY);
    for (int i = 0; i < 6; ++i) {
        const Frame frame = afterFrames(scene, view, wholePlain(), 1);
        EXPECT_EQ(frame.wrongSamples, 0U);
        EXPECT_EQ(frame.coveredSamples, kFaces);
    }
    EXPECT_GT(refusals.count(), 0U);
}

TEST_P(Lists, FarOverTheBudgetDrawNoMoreThanSectionsAlone) {
    Scene& scene = sceneOf(smallHills());
    const Shot hills{makeCamera({{-20.3, 14.6, -11.2}, 25, -20}, {}, {0, 0, 160, 100})};
    const Shot ground{makeCamera({{-20.3, 14.6, -11.2}, 25, -89}, {.parallelHalfHeight = 1}, {0, 0, 160, 100})};
    View bySection = scene.createView({.quadBudget = 0});
    View view = scene.createView({.quadBudget = 400});
    const std::size_t most = afterFrames(scene, bySection, hills, 6).quadsDrawn;
    afterFrames(scene, view, hills, 5);
    for (int i = 0; i < 20; ++i) EXPECT_LE(scene.exact(view, hills).quadsDrawn, most);

    // Faces are culled again once they fit.
    EXPECT_LT(afterFrames(scene, view, ground, 8).quadsDrawn, afterFrames(scene, bySection, ground, 8).quadsDrawn / 2);
}

TEST_P(Lists, AreTriedAgainByAViewThatTurnedAwayAsTheyOverflowed) {
    Scene& scene = sceneOf(smallHills());
    const Shot ground{makeCamera({{-20.3, 14.6, -11.2}, 25, -89}, {.parallelHalfHeight = 1})};
    View fresh = scene.createView({.quadBudget = 400});
    View view = scene.createView({.quadBudget = 400});
    afterFrames(scene, view, {makeCamera({{-20.3, 14.6, -11.2}, 25, -20})}, 4);
    EXPECT_LE(afterFrames(scene, view, ground, 260).quadsDrawn, 2 * afterFrames(scene, fresh, ground, 9).quadsDrawn);
}

TEST_P(ViewMemoryUse, AViewportThatChangesInEveryFrameAllocatesNothing) {
    Scene& scene = sceneOf(smallHills());
    Random random(2);
    for (const DepthRoute route :
         {DepthRoute::Texture, DepthRoute::ArrayLayer, DepthRoute::Renderbuffer, DepthRoute::Prepass}) {
        View view = scene.createView();
        const auto shotOf = [&](int width, int height, double yaw) {
            return Shot{.camera = makeCamera({{-20.3, 14.6, -11.2}, yaw, -20}, {}, {0, 0, width, height}),
                        .route = route};
        };
        scene.settle(view, shotOf(530, 200, 25));
        const std::size_t largeBytes = view.memory().depthBytes;
        {
            const GlSpy steady([](const GlCall& call) {
                EXPECT_FALSE(allocates(call) && call.name.starts_with("glTexture")) << call.name;
            });
            for (int i = 0; i < 6; ++i)
                scene.exact(view, shotOf(random.between(1, 530), random.between(1, 200), i < 3 ? 25 : 95));
            scene.renderCulled(view, shotOf(64, 48, 25));
            EXPECT_TRUE(drewAtMost(scene.settle(view, shotOf(160, 100, 25)), 0.5));
        }
        MemoryLedger ledger;
        for (int i = 0; i < 6; ++i)
            scene.renderCulled(view, shotOf(random.between(1, 530), random.between(1, 200), 25));
        EXPECT_EQ(ledger.take().allocations, 0U);
        if (route != DepthRoute::Renderbuffer) continue;
        for (int i = 0; i < 245; ++i) scene.renderCulled(view, shotOf(32, 24, 25));
        scene.exact(view, shotOf(32, 24, 25));
        EXPECT_LT(view.memory().depthBytes, largeBytes / 8);
    }
}

TEST_P(ViewMemoryUse, WhatABurstOfBoxesTookComesBack) {
    Scene& scene = sceneOf(World().rubble({0, 0, 0}));
    View view = scene.createView();
    const auto frames = [&](int count) {
        for (int i = 0; i < count; ++i) {
            scene.renderCulled(view, fromAbove());
            finishedReport(view);
        }
    };
    frames(3);
    const std::size_t before = view.memory().tableBytes;
    const std::vector boxes(100'000, WorldBox{{0, 0, 0}, {1, 9, 1}});
    view.setBoxes(boxes);
    frames(3);
    EXPECT_GT(view.memory().tableBytes, before + (4 << 20));
    view.setBoxes(std::span(boxes).first(2));
    frames(250);
    EXPECT_LT(view.memory().tableBytes, before + (64 << 10));
    EXPECT_EQ(finishedReport(view).boxesVisible.size(), 2U);
}

TEST_P(ViewMemoryUse, ABoxInPlainViewIsVisibleHoweverSmall) {
    Scene& scene =
        sceneOf(World().fill({380, -1, -32}, {430, -1, 31}, kStone).fill({200, -20, 4}, {200, 40, 40}, kStone));
    View view = scene.createView();
    Random random(1);
    std::vector<WorldBox> boxes;
    std::vector<std::uint8_t> expected;
    for (int i = 0; i < 200; ++i) {
        // They stand on the ground, and every other one is behind the wall.
        const glm::dvec3 low(400 + random.between(0, 999) / 100.0, 0,
                             (i % 2 == 0 ? -25 : 20) + random.between(0, 999) / 100.0);
        boxes.push_back({low, low + (i % 4 < 2 ? 0.25 : 0.001)});
        expected.push_back(i % 2 == 0 ? 1 : 0);
    }
    view.setBoxes(boxes);
    scene.settle(view, {makeCamera({{0, 20, 0}}, {.farPlane = 1000}, {0, 0, 640, 360})});
    EXPECT_EQ(finishedReport(view).boxesVisible, expected);
}

TEST_P(ViewMemoryUse, AReportThatIsReadAgainLacksWhatWasRemoved) {
    Scene& scene = emptyScene();
    for (const int x : {0, 1}) scene.set({x, 0, 0}, meshOfQuads(100));
    View view = scene.createView({.maxSeenSections = 8});
    scene.settle(view, fromAbove());
    EXPECT_EQ(finishedReport(view).sectionsSeen.size(), 2U);
    scene.remove({0, 0, 0});
    ASSERT_EQ(view.report().sectionsSeen.size(), 1U);
    EXPECT_EQ(view.report().sectionsSeen[0].key, sectionKey({1, 0, 0}));
}

TEST_P(Lists, ALargeTranslucentSectionOutOfViewAddsNoWork) {
    Scene& scene = emptyScene();
    for (int i = 0; i < 16; ++i) scene.set(gridPos(i), meshOfQuads(100, Layer::Translucent));
    View view = scene.createView();
    const auto workGroups = [&] {
        scene.settle(view, fromAbove());
        std::size_t total = 0;
        const GlSpy count([&](const GlCall& call) {
            std::array<GLuint, 3> size{call.word(0), call.word(1), call.word(2)};
            if (call.name == "glDispatchComputeIndirect") {
                glGetBufferSubData(GL_DISPATCH_INDIRECT_BUFFER, static_cast<GLintptr>(call.arguments[0]), sizeof size,
                                   size.data());
            }
            if (call.name.starts_with("glDispatch")) total += std::size_t{size[0]} * size[1] * size[2];
        });
        scene.renderCulled(view, fromAbove());
        return total;
    };
    const std::size_t before = workGroups();
    std::vector<Quad> quads(std::size_t{6} * 4096);
    for (int i = 0; i < std::ssize(quads); ++i)
        quads[i] = packQuad({.cell = {i % 16, i / 16 % 16, i / 256 % 16}, .facing = static_cast<Facing>(i / 4096)});
    scene.set({-20, 0, 0}, SectionMesh({{{}, {}, quads}}));
    EXPECT_EQ(workGroups(), before);
}

}  // namespace
}  // namespace terracull::test
