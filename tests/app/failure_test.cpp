// What the viewer says when it is asked for the impossible, or runs short of something.
#include "app/command_line_fixture.hpp"

namespace viewer::test {
namespace {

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

}  // namespace
}  // namespace viewer::test
