// The benchmark, and the strategies that it compares with the library's own.
#include "app/command_line_fixture.hpp"

namespace viewer::test {
namespace {

TEST_F(CommandLine, AHostsMeshesMatchPlainDraws) {
    for (const std::string variant : {"--path cave", "--path ground --render deferred --shadows --depth standard",
                                      "--path teleport --msaa 4 --offset 30000000,0,-30000000 --no-restore-state"}) {
        const std::string command = "verify --radius 3 --size 160x90 --frames 3 " + variant;
        const Json sections = json(command + " --cull mesh-sections");
        const Json faces = json(command + " --cull mesh-faces");
        EXPECT_EQ(sections.at("wrong_pixels"), 0) << variant;
        EXPECT_EQ(faces.at("wrong_pixels"), 0) << variant;
        EXPECT_GT(faces.at("quads_visible"), 0) << variant;
        EXPECT_GE(faces.at("quads_submitted"), faces.at("quads_visible")) << variant;
        EXPECT_LT(faces.at("quads_submitted"), sections.at("quads_submitted")) << variant;
    }
}

TEST_F(CommandLine, TheBaselinesAreExactWithinTheFog) {
    for (const std::string path : {"play", "air", "cave"}) {
        const std::string command = "verify --radius 8 --size 160x90 --frames 2 --path " + path + " --cull ";
        const auto submitted = [&](const std::string& strategy) {
            const Json result = json(command + strategy);
            EXPECT_EQ(result.at("wrong_pixels"), 0) << path << ' ' << strategy;
            EXPECT_GT(result.at("quads_visible"), 0) << path << ' ' << strategy;
            return result.at("quads_submitted").get<double>();
        };
        const double inFrustum = submitted("cpu-frustum");
        EXPECT_LT(submitted("cpu-graph"), inFrustum) << path;
        if (path == "air") {
            EXPECT_NEAR(submitted("gpu-frustum"), inFrustum, 0.05 * inFrustum);
        }
    }
}

// Without them, the search keeps three quarters of what is in this frustum.
TEST_F(CommandLine, CaveCullingNarrowsItsSlopes) {
    const Json result = json("bench --radius 12 --size 160x90 --frames 2 --path play --cull cpu-graph,cpu-frustum");
    const auto quadsOf = [&](const char* name) -> double { return result["strategies"][name]["quads_submitted"]; };
    EXPECT_LT(quadsOf("cpu-graph"), 0.7 * quadsOf("cpu-frustum"));
}

TEST_F(CommandLine, CaveCullingIsExactFromInsideRockAndOutsideTheWorld) {
    for (const std::string camera : {"--path teleport --frames 6", "--frames 1 --eye=5,-90,3 --look-at 40,0,30"}) {
        const Json result = json("verify --radius 8 --size 160x90 --cull cpu-graph " + camera);
        EXPECT_EQ(result.at("wrong_pixels"), 0) << camera;
        EXPECT_GT(result.at("quads_visible"), 0) << camera;
    }
}

TEST_F(CommandLine, BenchGivesEachFrameAndTheirSummaries) {
    const Json result = json("bench --radius 2 --size 96x54 --frames 4 --path play --cull full --settle 1");
    const Json& full = result.at("strategies").at("full");
    const auto times = full.at("each_frame").at("ms").get<std::vector<double>>();
    ASSERT_EQ(times.size(), 4U);
    EXPECT_EQ(full.at("frame_max_ms"), std::ranges::max(times));
    EXPECT_NEAR(full.at("frame_mean_ms").get<double>(), (times[0] + times[1] + times[2] + times[3]) / 4.0, 1e-9);
    EXPECT_EQ(full.at("each_frame").at("quads_submitted").size(), 4U);
    EXPECT_GT(full.at("cutouts_submitted"), 0);
}

TEST_F(CommandLine, BenchCountsWhatAMeshStoreHolds) {
    const Json result = json("bench --radius 2 --size 96x54 --frames 2 --cull mesh-sections,mesh-faces");
    const Json& store = result.at("mesh_store");
    const auto faces = store.at("grid_faces").get<std::uint64_t>() + store.at("other_faces").get<std::uint64_t>();
    EXPECT_EQ(faces, result.at("quads_resident"));
    EXPECT_EQ(store.at("mesh_bytes"), faces * 4 * 16);
    EXPECT_GT(store.at("live_bytes"), store.at("mesh_bytes"));
    EXPECT_GT(result.at("strategies").at("mesh-faces").at("quads_submitted"), 0);
}

}  // namespace
}  // namespace viewer::test
