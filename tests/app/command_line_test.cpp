#include "app/viewer_fixture.hpp"
#include "world/world.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace viewer::test {
namespace {

using Json = nlohmann::json;

class CommandLine : public ViewerTest {
protected:
    struct Outcome {
        int status = 0;
        std::string out;
        std::string err;
    };

    Outcome run(const std::string& arguments, const Words& start = {CHUNK_VIEWER}) const {
        Process process(folder, start + arguments);
        return {process.wait(), process.out(), process.err()};
    }

    /// Parsing fails if stdout holds anything besides the object.
    Json json(const std::string& arguments, const Words& start = {CHUNK_VIEWER}) const {
        const Outcome outcome = run(arguments + " --json", start);
        EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
        return Json::parse(outcome.out);
    }

    std::vector<float> readPfm(const std::string& name, int width, int height) const {
        const std::string header = "Pf\n" + std::to_string(width) + " " + std::to_string(height) + "\n-1.0\n";
        const std::string bytes = readFile(folder / name);
        std::vector<float> values(static_cast<std::size_t>(width) * height);
        if (!bytes.starts_with(header) || bytes.size() != header.size() + values.size() * sizeof(float)) {
            throw std::runtime_error(name + " is not the PFM that was asked for");
        }
        std::memcpy(values.data(), bytes.data() + header.size(), values.size() * sizeof(float));
        return values;
    }

    /// Runs the viewer from a shell, in which it is "$@".
    Outcome runInShell(const std::string& script, const std::string& arguments) const {
        return run(arguments, {"sh", "-c", script, "sh", CHUNK_VIEWER});
    }

    /// pair.vox: a cube of 4 voxels a side at the origin, and another at `place`, in the file's axes.
    void writePair(const std::string& place, bool glass = false) const {
        const auto word = [](std::size_t value) {
            return std::string{static_cast<char>(value), static_cast<char>(value >> 8), '\0', '\0'};
        };
        const auto chunk = [&](const char* id, const std::string& body) {
            return id + word(body.size()) + word(0) + body;
        };
        const auto entry = [&](const std::string& key, const std::string& value) {
            return word(1) + word(key.size()) + key + word(value.size()) + value;
        };
        std::string voxels;
        for (int i = 0; i < 64; ++i) {
            for (const int byte : {i % 4, i / 4 % 4, i / 16, 30}) voxels += static_cast<char>(byte);
        }
        const std::string none(4, '\xFF');
        const std::string children =
            chunk("SIZE", word(4) + word(4) + word(4)) + chunk("XYZI", word(64) + voxels) +
            chunk("nGRP", word(0) + word(0) + word(2) + word(1) + word(2)) +
            chunk("nSHP", word(1) + word(0) + word(1) + word(0) + word(0)) +
            chunk("nTRN", word(2) + word(0) + word(1) + none + none + word(1) + entry("_t", place)) +
            (glass ? chunk("MATL", word(30) + entry("_type", "_glass")) : "");
        std::ofstream(folder / "pair.vox", std::ios::binary)
            << "VOX " << word(150) << "MAIN" << word(0) << word(children.size()) << children;
    }
};

TEST_F(CommandLine, BadArgumentsAreNamedAndLeaveNothing) {
    const std::pair<const char*, const char*> cases[] = {
        {"render", "--out"},
        {"info", "WORLD"},
        {"rendre a", "not a command"},
        {"info a b", "second WORLD"},
        {"info missing", "missing"},
        {"render missing --out a.png", "missing"},
        {"render --out nowhere/a.png", "nowhere"},
        {"render --out a.png --depth-out a.png", "same file"},
        {"render --out r.0.0.mca", "world's file"},
        {"verify --out a.png", "--out"},
        {"verify --nonsense", "--nonsense"},
        {"verify --eye", "--eye"},
        {"verify --eye 1,2", "--eye"},
        {"verify --eye 1,2,nan", "--eye"},
        {"verify --eye 1e9,0,0", "--eye"},
        {"verify --eye 1,2,3 --look-at 1,2,3", "no direction"},
        {"verify --eye 9000000,0,0 --offset 30000000,0,0", "--offset"},
        {"verify --offset 8,0,0", "multiples of 16"},
        {"verify --size 0x10", "--size"},
        {"verify --size 100", "--size"},
        {"verify --fov 180", "--fov"},
        {"verify --ortho 0", "--ortho"},
        {"verify --msaa 3", "--msaa"},
        {"verify --depth sideways", "reversed, standard"},
        {"verify --radius=-1", "--radius"},
        {"verify --radius 2.5", "--radius"},
        {"verify --radius 4000 --path teleport", "--lod"},
        {"verify --frames 0", "--frames"},
        {"verify --path sea", "ground, air, cave, teleport"},
        {"verify --cull some", "--cull"},
        {"verify --cull off,full", "bench"},
        {"verify --cull mesh-faces --lod 4", "--lod"},
        {"fly --cull mesh-sections", "render, verify and bench"},
        {"bench --cull full,full", "once"},
        {"verify --render raytraced", "--render"},
        {"verify --lights=-1", "--lights"},
        {"verify --lod=-4", "--lod"},
        {"doctor a", "--full"},
        {"doctor --seconds 9", "--full"},
        {"verify --full", "doctor"},
        {"doctor --full missing", "missing"},
        {"doctor --full --radius 4", "--radius"},
        {"doctor --full --out nowhere/a.md", "nowhere"},
        {"info a --threads 0", "--threads"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = run(arguments + std::string(" --json"));
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_NE(outcome.err.find(cause), std::string::npos) << arguments << '\n' << outcome.err;
    }
    EXPECT_FALSE(fs::exists(folder / "a.png"));
}

TEST_F(CommandLine, OnlyInfoWorksWithoutGl) {
    writeSteps();
    const Words noDriver{"__EGL_VENDOR_LIBRARY_FILENAMES=" + (folder / "none.json").string(), CHUNK_VIEWER};
    const Outcome outcome = run("render steps.vox --out a.png", noDriver);
    EXPECT_EQ(outcome.status, 3);
    EXPECT_NE(outcome.err.find("OpenGL"), std::string::npos);
    // The mean column is 2 + 1 + 2.5 high.
    EXPECT_EQ(json("info steps.vox", noDriver), (Json{{"models", 1}, {"model_voxels", 24 * 24 * 11 / 2}}));
}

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

TEST_F(CommandLine, OutputThatCannotBeWrittenIsAnError) {
    writeSteps();
    const std::string small = " steps.vox --size 16x9 --frames 1 --shading plain --eye 0,30,0 ";
    for (const std::string& arguments : Words{"--help", "--version", "info steps.vox", "info steps.vox --json",
                                              "render" + small + "--out a.png", "bench" + small + "--cull full"}) {
        const Outcome outcome = runInShell(R"(exec "$@" >/dev/full)", arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_NE(outcome.err.find("standard output: No space left"), std::string::npos) << outcome.err;
    }
    for (const char* files : {"--out /dev/full", "--out a.png --depth-out /dev/full"}) {
        const Outcome outcome = run("render" + small + files);
        EXPECT_EQ(outcome.status, 2) << files;
        EXPECT_NE(outcome.err.find("/dev/full: No space left"), std::string::npos) << outcome.err;
    }
}

TEST_F(CommandLine, RunningOutOfThreadsOrMemoryIsAnError) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer cannot start under a limit on address space";
#endif
    // A header that lists 1,024 chunks.
    std::string region;
    for (int i = 0; i < 2048; ++i) region += std::string{0, 0, 2, 1};
    std::ofstream(folder / "r.0.0.mca", std::ios::binary) << region;
    const Outcome threads = runInShell(R"(ulimit -s 2000000; ulimit -v 1500000; exec "$@")", "info . --threads 256");
    EXPECT_EQ(threads.status, 2);
    EXPECT_NE(threads.err.find("cannot start a thread"), std::string::npos) << threads.err;

    std::ofstream(folder / "large.vox") << "VOX ";
    fs::resize_file(folder / "large.vox", 900 << 20);
    const Outcome memory = runInShell(R"(ulimit -v 500000; exec "$@")", "info large.vox");
    EXPECT_EQ(memory.status, 2);
    EXPECT_NE(memory.err.find("out of memory"), std::string::npos) << memory.err;

    // Whichever allocation is the first to fail, the viewer's own or the driver's.
    writeSteps();
    for (int mib = 320; mib <= 800; mib += 40) {
        const Outcome outcome =
            runInShell("ulimit -c 0; ulimit -v " + std::to_string(mib << 10) + R"(; LP_NUM_THREADS=2 exec "$@")",
                       "render steps.vox --size 8192x8192 --threads 2 --out a.png");
        EXPECT_GE(outcome.status, 2) << mib << '\n' << outcome.err;
        EXPECT_NE(outcome.err.find("chunk-viewer: "), std::string::npos) << mib << '\n' << outcome.err;
    }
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
    EXPECT_EQ(store.at("host_bytes"), faces * 4 * 16);
    EXPECT_GT(store.at("live_bytes"), store.at("host_bytes"));
    EXPECT_GT(result.at("strategies").at("mesh-faces").at("quads_submitted"), 0);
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
