// What the GPU tests start from. Making an instance compiles shaders, so scenes are kept and handed out again, empty.
#pragma once

#include "support/host_scene.hpp"
#include "support/mesh_scene.hpp"
#include "support/terrain_scene.hpp"

#include <gtest/gtest.h>

namespace terracull::test {

HostScene& hostScene(const HostSetup& setup = {}, bool indirectCount = true);
TerrainScene& terrainScene(const TerrainSetup& setup = {});
MeshScene& meshScene(const MeshSetup& setup = {});

// Each distinct setup is one more instance to compile, so the tests share these.
inline constexpr TerrainSetup kPagedWithoutCount{.indirectCount = false, .pageBytes = 32768};
inline constexpr TerrainSetup kWithLevels{.maxLevel = 2};
inline constexpr TerrainSetup kWithLooks{.padding = 0.125F, .looks = true};

inline MeshStore& meshStoreOf(Scene& scene) {
    return dynamic_cast<MeshScene&>(scene).store();
}

inline Terrain& terrainOf(Scene& scene) {
    return dynamic_cast<TerrainScene&>(scene).terrain();
}

/// Throws if the section is not there.
SectionHandle handleOf(Scene& scene, Pass pass, const SectionPos& pos);

/// Layers of `side` by `side` sections, from y = 0 down.
inline SectionPos gridPos(int index, int side = 4) {
    return {index % side, -(index / side / side), index / side % side};
}

/// Looks down on the first four by four sections of gridPos(), with one pixel to a block.
inline Shot fromAbove() {
    return {makeCamera({{32, 60, 32}, 0, -90}, {.parallelHalfHeight = 32}, {0, 0, 64, 64})};
}

/// A parallel view along +X in which pixel (x, y) looks down the row of blocks at z = x, y = y.
inline Camera blockPerPixel(const Viewport& viewport, const glm::dvec2& slidePixels = glm::dvec2(0)) {
    const Pose pose{{0, viewport.height / 2.0 + slidePixels.y, viewport.width / 2.0 + slidePixels.x}};
    return makeCamera(pose, {.parallelHalfHeight = viewport.height / 2.0, .farPlane = 200}, viewport);
}

/// hills(2), made once.
const World& smallHills();

class GpuTest : public testing::Test {
protected:
    /// Not in SetUp(), since the members of a fixture may need it.
    GpuTest() { useSharedContext(); }
    void TearDown() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }
};

enum class Meshes { Host, Terrain, MeshStore };

/// A test that runs with a host's own meshes, with Terrain and with MeshStore.
class SceneTest : public GpuTest, public testing::WithParamInterface<Meshes> {
protected:
    struct Options {
        bool indirectCount = true;
        Submission submission = Submission::Retained;
        float padding = 0;
    };

    static bool isTerrain() { return GetParam() == Meshes::Terrain; }
    static bool isMeshStore() { return GetParam() == Meshes::MeshStore; }
    /// MeshStore has no immediate lists, so it ignores `submission`.
    static Scene& emptyScene(const Options& options);
    static Scene& emptyScene() { return emptyScene({}); }
    static Scene& sceneOf(const World& world);
    /// A new instance, for a test that alters the driver.
    static std::unique_ptr<Scene> newScene(const CullerDesc& desc = testCullerDesc());
};

void PrintTo(Meshes meshes, std::ostream* out);

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class name.
#define TERRACULL_SCENE_SUITE(Suite)                                                                     \
    class Suite : public SceneTest {};                                                                   \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Meshes::Host, Meshes::Terrain, Meshes::MeshStore), \
                             testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

/// The name of the error that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);
#define EXPECT_ERROR(code, ...) EXPECT_EQ(errorOf([&] { (void)(__VA_ARGS__); }), errorName(ErrorCode::code))

/// Passes if the frame drew no more than this share of the resident quads.
testing::AssertionResult drewAtMost(const Frame& frame, double share);

/// Waits for the GPU, so that the report is of the view's newest frame.
const ViewReport& finishedReport(View& view);

}  // namespace terracull::test
