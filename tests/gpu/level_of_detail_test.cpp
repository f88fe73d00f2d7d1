// The tree of levels: what is drawn while it fills and empties, and what it asks for.
#include "support/fixtures.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace terracull::test {
namespace {

using LevelOfDetail = GpuTest;

constexpr int kTopLevel = kWithLevels.maxLevel;
constexpr int kRootBlocks = kSectionSize << kTopLevel;

/// A translucent sheet at y = 0 whose data is its level, over a solid one. Blending shows how often it was drawn.
SectionMesh sheet(const SectionPos& pos) {
    if (pos.y != -1) return {};
    const auto level = static_cast<std::uint32_t>(pos.level);
    return SectionMesh({{{packQuad({.cell = {0, 14, 0}, .width = 16, .height = 16})},
                         {},
                         {packQuad({.cell = {0, 15, 0}, .width = 16, .height = 16, .data = level})}}});
}

/// The level of the one sheet at a pixel, or -1 if there is none or more than one.
int levelAt(const Frame& frame, int pixel) {
    const glm::vec4& colour = frame.image.colour[pixel];
    for (int level = 0; level <= kTopLevel; ++level) {
        if (colour.w == layerValue(level, 1, 0) && colour.z == colour.w) return level;
    }
    return -1;
}

glm::dvec3 groundAt(const Camera& camera, int pixel) {
    const glm::dvec2 centre = glm::dvec2(pixel % camera.viewport.width, pixel / camera.viewport.width) + 0.5;
    const glm::dvec3 start = unproject(camera, centre, 0);
    const glm::dvec3 way = unproject(camera, centre, 0.5) - start;
    return start - way * (start.y / way.y);
}

/// Draws frames and supplies what they want, until they want nothing. Returns the last frame.
Frame loadWanted(TerrainScene& scene, View& view, const Shot& shot,
                 const std::function<SectionMesh(const SectionPos&)>& meshOf) {
    for (int round = 0; round < 20; ++round) {
        Frame frame = scene.exact(view, shot);
        glFinish();
        const std::span<const SectionPos> answer = scene.terrain().wanted(view);
        const std::vector wanted(answer.begin(), answer.end());
        if (wanted.empty()) return frame;
        EXPECT_TRUE(std::ranges::is_sorted(wanted, std::greater(), &SectionPos::level));
        for (const SectionPos& pos : wanted) {
            EXPECT_FALSE(scene.terrain().contains(pos));
            scene.set(pos, meshOf(pos));
        }
    }
    ADD_FAILURE() << "the view never stopped wanting sections";
    return {};
}

TEST_F(LevelOfDetail, NoHoleOrDoubledSurfaceAsChildrenComeAndGo) {
    TerrainScene& scene = terrainScene(kWithLevels);
    const SectionPos root{-1, -1, 0, kTopLevel};
    std::vector<SectionPos> nodes;
    for (int child = 0; child < 8; ++child) {
        nodes.push_back(childOf(root, child));
        for (int grandchild = 0; childOf(root, child).y == -1 && grandchild < 8; ++grandchild) {
            nodes.push_back(childOf(childOf(root, child), grandchild));
        }
    }
    const auto expectedLevel = [&](const glm::dvec3& point) {
        const glm::ivec3 block(glm::floor(glm::dvec3(point.x, -0.5, point.z)));
        int level = kTopLevel;
        for (bool whole = true; whole && level > 0; level -= whole ? 1 : 0) {
            const glm::ivec3 at = block >> (4 + level);
            for (int i = 0; i < 8; ++i)
                whole = whole && scene.terrain().contains(childOf({at.x, at.y, at.z, level}, i));
        }
        return level;
    };

    scene.set(root, sheet(root));
    View view = scene.createView();
    const Shot shot{makeCamera({{-32.1, 38, 32.2}, 0, -90}, {}, {0, 0, 12, 12})};
    Random random(2);
    std::set<int> levelsSeen;
    for (int sweep = 0; sweep < 6; ++sweep) {
        for (std::size_t i = nodes.size(); i > 1; --i) std::swap(nodes[i - 1], nodes[random.next() % i]);
        for (const SectionPos& pos : nodes) {
            if (sweep % 2 == 0) scene.set(pos, sheet(pos));
            if (sweep % 2 == 1) scene.remove(pos);
            const Frame frame = scene.exact(view, shot);
            ASSERT_EQ(frame.backgroundSamples(), 0U);
            for (int pixel = 0; pixel < 12 * 12; ++pixel) {
                ASSERT_EQ(levelAt(frame, pixel), expectedLevel(groundAt(shot.camera, pixel))) << "sweep " << sweep;
                levelsSeen.insert(levelAt(frame, pixel));
            }
        }
    }
    EXPECT_EQ(levelsSeen.size(), 3U);
}

TEST_F(LevelOfDetail, CellsStayNearTheSizeAskedFor) {
    TerrainScene& scene = terrainScene(kWithLevels);
    for (int i = 0; i < 100; ++i) scene.set({i % 10 - 1, -1, i / 10 - 5, kTopLevel}, sheet({0, -1, 0, kTopLevel}));
    const Viewport viewport{0, 0, 64, 128};
    const Shot shot{makeCamera({{0.3, 30, 0.4}, 0, -24}, {.fovDegrees = 40}, viewport)};
    const double focalPixels = viewport.height / 2.0 / std::tan(glm::radians(20.0));
    for (const float pixels : {6.0F, 3.0F}) {
        View view = scene.createView({.lodPixels = pixels});
        const Frame frame = loadWanted(scene, view, shot, sheet);
        std::set<int> levelsSeen;
        for (int pixel = 0; pixel < viewport.width * viewport.height; ++pixel) {
            const int level = levelAt(frame, pixel);
            if (level < 0) continue;
            levelsSeen.insert(level);
            const double distance = glm::distance(groundAt(shot.camera, pixel), shot.camera.origin);
            const double parentDiagonal = std::sqrt(3.0) * (2 * kSectionSize << level);
            if (level > 0) {
                ASSERT_LE((1 << level) * focalPixels / distance, pixels) << "too coarse at " << distance;
            }
            if (level < kTopLevel) {
                ASSERT_LE(distance - parentDiagonal, 1.1 * (2 << level) * focalPixels / pixels) << "too fine";
            }
        }
        EXPECT_EQ(levelsSeen.size(), 3U);
    }
}

SectionMesh rollingGround(const SectionPos& pos, bool closed) {
    SectionCells cells;
    const int cellBlocks = 1 << pos.level;
    for (int z = -1; z <= 16; ++z) {
        for (int x = -1; x <= 16; ++x) {
            const glm::dvec3 centre = glm::dvec3(originOf(pos)) + (glm::dvec3(x, 0, z) + 0.5) * double(cellBlocks);
            const double height = -20 + 7 * std::sin(centre.x * 0.11) + 6 * std::sin(centre.z * 0.13);
            for (int y = -1; y <= 16 && centre.y + y * cellBlocks < height; ++y) cells.at(x, y, z) = kStone;
        }
    }
    return meshSection(cells, palette(), {.ambientOcclusion = false, .closed = closed});
}

TEST_F(LevelOfDetail, SeamsShowNoSkyOnAClimb) {
    // Open meshes are the control: they show that these cameras do look into seams.
    for (const bool closed : {true, false}) {
        TerrainScene& scene = terrainScene(kWithLevels);
        const auto meshOf = [&](const SectionPos& pos) { return rollingGround(pos, closed); };
        for (int i = 0; i < 36; ++i) {
            const SectionPos root{i % 6 - 1, -1, i / 6 - 3, kTopLevel};
            scene.set(root, meshOf(root));
        }
        View view = scene.createView({.lodPixels = 5});
        std::size_t sky = 0;
        for (const double height : {0, 10, 25, 45}) {
            const Shot shot{makeCamera({{0.3, height, 0.4}, 5, -40}, {.fovDegrees = 45}, {0, 0, 128, 96})};
            sky += scene.exact(view, shot).backgroundSamples();
            const Frame frame = loadWanted(scene, view, shot, meshOf);
            sky += frame.backgroundSamples();
            EXPECT_TRUE(drewAtMost(frame, 0.3));
        }
        EXPECT_EQ(sky == 0, closed) << sky << " samples of sky";
    }
}

TEST_F(LevelOfDetail, HiddenTerrainIsNotWanted) {
    TerrainScene& scene = terrainScene(kWithLevels);
    const SectionMesh wall = World().fill({0, 0, 0}, {0, 15, 15}, kStone).mesh({});
    for (int i = 0; i < 25; ++i) {
        const SectionPos pos{2, i % 5 - 2, i / 5 - 2, kTopLevel};
        scene.terrain().set(pos, wall, true);
        scene.track(pos);
    }
    const SectionPos inSight{0, 0, 0, kTopLevel};
    const SectionPos behindWall{4, 0, 0, kTopLevel};
    for (const SectionPos& pos : {inSight, behindWall, SectionPos{-3, 0, 0, kTopLevel}}) scene.set(pos, meshOfQuads(9));
    View view = scene.createView();
    const auto wantedKeys = [&](const Pose& pose) {
        scene.settle(view, {makeCamera(pose, {.fovDegrees = 60, .nearPlane = 1})});
        glFinish();
        std::set<std::uint64_t> keys;
        for (const SectionPos& pos : scene.terrain().wanted(view)) EXPECT_TRUE(keys.insert(sectionKey(pos)).second);
        return keys;
    };
    const auto childKeys = [](const SectionPos& parent, int first) {
        std::set<std::uint64_t> keys;
        for (int child = first; child < 8; ++child) keys.insert(sectionKey(childOf(parent, child)));
        return keys;
    };
    const Pose before{{-30, 20, kRootBlocks / 2}};
    EXPECT_EQ(wantedKeys(before), childKeys(inSight, 0));
    scene.set(childOf(inSight, 0), {});
    EXPECT_EQ(wantedKeys(before), childKeys(inSight, 1));
    EXPECT_EQ(wantedKeys({{3 * kRootBlocks, 20, kRootBlocks / 2}}), childKeys(behindWall, 0));
}

TEST_F(LevelOfDetail, LevelsAboveTheHighestAreRefused) {
    EXPECT_NE(errorOf([] { terrainScene(kWithLevels).set({0, 0, 0, kTopLevel + 1}, meshOfQuads(1)); }), "no error");
    EXPECT_NE(errorOf([] { terrainScene().set({0, 0, 0, 1}, meshOfQuads(1)); }), "no error");
}

TEST_F(LevelOfDetail, AllOfManyRequestsComeNearestFirstAndNoneOfARemovedParent) {
    TerrainScene& scene = terrainScene(kWithLevels);
    constexpr int kSide = 80;
    for (int i = 0; i < kSide * kSide; ++i) scene.set({i % kSide, -1, i / kSide, kTopLevel}, {});
    View view = scene.createView();
    const glm::dvec3 eye(4500, 4000, 4700);
    scene.renderCulled(view, {makeCamera({eye, 0, -90}, {.fovDegrees = 110, .farPlane = 9000}, {0, 0, 256, 256})});
    glFinish();
    const std::span<const SectionPos> wanted = scene.terrain().wanted(view);
    ASSERT_EQ(wanted.size(), 8U * kSide * kSide);
    const SectionPos nearest{4500 / kRootBlocks, -1, 4700 / kRootBlocks, kTopLevel};
    EXPECT_EQ(wanted[0].parent(), nearest);
    EXPECT_TRUE(std::ranges::is_sorted(wanted, {}, [&](const SectionPos& pos) {
        return glm::distance(eye, glm::dvec3(pos.parent().origin() + kRootBlocks / 2));
    }));
    scene.remove(nearest);
    EXPECT_EQ(scene.terrain().wanted(view).size(), 8U * (kSide * kSide - 1));
    EXPECT_NE(scene.terrain().wanted(view)[0].parent(), nearest);
}

TEST_F(LevelOfDetail, AViewCanFollowTheLevelsOfAnother) {
    TerrainScene& scene = terrainScene(kWithLevels);
    for (int i = 0; i < 16; ++i) scene.set({i % 4, -1, i / 4, kTopLevel}, sheet({0, -1, 0, kTopLevel}));
    View all = scene.createView();
    const Shot sun{makeCamera({{128, 60, 128}, 0, -90}, {.parallelHalfHeight = 128}, {0, 0, 64, 64})};
    loadWanted(scene, all, sun, sheet);

    View player = scene.createView({.lodPixels = 2});
    const Shot fromEye{makeCamera({{20, 30, 20}, 45, -30}, {}, {0, 0, 96, 96})};
    const Frame seen = scene.exact(player, fromEye);
    View cascade = scene.createView();
    // The first call of a culled frame sets its camera.
    int calls = 0;
    scene.aroundCalls = [&](const std::function<void()>& call, bool) {
        call();
        if (calls++ == 0) cascade.followLevels(player);
    };
    const Frame shadow = scene.exact(cascade, sun);
    std::set<int> levels;
    for (int pixel = 0; pixel < 96 * 96; ++pixel) {
        const glm::dvec3 ground = groundAt(fromEye.camera, pixel);
        const glm::dvec3 fromBorder = glm::abs(ground - 16.0 * glm::round(ground / 16.0));
        if (levelAt(seen, pixel) < 0 || std::min(fromBorder.x, fromBorder.z) < 0.1) continue;
        const int below = static_cast<int>(ground.x / 4) * 64 + static_cast<int>(ground.z / 4);
        ASSERT_EQ(levelAt(shadow, below), levelAt(seen, pixel));
        levels.insert(levelAt(seen, pixel));
    }
    EXPECT_EQ(levels.size(), 3U);
    EXPECT_EQ(levelAt(scene.exact(cascade, sun), 64 * 64 - 1), 0);
}

TEST_F(LevelOfDetail, AMissingLevelIsWarnedOf) {
    for (const bool fineFirst : {true, false}) {
        std::string warnings;
        Terrain terrain({.culler = descWarningInto(warnings), .maxLevel = 2});
        for (const int level : {2, 1, 0}) terrain.set({0, 0, 0, level}, {});
        terrain.set({8, 0, 0, fineFirst ? 0 : 2}, {});
        EXPECT_EQ(warnings, "");
        terrain.set(fineFirst ? SectionPos{2, 0, 0, 2} : SectionPos{32, 0, 0, 0}, {});
        EXPECT_NE(warnings.find("missing level"), std::string::npos);
    }
}

}  // namespace
}  // namespace terracull::test
