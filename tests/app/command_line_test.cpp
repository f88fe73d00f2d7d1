#include "app/command_line_fixture.hpp"
#include "world/world.hpp"

namespace viewer::test {
namespace {

TEST_F(CommandLine, DepthFileHoldsDistancesBottomRowFirst) {
    const World world({.path = writeSteps()});
    for (const std::string variant : {"", "--depth standard", "--offset=30000000,-160,-30000000"}) {
        // One pixel a block, with +X to the right and -Z up.
        const Json result = json(
            "render steps.vox --out a.png --depth-out a.pfm --size 80x64 --ortho 64 --eye=-2,50,3 --look-at -2,0,3 " +
            variant);
        EXPECT_GT(result.at("quads_submitted"), 0);
        EXPECT_GT(result.at("quads_resident"), result.at("quads_submitted"));
        EXPECT_NE(result.at("renderer"), "");

        const std::vector<float> depths = readPfm("a.pfm", 80, 64);
        int covered = 0;
        for (int i = 0; i < 80 * 64; ++i) {
            const std::optional<int> top = world.surfaceHeight(-2 - 40 + i % 80, 3 + 31 - i / 80);
            ASSERT_NEAR(depths[i], top ? 50 - *top : 0, 0.01) << variant << " pixel " << i;
            covered += top ? 1 : 0;
        }
        EXPECT_EQ(covered, 24 * 24);
    }
}

TEST_F(CommandLine, WithoutADisplayItSavesAPictureAndSaysWhere) {
    std::ofstream(folder / "chunk-viewer-1.png") << "the user's";
    const Outcome outcome = run("--radius 2 --size 96x54");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_NE(outcome.out.find("chunk-viewer-2.png"), std::string::npos);
    EXPECT_EQ(readFile(folder / "chunk-viewer-1.png"), "the user's");
    const Picture picture(folder / "chunk-viewer-2.png");
    EXPECT_EQ(picture.width, 96);
    EXPECT_EQ(picture.height, 54);
}

TEST_F(CommandLine, AWideSceneIsLoadedWholeUnlessARadiusIsGiven) {
    writePair("800 800 0");
    const std::string render = "render pair.vox --shading plain --size 64x36 --out a.png --depth-out a.pfm ";
    const auto covered = [&] {
        return std::ranges::count_if(readPfm("a.pfm", 64, 36), [](float depth) { return depth > 0.0F; });
    };
    // Each cube lies in eight sections.
    EXPECT_EQ(json(render).at("sections_resident"), 16);
    EXPECT_GT(covered(), 64 * 36 / 50);
    EXPECT_EQ(json(render + "--radius 32").at("sections_resident"), 8);
    EXPECT_GT(covered(), 64 * 36 / 50);
    EXPECT_EQ(json("bench pair.vox --size 16x9 --frames 1 --cull full --path teleport").at("sections_resident"), 16);

    // Only the far cube is in this view, so fog over it would leave no terrain.
    const Outcome far = run("pair.vox --size 64x36 --eye 0,20,0 --look-at 800,0,-800 --fov 1");
    EXPECT_EQ(far.status, 0);
    EXPECT_EQ(far.err.find("no terrain"), std::string::npos) << far.err;

    writePair("900000 0 0");
    const Outcome huge = run(render);
    EXPECT_NE(huge.err.find("Part of the scene is left out"), std::string::npos) << huge.err;
    EXPECT_GT(covered(), 64 * 36 / 50);
}

TEST_F(CommandLine, APictureWithoutTerrainSaysWhy) {
    const auto log = [&](const std::string& more) {
        const Outcome outcome = run("render pair.vox --size 32x18 --out a.png " + more);
        EXPECT_EQ(outcome.status, 0) << more << '\n' << outcome.err;
        return outcome.err;
    };
    writePair("0 0 40");
    const std::pair<const char*, const char*> cases[] = {
        {"--eye 500,0,0 --look-at 0,0,0 --radius 2", "no visible block is within --radius 2"},
        {"--eye 20,0,0 --look-at 30,0,0 --offset 160,0,0", "the camera looks away"},
        {"--eye 0.5,0.5,0.5 --look-at 9,0,0", "the eye is inside"},
        {"--eye 135,0,0 --look-at 0,0,0 --radius 8 --fov 2", "fog hides"},
    };
    for (const auto& [camera, cause] : cases) {
        const std::string said = log(camera);
        EXPECT_NE(said.find(std::string("has no terrain in it: ") + cause), std::string::npos) << said;
    }
    EXPECT_EQ(log("").find("no terrain"), std::string::npos);
    writePair("0 0 40", true);
    EXPECT_EQ(log("--depth-out a.pfm").find("no terrain"), std::string::npos);
    EXPECT_EQ(std::ranges::max(readPfm("a.pfm", 32, 18)), 0.0F) << "glass leaves no depth";
}

TEST_F(CommandLine, AnObserverSeesOnlyWhatTheCameraKept) {
    const auto covered = [&](const std::string& strategy) {
        json(
            "render --radius 3 --size 96x54 --frames 3 --eye 0,150,0 --look-at 20,100,0 --observer-eye 0,300,1 "
            "--out a.png --depth-out a.pfm --cull " +
            strategy);
        return std::ranges::count_if(readPfm("a.pfm", 96, 54), [](float depth) { return depth > 160.0F; });
    };
    const auto kept = covered("full");
    EXPECT_GT(kept, 0);
    EXPECT_LT(kept, covered("off") * 3 / 4);
}

TEST_F(CommandLine, VerifyFindsNoWrongPixelOnAnyPath) {
    for (const std::string variant : {"--path ground", "--path ground --shading plain", "--path air --radius 8 --lod 4",
                                      "--path cave --cull sections", "--path teleport --offset 30000000,0,-30000000"}) {
        const Json result = json("verify --radius 3 --size 160x90 --frames 3 " + variant);
        EXPECT_EQ(result.at("frames"), 3);
        EXPECT_EQ(result.at("wrong_pixels"), 0) << variant;
        EXPECT_GT(result.at("quads_visible"), 0) << variant;
        EXPECT_GE(result.at("quads_submitted"), result.at("quads_visible")) << variant;
        EXPECT_GT(result.at("quads_resident"), result.at("quads_submitted")) << variant;
    }
}

TEST_F(CommandLine, PlainShadingAndOrdinaryVerticesKeepThePlainMeshes) {
    const auto bench = [&](const std::string& more) {
        return json("bench --radius 1 --size 64x36 --frames 1 --eye 0,150,0 " + more);
    };
    const Json plain = bench("--cull full");
    const Json mixed = bench("--cull cpu-frustum,full --shading textured");
    const Json look = bench("--cull full --shading textured");
    EXPECT_EQ(plain.at("game_look"), false);
    EXPECT_EQ(mixed.at("game_look"), false);
    EXPECT_EQ(look.at("game_look"), true);
    EXPECT_EQ(mixed.at("live_bytes"), plain.at("live_bytes"));
    EXPECT_GT(look.at("live_bytes"), plain.at("live_bytes"));
}

TEST_F(CommandLine, ACaveIsDarkUnlessLightIsOff) {
    const auto brightness = [&](const std::string& more) {
        json("render --radius 2 --size 64x36 --path cave --out a.png " + more);
        std::vector<std::uint8_t> values = Picture(folder / "a.png").rgb;
        std::ranges::sort(values);
        return values[values.size() / 2];
    };
    EXPECT_LT(2 * brightness(""), brightness("--no-light"));
}

TEST_F(CommandLine, PlantsSwayByTheFramesNumberUnlessTheyAreHeld) {
    // The cameras of a path move, so the first frame's is repeated.
    const Json start = json("render --radius 1 --size 16x9 --path ground --out a.png");
    const auto position = [&](const char* key) {
        const std::string list = start.at(key).dump();
        return list.substr(1, list.size() - 2);
    };
    const auto depths = [&](const std::string& more) {
        json("render --radius 1 --size 160x90 --shading cluster --out a.png --depth-out a.pfm --eye=" +
             position("eye") + " --look-at=" + position("look_at") + " " + more);
        return readPfm("a.pfm", 160, 90);
    };
    const std::vector<float> later = depths("--frames 4");
    EXPECT_EQ(depths("--frames 4"), later);
    EXPECT_NE(depths("--frames 1"), later);
    EXPECT_EQ(depths("--frames 1 --no-sway"), depths("--frames 4 --no-sway"));
}

TEST_F(CommandLine, AClimbUnderLevelOfDetailShowsNoHole) {
    const Json result = json("fly --path ground --travel 0,2000,0 --frames 40 --radius 512 --lod 6 --size 160x90");
    EXPECT_GT(result.at("ground_pixels"), 40 * 160 * 90 / 8);
    EXPECT_EQ(result.at("hole_pixels"), 0);
}

TEST_F(CommandLine, DoctorDescribesTheDriverAndChecksIt) {
    const Json result = json("doctor");
    EXPECT_EQ(result.at("exact"), true);
    EXPECT_GE(result.at("max_storage_block_bytes"), 128 << 20);
    EXPECT_NE(result.at("version"), "");
    EXPECT_EQ(result.at("profile"), "core");
    EXPECT_EQ(result.at("restore_state"), true);
    EXPECT_TRUE(result.at("workarounds").is_array());
    EXPECT_TRUE(result.at("faults").is_array());
    const bool llvmpipe = result.at("renderer").get<std::string>().starts_with("llvmpipe");
    EXPECT_EQ(result.at("viewer_tunings").dump().find("flush-between-passes") != std::string::npos, llvmpipe);
}

TEST_F(CommandLine, ContextFlagsReachTheContextAndTheCuller) {
    const Json result = json("doctor --compatibility --no-restore-state --no-indirect-count --cull gpu-frustum");
    EXPECT_EQ(result.at("profile"), "compatibility");
    EXPECT_EQ(result.at("restore_state"), false);
    EXPECT_EQ(result.at("indirect_count"), false);
    EXPECT_EQ(result.at("exact"), true);
}

TEST_F(CommandLine, RealWorlds) {
    const char* worlds = std::getenv("TERRACULL_WORLDS");
    if (worlds == nullptr) GTEST_SKIP() << "TERRACULL_WORLDS is not set";
    std::ifstream table(fs::path(worlds) / "expected.tsv");
    std::string name;
    std::getline(table, name);
    int rows = 0;
    for (std::uint64_t chunks = 0, sections = 0, blocks = 0; table >> name >> chunks >> sections >> blocks; ++rows) {
        const Words start{CHUNK_VIEWER, "info", (fs::path(worlds) / name).string()};
        const Json expected{{"chunks", chunks}, {"sections", sections}, {"blocks", blocks}, {"damaged_chunks", 0}};
        EXPECT_EQ(json("", start), expected) << name;
    }
    EXPECT_GT(rows, 0);

    const std::string small = "--tile --radius 4 --size 320x180 --frames 2 ";
    for (const char* world : {"natural-1.8.7", "natural-1.18.1"}) {
        const Words start{CHUNK_VIEWER, "verify", (fs::path(worlds) / world).string()};
        const std::string plain = small + "--shading plain --cull ";
        for (const std::string strategy : {"full", "mesh-faces"}) {
            const Json result = json(plain + strategy, start);
            EXPECT_EQ(result.at("wrong_pixels"), 0) << world << ' ' << strategy;
            EXPECT_GT(result.at("quads_visible"), 200) << world << ' ' << strategy;
        }
        const Json look = json(small + "--cull full", start);
        EXPECT_EQ(look.at("game_look"), true) << world;
        EXPECT_EQ(look.at("wrong_pixels"), 0) << world;
        EXPECT_GT(look.at("quads_visible"), 100) << world;
        EXPECT_GT(look.at("cutouts_visible"), 0) << world;
    }
}

}  // namespace
}  // namespace viewer::test
