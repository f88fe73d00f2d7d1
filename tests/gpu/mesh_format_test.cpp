// MeshStore takes each engine's vertices, draws them as plain GL would, and draws few that are not seen.
#include "support/fixtures.hpp"
#include "support/smooth_flight.hpp"

#include <iostream>

namespace terracull::test {

void PrintTo(const MeshSetup& setup, std::ostream* out) {
    *out << setup.name;
}

namespace {

class MeshFormats : public GpuTest, public testing::WithParamInterface<MeshSetup> {};
INSTANTIATE_TEST_SUITE_P(, MeshFormats, testing::ValuesIn(kMeshSetups), testing::PrintToStringParamName());
using MeshTargets = GpuTest;

TEST_P(MeshFormats, BlocksAreDrawnExactlyAndCulled) {
    const MeshSetup& setup = GetParam();
    MeshScene& scene = meshScene(setup);
    scene.load(smallHills());
    View view = scene.createView();
    const Shot shot{.camera = makeCamera({{-20.3, 14.6, -11.2}, 25, -20}, {}, {0, 0, 160, 100}), .sway = setup.padding};
    const Frame frame = scene.settle(view, shot);
    EXPECT_GT(frame.coveredSamples, 5000U);
    EXPECT_GT(frame.blendedSamples, 0U);
    EXPECT_TRUE(drewAtMost(frame, setup.padding > 0 ? 0.45 : 0.2));

    // Of the translucent faces a frame cannot tell which show, so those are left out.
    const PassStats& sorted = finishedReport(view).passes[static_cast<int>(Pass::Sorted)];
    if (setup.padding == 0 && !setup.welded) {
        EXPECT_LE(frame.quadsDrawn - sorted.primitives[1], frame.quadsVisible() * 7 / 4);
    }

    const MeshStoreStats stats = scene.store().stats();
    EXPECT_EQ(stats.chunks, scene.keys().size());
    EXPECT_EQ(stats.sections, scene.culler().sections().size());
    EXPECT_EQ(stats.gridFaces + stats.otherFaces, frame.quadsUnculled);
    if (setup.verticesPerFace != 3 && setup.padding == 0) {
        EXPECT_GT(stats.gridFaces, 9 * stats.otherFaces);
    }
    if (setup.pageBytes < stats.meshBytes / 2) {
        EXPECT_GT(scene.store().vertexBuffers().size(), 2U);
    }
}

TEST_P(MeshFormats, ModelsAndSmoothGroundAreDrawnExactlyAndCulled) {
    const MeshSetup& setup = GetParam();
    MeshScene& scene = meshScene(setup);
    Random random(3);
    for (int i = 0; i < 9; ++i) {
        const glm::ivec3 origin(i % 3 * 20 - 30, -10, i / 3 * 20 - 30);
        scene.setFaces(i, origin, {marchCubes(smoothHills, origin, glm::ivec3(20)), randomModels(random)});
        scene.setFaces(9 + i, origin - glm::ivec3(0, 30, 0), {randomModels(random)});
    }
    View view = scene.createView();
    Frame frame;
    for (int step = 0; step < 6; ++step) {
        const Pose pose{{step * 0.3 - 22, 16.1, -14.4}, 30.0 + step, -35};
        frame = scene.exact(view, {.camera = makeCamera(pose), .sway = setup.padding});
    }
    EXPECT_GT(frame.coveredSamples, 2000U);
    EXPECT_TRUE(drewAtMost(frame, setup.padding > 0 ? 0.75 : 0.5));
    EXPECT_GT(scene.store().stats().otherFaces, 9 * scene.store().stats().gridFaces);
}

TEST_F(MeshTargets, AFaceFarLargerThanASectionShowsFromItsEnd) {
    MeshScene& scene = meshScene();
    scene.load(World().rubble({0, -3, 0}));
    scene.setFaces(1000, {0, 0, 0}, {boxFaces({-300, -1, -200}, {700, 0, 900})});
    View view = scene.createView();
    for (const glm::dvec3 eye : {glm::dvec3(680, 9, 880), {-280, 4, -170}, {8, 30, 8}}) {
        const Frame frame = scene.settle(view, {makeCamera({eye, 45, -70})});
        EXPECT_EQ(frame.backgroundSamples(), 0U);
        EXPECT_LE(frame.quadsDrawn, 6U) << "the rubble under it is hidden";
    }
}

TEST_F(MeshTargets, AFloatScaleAndSixIndicesAQuadStillMakeGridFaces) {
    MeshStore store(
        {.culler = testCullerDesc(),
         .format = {
             .strideBytes = 6, .positionType = PositionType::Int16, .scale = glm::dvec3(0.01F), .indexBits = 16}});
    const std::array<std::int16_t, 18> vertices{300, 25500, 700, 300, 25500, 800, 400, 25500, 800,
                                                400, 25500, 700, 500, 25500, 800, 500, 25500, 700};
    const std::array<std::uint16_t, 12> indices{0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5};
    const PassMesh mesh{Pass::Primary, std::as_bytes(std::span(vertices)), std::span<const std::uint16_t>(indices)};
    store.set({.meshes = {&mesh, 1}});
    EXPECT_EQ(store.stats().gridFaces, 2U);
    EXPECT_EQ(store.stats().otherFaces, 0U);
}

TEST_F(MeshTargets, WorldSpaceFloatsStillCullThousandsOfBlocksOut) {
    for (const int distance : {4096, 65536, 1 << 20}) {
        SCOPED_TRACE(distance);
        MeshScene& scene = meshScene(kOldFashioned);
        const glm::ivec3 shift(distance, 0, -distance);
        scene.load(smallHills(), shift);
        View view = scene.createView();
        const Pose pose{glm::dvec3(shift) + glm::dvec3(-20.3, 14.6, -11.2), 25, -20};
        const Frame frame = scene.settle(view, {makeCamera(pose, {.nearPlane = 1})});
        EXPECT_GT(frame.coveredSamples, 2000U);
        EXPECT_TRUE(drewAtMost(frame, distance == 4096 ? 0.25 : 0.75));
        EXPECT_GT(scene.store().stats().gridFaces, 9 * scene.store().stats().otherFaces);
    }
}

TEST_F(MeshTargets, OnSmoothTerrainAtMostThreeFacesAreDrawnForEachThatShows) {
    MeshScene& scene = meshScene(kWorldTriangles);
    loadSmoothHills(scene, 64);
    for (const bool air : {false, true}) {
        const SmoothFlight flight = flyOverSmoothHills(scene, air, {0, 0, 320, 180}, 8);
        std::cout << (air ? "air: " : "ground: ") << flight.drawn << " drawn, " << flight.visible << " visible\n";
        EXPECT_GT(flight.visible, 8U * 1000);
        EXPECT_LE(flight.drawn, 3 * flight.visible);
    }
}

TEST_F(MeshTargets, MemoryBeyondTheHostsIsEightBytesAGridFaceAndSixteenAnyOther) {
    for (const MeshSetup& setup : {kOldFashioned, kPagedBytes, kWorldTriangles}) {
        SCOPED_TRACE(setup.name);
        MeshScene& scene = meshScene(setup);
        if (setup.verticesPerFace == 3) {
            loadSmoothHills(scene, 32);
        } else {
            scene.load(smallHills());
        }
        const MeshStoreStats stats = scene.store().stats();
        const std::size_t extraBytes = stats.memory.liveBytes - stats.meshBytes;
        std::cout << setup.name << ": " << extraBytes << " bytes for " << stats.gridFaces << " grid faces and "
                  << stats.otherFaces << " others\n";
        EXPECT_GT(stats.gridFaces + stats.otherFaces, 10'000U);
        EXPECT_LE(extraBytes, 8 * stats.gridFaces + 16 * stats.otherFaces);
    }
}

}  // namespace
}  // namespace terracull::test
