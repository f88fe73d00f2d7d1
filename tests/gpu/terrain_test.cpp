// What only Terrain does: closing cracks, and culling single quads within a budget.
#include "support/fixtures.hpp"

namespace terracull::test {
namespace {

using Quads = GpuTest;

TEST_F(Quads, ASealedIrregularRoomShowsNoCrack) {
    Random random(5);
    World world;
    world.fill(glm::ivec3(-30), glm::ivec3(29), kStone).fill(glm::ivec3(-18), glm::ivec3(17), kAir);
    for (int i = 0; i < 500; ++i) {
        glm::ivec3 low(random.point(glm::dvec3(-22), glm::dvec3(18)));
        low[i % 3] = random.pick({-22, -19, 14, 17});
        const glm::ivec3 size(random.point(glm::dvec3(0), glm::dvec3(6)));
        world.fill(low, low + size, random.pick({kAir, kAir, kStone, kDirt}));
    }
    TerrainScene& scene = terrainScene();
    scene.load(world);
    View view = scene.createView();
    std::size_t drawn = 0;
    std::size_t resident = 0;
    for (int camera = 0; camera < 200; ++camera) {
        const Pose pose{random.point(glm::dvec3(-12), glm::dvec3(12)), random.real(0, 360), random.real(-90, 90),
                        random.real(0, 360)};
        const Lens lens{.fovDegrees = random.real(40, 110), .nearPlane = 0.05};
        const Frame frame = scene.exact(view, {makeCamera(pose, lens, {0, 0, 192, 128})});
        EXPECT_EQ(frame.backgroundSamples(), 0U) << "camera " << camera;
        drawn += frame.quadsDrawn;
        resident += frame.quadsUnculled;
    }
    EXPECT_LT(drawn, resident / 4);
}

TEST_F(Quads, ClearingAFacingBitRemovesThoseQuads) {
    TerrainScene& scene = terrainScene();
    const SectionMesh whole = World().rubble({0, 0, 0}).mesh({});
    const Shot shot{makeCamera(lookAt({-9, 24, -7}, {8, 8, 8}))};
    for (const Facing facing : {Facing::NegX, Facing::PosY, Facing::NegZ}) {
        std::vector<Quad> rest = whole.layer(Layer::Solid).quads;
        std::erase_if(rest, [&](Quad quad) { return unpackQuad(quad).facing == facing; });
        for (const std::uint32_t budget : {4096U, 20U, 0U}) {
            View view = scene.createView({.quadBudget = budget});
            scene.set({}, SectionMesh({rest, {}, {}}));
            const Frame without = scene.settle(view, shot);
            scene.set({}, whole);
            EXPECT_FALSE(scene.settle(view, shot).image.depth == without.image.depth);

            PassState& state = scene.culler().passState(Pass::Primary);
            state.setFacings(handleOf(scene, Pass::Primary, {}), kAllFacings & ~facingBit(facing));
            for (int frame = 0; frame < 2; ++frame) {
                EXPECT_TRUE(scene.renderCulled(view, shot).image.depth == without.image.depth) << "budget " << budget;
            }
            scene.clear();
        }
    }
}

TEST_F(Quads, ThoseDrawnStayCloseToThoseSeen) {
    TerrainScene& scene = terrainScene();
    scene.load(smallHills());
    View view = scene.createView();
    for (const Pose& pose : {Pose{{-20.3, 11.6, -11.2}, 25, -5}, Pose{{-25, 40, 3}, 0, -50}}) {
        const Frame frame = scene.settle(view, {makeCamera(pose, {}, {0, 0, 320, 180})});
        EXPECT_LE(frame.quadsDrawn, frame.quadsVisible() * 3 / 2);
    }
}

TEST_F(Quads, ABudgetOfOneFewerOrOneMoreLosesNothing) {
    const Shot shot{makeCamera({{8, 13, 8}, 0, -90}, {}, {0, 0, 64, 64})};
    for (const bool indirectCount : {true, false}) {
        TerrainScene& scene = terrainScene(indirectCount ? TerrainSetup{} : kPagedWithoutCount);
        for (const std::uint32_t budget : {0U, 1U, 16U, 64U, 200U}) {
            View view = scene.createView({.quadBudget = budget});
            for (const std::uint32_t quads : {std::max(budget, 1U) - 1, budget, budget + 1}) {
                scene.set({}, meshOfQuads(quads));
                for (int frame = 0; frame < 3; ++frame) {
                    EXPECT_EQ(scene.exact(view, shot).quadsVisible(), quads) << "budget " << budget;
                }
            }
            EXPECT_LE(view.memory().listBytes, 3 * 18 * budget + 4096);
        }
    }
}

TEST_F(Quads, MoreSurviveThanOneCommandDraws) {
    TerrainScene& scene = terrainScene();
    for (int i = 0; i < 81; ++i) scene.set({i % 9, 0, i / 9}, meshOfQuads(256));
    View view = scene.createView();
    const Camera camera = makeCamera({{72, 20, 72}, 0, -90}, {.parallelHalfHeight = 72}, {0, 0, 144, 144});
    for (int frame = 0; frame < 2; ++frame) EXPECT_EQ(scene.exact(view, {camera}).quadsVisible(), 81U * 256);
}

TEST_F(Quads, TheFullestSectionDrawsInEveryPass) {
    TerrainScene& scene = terrainScene();
    for (const BlockId block : {kStone, kLeaves, kGlass}) {
        World world;
        for (int i = 0; i < 4096; ++i) {
            const glm::ivec3 cell(i & 15, i >> 4 & 15, i >> 8);
            const bool odd = (cell.x + cell.y + cell.z) % 2 != 0;
            world.set(cell, odd ? block : BlockId{block == kGlass ? kWater : kAir});
        }
        scene.load(world);
        View view = scene.createView();
        const Frame frame = scene.settle(view, {makeCamera(lookAt({-9, 24, -7}, {8, 8, 8}))});
        EXPECT_EQ(frame.quadsUnculled, block == kGlass ? 24576U : 12288U);
        EXPECT_GT(frame.coveredSamples + frame.blendedSamples, 500U);
    }
}

TEST_F(Quads, LocatedRangesHoldTheMeshsQuads) {
    TerrainScene& scene = terrainScene();
    const SectionMesh mesh = World().rubble({0, 0, 0}).mesh({});
    scene.set({1, 2, 3}, meshOfQuads(5));
    scene.set({}, mesh);
    EXPECT_FALSE(scene.terrain().locate({}, Pass::Second));
    const QuadRange range = scene.terrain().locate({}, Pass::Primary).value_or(QuadRange{});
    for (int post = 0; post <= kFacingCount; ++post) {
        EXPECT_EQ(range.posts[post] - range.posts[0], mesh.layer(Layer::Solid).posts[post]);
    }

    View view = scene.createView();
    const Shot shot{makeCamera(lookAt({-9, 24, -7}, {8, 0, 8}), {.fovDegrees = 40})};
    const Frame expected = scene.exact(view, shot);
    const std::array<GLuint, 5> command{6 * kRubbleQuads, 1, 0, 4 * range.posts[0], range.baseInstance};
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, sizeof command, command.data(), 0);
    // The first draw of the reference frame is the primary pass's.
    int draws = 0;
    scene.aroundCalls = [&](const std::function<void()>&, bool) {
        if (draws++ == 0) scene.terrain().drawCommands(view, range.page, {.buffer = buffer, .maxCount = 1});
    };
    EXPECT_TRUE(scene.renderUnculled(view, shot).image.depth == expected.image.depth);
    glDeleteBuffers(1, &buffer);
}

}  // namespace
}  // namespace terracull::test
