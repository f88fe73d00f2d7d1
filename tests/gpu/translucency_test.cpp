// The order of the sorted pass, against a ray march through the blocks that knows nothing of quads or sections.
#include "support/fixtures.hpp"
#include "support/gl_spy.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(SectionOrder);
using QuadOrder = GpuTest;
using FaceOrder = GpuTest;

constexpr Viewport kViewport{0, 0, 40, 30};
constexpr double kReach = 110;

// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987).
double march(const World& world, const Camera& camera, const glm::dvec2& pixel, double kept = kLayerTransmission) {
    const glm::dvec3 start = unproject(camera, pixel, 0);
    const glm::dvec3 way = glm::normalize(unproject(camera, pixel, 0.5) - start);
    glm::ivec3 cell(glm::floor(start));
    glm::dvec3 next;
    for (int axis = 0; axis < 3; ++axis) {
        next[axis] = way[axis] == 0 ? INFINITY : (cell[axis] + (way[axis] > 0 ? 1 : 0) - start[axis]) / way[axis];
    }
    double blend = 0;
    double transmission = 1;
    for (BlockId from = world.at(cell);;) {
        const int axis = next.x < next.y && next.x < next.z ? 0 : next.y < next.z ? 1 : 2;
        if (next[axis] > kReach) return blend;
        cell[axis] += way[axis] > 0 ? 1 : -1;
        next[axis] += 1 / std::abs(way[axis]);
        const BlockId into = world.at(cell);
        if (into == kStone) return blend;
        if (into != kAir && into != from) {
            blend += transmission * layerValue(into, axis, cell[axis] + (way[axis] > 0 ? 0 : 1));
            transmission *= kept;
        }
        from = into;
    }
}

/// Renders one frame. A pixel that differs is excused only if it lies on an edge, where the rasteriser decides.
/// Where merged faces meet at a T, so many `cracks` may also have a layer too few or too many.
void expectMarchedOrder(Scene& scene, View& view, const World& world, const Camera& camera, int cracks = 0,
                        const std::function<bool(glm::dvec2)>& mayDiffer = {}) {
    constexpr double kTolerance = 0.01;
    constexpr double kEdgePixels = 0.04;
    const Frame frame = scene.renderCulled(view, {camera});
    std::size_t onEdges = 0;
    std::size_t wrong = 0;
    for (int i = 0; i < kViewport.width * kViewport.height; ++i) {
        const glm::dvec2 pixel = glm::dvec2(i % kViewport.width, i / kViewport.width) + 0.5;
        const double expected = march(world, camera, pixel);
        if (std::abs(frame.image.colour[i].z - expected) <= kTolerance || (mayDiffer && mayDiffer(pixel))) continue;
        bool onEdge = false;
        for (const glm::dvec2 way : {glm::dvec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
            onEdge = onEdge || std::abs(march(world, camera, pixel + way * kEdgePixels) - expected) > kTolerance;
        }
        if (!onEdge && frame.image.colour[i].w != march(world, camera, pixel, 1) && cracks-- > 0) continue;
        ++(onEdge ? onEdges : wrong);
    }
    EXPECT_EQ(wrong, 0U);
    EXPECT_GT(frame.blendedSamples, 30U);
    EXPECT_LE(onEdges, 3 + frame.blendedSamples / 12);
}

Camera smallCamera(const Pose& pose, bool parallel = false) {
    return makeCamera(pose, parallel ? Lens{.parallelHalfHeight = 17, .nearPlane = -50} : Lens{}, kViewport);
}

/// One box in each of 27 sections, so that only the order of sections matters.
World panes() {
    World world;
    for (int i = 0; i < 27; ++i) {
        const glm::ivec3 origin = glm::ivec3(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1) * 16;
        glm::ivec3 low(1);
        glm::ivec3 high(14);
        low[i % 3] = high[i % 3] = 1 + i % 13;
        world.fill(origin + low, origin + high, kWater + (i + i / 3) % 3);
    }
    return world;
}

TEST_P(SectionOrder, PanesAboutTheOriginAsTheEyeCrossesIt) {
    const World world = panes();
    Scene& scene = sceneOf(world);
    View view = scene.createView();
    for (int step = -4; step <= 4; ++step) {
        SCOPED_TRACE(step);
        expectMarchedOrder(scene, view, world, smallCamera({{step * 0.2, 0.3, -0.1}, 41.0 + step * 11, 23}));
        expectMarchedOrder(scene, view, world, smallCamera({{step * 0.2, 3.3, -30.1}, 80, step * 3.1}));
    }
}

TEST_P(SectionOrder, PanesUnderAParallelProjection) {
    const World world = panes();
    Scene& scene = sceneOf(world);
    View view = scene.createView();
    for (int octant = 0; octant < 8; ++octant) {
        SCOPED_TRACE(octant);
        const Pose pose{{8.1, 8.2, 8.3}, 31.0 + 90 * octant, octant < 4 ? 27.0 : -52.0};
        expectMarchedOrder(scene, view, world, smallCamera(pose, true));
    }
}

TEST_P(SectionOrder, HiddenTranslucentSectionsAreCulled) {
    // A MeshStore keeps one that may have a face edge-on: in a plane through the eye, along an axis or at 45 degrees.
    const glm::ivec3 hidden = isMeshStore() ? glm::ivec3(6, 1, 3) : glm::ivec3(2, 0, 0);
    Scene& scene =
        sceneOf(World().fill({8, -32, -48}, {8, 31, 47}, kStone).rubble({hidden.x, hidden.y, hidden.z}, kGlass));
    scene.load(World().set({-2, 0, 0}, kWater));
    View view = scene.createView();
    const Frame frame = scene.settle(view, {makeCamera({{-6, 0.5, 0.5}})});
    EXPECT_GT(frame.blendedSamples, 0U);
    EXPECT_LT(frame.quadsDrawn, 50U);
}

TEST_P(SectionOrder, ThousandsOfSectionsGiveTheSameBlendInEveryFrame) {
    Scene& scene = emptyScene();
    const SectionMesh mesh({{{}, {}, {packQuad({.facing = Facing::NegX, .width = 15, .height = 15})}}});
    for (int i = 0; i < 2000; ++i) scene.set({i % 20 + 8, i / 20 % 10 - 5, i / 200 - 5}, mesh);
    View view = scene.createView();
    const Shot shot{makeCamera({}, {}, kViewport)};
    const Frame first = scene.exact(view, shot);
    EXPECT_GT(first.blendedSamples, 300U);
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_TRUE(scene.renderCulled(view, shot).image.colour == first.image.colour);
    }
}

TEST_F(QuadOrder, WaterInAGlassTubeFromSixSidesAndWithin) {
    World world;
    world.fill({4, 2, 4}, {10, 13, 10}, kGlass).fill({5, 2, 5}, {9, 13, 9}, kAir).fill({5, 2, 5}, {9, 9, 9}, kWater);
    TerrainScene& scene = terrainScene();
    scene.load(world);
    View view = scene.createView();
    for (int side = 0; side < 6; ++side) {
        SCOPED_TRACE(side);
        const glm::dvec3 centre(7.4, 7.7, 7.2);
        glm::dvec3 eye = centre + glm::dvec3(1.3, 0.9, -1.7);
        eye[side % 3] += side < 3 ? 15 : -15;
        expectMarchedOrder(scene, view, world, smallCamera(lookAt(eye, centre)));
        expectMarchedOrder(scene, view, world, smallCamera(lookAt(eye, centre), true));
        expectMarchedOrder(scene, view, world, smallCamera({centre, side * 60.0 + 7, side * 10.0 - 25}));
    }
}

World randomGlass(Random& random) {
    World world;
    for (int i = 0; i < 900; ++i) {
        const glm::ivec3 low(random.point(glm::dvec3(-20), glm::dvec3(16)));
        const glm::ivec3 size(random.point(glm::dvec3(0), glm::dvec3(i % 8 == 0 ? 14 : 3)));
        world.fill(low, low + size, random.pick({kAir, kAir, kWater, kGlass, kRedGlass}));
    }
    world.fill({-30, -22, -30}, {30, -22, 30}, kStone);
    return world;
}

void expectMarchedOrderFromRandomEyes(Scene& scene, View& view, const World& world, Random& random, int cracks = 0) {
    for (int frame = 0; frame < 12; ++frame) {
        SCOPED_TRACE(frame);
        glm::dvec3 eye = random.point(glm::dvec3(-20), glm::dvec3(24));
        if (frame % 3 == 1) eye[frame / 3 % 3] = std::round(eye[frame / 3 % 3]) + random.pick({-1e-3, 1e-3});
        Lens lens;
        if (frame % 3 == 2) lens = {.parallelHalfHeight = 9, .nearPlane = -12};
        if (frame % 3 == 2) eye.y = std::abs(eye.y);
        const Pose pose = lookAt(eye, random.point(glm::dvec3(-4), glm::dvec3(4)));
        expectMarchedOrder(scene, view, world, makeCamera(pose, lens, kViewport), cracks);
    }
}

TEST_F(QuadOrder, RandomBlocksAcrossPagesInOneDrawCall) {
    Random random(9);
    const World world = randomGlass(random);
    for (const TerrainSetup& setup : {TerrainSetup{}, kPagedWithoutCount}) {
        TerrainScene& scene = terrainScene(setup);
        scene.load(world);
        EXPECT_EQ(scene.terrain().stats().pages > 1, setup == kPagedWithoutCount);
        View view = scene.createView();
        expectMarchedOrderFromRandomEyes(scene, view, world, random);

        // Drawn once more, to the scene's own framebuffer and with its program, which are still bound.
        const GlRecorder recorder;
        scene.terrain().draw(view, Pass::Sorted, Phase::Late);
        EXPECT_EQ(recorder.count("glMultiDraw") + recorder.count("glDraw"), 1U);
    }
}

TEST_F(QuadOrder, AHostReplacesOneSectionsIndices) {
    HostScene& scene = hostScene({.indexing = Indexing::Own, .groupByFacing = false});
    World world;
    std::vector<Face> faces;
    for (const int x : {11, 7, 3}) {
        world.fill({x, 0, 0}, {x, 15, 15}, kWater + x % 3);
        const auto box = boxFaces({x, 0, 0}, {x + 1, 16, 16}, kWater + x % 3);
        faces.insert(faces.end(), box.begin(), box.end());
    }
    scene.setFaces(Pass::Sorted, 0, {}, faces);
    const SectionHandle handle = scene.meshes(Pass::Sorted).at(0).handle;
    View view = scene.createView();
    expectMarchedOrder(scene, view, world, smallCamera({{-9, 7, 9}, 3, 2}));
    scene.reverseIndices(Pass::Sorted, 0);
    EXPECT_EQ(scene.meshes(Pass::Sorted).at(0).handle, handle);
    expectMarchedOrder(scene, view, world, smallCamera({{25, 7, 9}, 183, 2}));
}

TEST_F(FaceOrder, RandomBlocksOfEachKindOfEngine) {
    Random random(9);
    const World world = randomGlass(random);
    for (const MeshSetup& setup :
         {kPlainMeshes, kOldFashioned, kPagedBytes, kColumnsAlongZ, kPackedTriangles, kPagedWorld}) {
        SCOPED_TRACE(setup.name);
        MeshScene& scene = meshScene(setup);
        scene.load(world);
        View view = scene.createView();
        expectMarchedOrderFromRandomEyes(scene, view, world, random, setup.merged ? 1 : 0);
    }
}

TEST_F(FaceOrder, ChunksSmallerThanASection) {
    constexpr int kSide = 8;
    Random random(10);
    const World world = randomGlass(random);
    std::map<std::uint64_t, ChunkFaces> chunks;
    for (const SectionPos& pos : world.sections()) {
        const SectionMesh mesh = world.mesh(pos);
        for (const Layer layer : {Layer::Solid, Layer::Translucent}) {
            for (const Quad quad : mesh.layer(layer).quads) {
                for (const Face& face : unitFacesOf(quad, originOf(pos))) {
                    const auto& [a, b, c, d] = face.corners;
                    const glm::ivec3 chunk(glm::floor((a + c - glm::cross(b - a, d - a)) / (2.0F * kSide)));
                    ChunkFaces& faces = chunks.try_emplace(sectionKey({chunk.x, chunk.y, chunk.z}), 3).first->second;
                    faces[static_cast<int>(layer)].push_back(face);
                }
            }
        }
    }
    MeshScene& scene = meshScene({.space = Space::World, .gridOffset = 0.5F, .sortCellSize = glm::ivec3(kSide)});
    for (const auto& [key, faces] : chunks) scene.setFaces(key, {}, faces);
    View view = scene.createView();
    expectMarchedOrderFromRandomEyes(scene, view, world, random);
}

TEST_F(FaceOrder, FacesMergedAcrossSectionsInLargerCells) {
    MeshScene& scene = meshScene(kPagedWorld);
    World world;
    for (int chunk = 0; chunk < 8; ++chunk) {
        const glm::ivec3 origin = -32 * glm::ivec3(chunk & 1, chunk >> 1 & 1, chunk >> 2);
        std::vector<Face> faces;
        for (const int plane : {17, 2, 28, 9, 22}) {
            glm::ivec3 low(1 + plane % 4);
            glm::ivec3 high(30 - plane % 7);
            low[chunk % 3] = high[chunk % 3] = plane;
            const BlockId block = kWater + plane % 3;
            world.fill(origin + low, origin + high, block);
            for (const Face& face : boxFaces(low, high + 1, block)) faces.push_back(face);
        }
        scene.setFaces(chunk, origin, {{}, {}, faces});
    }
    View view = scene.createView();
    Random random(12);
    expectMarchedOrderFromRandomEyes(scene, view, world, random);
}

// Three bars in a ring, each lying over the next: any plane between two of them cuts the third.
TEST_F(FaceOrder, InterlockedFacesAreCountedAndDisturbNoOthers) {
    const std::array<std::pair<glm::ivec3, glm::ivec3>, 3> bars{
        {{{1, 1, 4}, {6, 1, 4}}, {{4, 1, 1}, {4, 6, 1}}, {{1, 4, 1}, {1, 4, 6}}}};
    World world;
    std::vector<Face> faces;
    const auto add = [&](const glm::ivec3& low, const glm::ivec3& high, BlockId block) {
        world.fill(low, high, block);
        for (const Face& face : boxFaces(low, high + 1, block)) faces.push_back(face);
    };
    for (int i = 0; i < 3; ++i) add({9 + 2 * i, 1, 1}, {9 + 2 * i, 14, 14}, kWater + i);
    MeshScene& scene = meshScene(kPlainMeshes);
    scene.setFaces(0, {}, {{}, {}, faces});
    EXPECT_EQ(scene.store().stats().inexactlyOrderedFaces, 0U);

    std::vector<World> eachBar;
    for (const auto& [low, high] : bars) {
        add(low, high, kGlass);
        eachBar.emplace_back().fill(low, high, kGlass);
    }
    scene.setFaces(0, {}, {{}, {}, faces});
    EXPECT_GT(scene.store().stats().inexactlyOrderedFaces, 0U);
    EXPECT_LE(scene.store().stats().inexactlyOrderedFaces, 4U);
    View view = scene.createView();
    for (const glm::dvec3 eye : {glm::dvec3(-14.2, 9.1, 11.3), {31.3, 3.2, -4.1}, {3.1, 25.3, 21.2}}) {
        const Camera camera = smallCamera(lookAt(eye, {6, 5, 5}));
        expectMarchedOrder(scene, view, world, camera, 0, [&](glm::dvec2 pixel) {
            return std::ranges::count_if(eachBar, [&](const World& bar) { return march(bar, camera, pixel) != 0; }) > 1;
        });
    }
    scene.store().remove(0);
    EXPECT_EQ(scene.store().stats().inexactlyOrderedFaces, 0U);
}

TEST_F(FaceOrder, TiltedFacesGoByTheirCentres) {
    for (const MeshSetup& setup : {kPlainMeshes, kWorldTriangles}) {
        // A row along X through three cells, two to a block, with a side of a block after every sixth.
        std::vector<Face> row;
        for (int i = 0; i < 66; ++i) {
            const float x = 0.5F * static_cast<float>(i) + 0.1F;
            const auto data = static_cast<std::uint32_t>(i);
            if (i % 6 == 0) row.push_back(boxFaces({i / 2, 7, 7}, {i / 2, 8, 8}, data + 100)[0]);
            row.push_back({{{{x, 7, 7}, {x + 0.2F, 8, 7}, {x + 0.3F, 8, 8}, {x + 0.1F, 7, 8}}}, {}, false, data});
        }
        std::vector<Face> shuffled;
        for (std::size_t i = 0; i < row.size(); ++i) {
            shuffled.push_back(row[i * 31 % row.size()]);
            shuffled.push_back(backOf(shuffled.back()));
        }
        MeshScene& scene = meshScene(setup);
        scene.setFaces(0, {}, {{}, {}, shuffled});
        View view = scene.createView();
        for (const double x : {-20.0, 5.5, 17.0, 26.5, 60.0}) {
            for (const double way : {1, -1}) {
                SCOPED_TRACE(testing::Message() << setup.name << ", x " << x << ", way " << way);
                double blend = 0;
                for (std::size_t i = 0; i < row.size(); ++i) {
                    const Face& face = row[way > 0 ? row.size() - 1 - i : i];
                    if ((face.corners[0].x - x) * way < 0.01) continue;
                    blend = blend * kLayerTransmission +
                            layerValue(face.data, 0, static_cast<int>(std::round(face.corners[0].x)));
                }
                const Pose pose{{x + 0.003 * way, 7.6, 7.3}, way > 0 ? 0.0 : 180.0};
                const Camera camera = makeCamera(pose, {.fovDegrees = 2, .nearPlane = 0.01}, {0, 0, 3, 3});
                EXPECT_NEAR(scene.renderCulled(view, {camera}).image.colour[4].z, blend, 0.01);
            }
        }
    }
}

}  // namespace
}  // namespace terracull::test
