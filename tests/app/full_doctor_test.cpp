// `doctor --full`, mostly over a script that stands in for chunk-viewer on machines that are not at hand.
#include "app/viewer_fixture.hpp"
#include "doctor/checks.hpp"
#include "doctor/full_check.hpp"

#include <nlohmann/json.hpp>

namespace viewer::test {
namespace {

constexpr std::size_t kAllChecks = 2 + std::size(kVerifyChecks) + std::size(kBenchChecks);

/// A fast card with 4 GiB free, on which a radius of 128 would not fit.
constexpr const char* kHealthyCard = R"(
doctor*) echo '{"renderer":"A card","msaa_samples":[8,4,2],"free_gpu_mib":4096,"workarounds":[{"name":"w",'\
'"text":"Why."}],"faults":[{"name":"f","text":"The cure."}]}' ;;
verify*) echo "The driver's own chatter"; echo '{"wrong_pixels":0,"quads_visible":5,"quads_submitted":7}' ;;
bench*) radius=$(echo "$*" | sed 's/.*--radius \([0-9]*\).*/\1/')
    echo '{"frames":8,"reserved_bytes":'$((radius * radius * 262144))',"strategies":{"full":{"frame_ms":1.25,'\
'"stage_ms":{"shadows":0,"late_cull":0.75}}}}' ;;
)";

class FullDoctor : public ViewerTest {
protected:
    /// `cases` are a shell's, on the arguments, and come before the healthy card's.
    FullCheckTotals examine(const std::string& cases, double budgetSeconds = 280.0, double silenceSeconds = 60.0) {
        const fs::path script = folder / "stand-in";
        std::ofstream(script) << "#!/bin/sh\ncase \"$*\" in\n" << cases << kHealthyCard << "esac\n";
        fs::permissions(script, fs::perms::owner_all);
        testing::internal::CaptureStderr();
        FullCheckTotals totals = runFullCheck({.program = script.string(),
                                               .out = folder / "report.md",
                                               .budgetSeconds = budgetSeconds,
                                               .silenceSeconds = silenceSeconds});
        progress = testing::internal::GetCapturedStderr();
        report = readFile(folder / "report.md");
        EXPECT_EQ(totals.passed + totals.failed + totals.leftOut, kAllChecks);
        return totals;
    }

    void expectInReport(std::initializer_list<const char*> texts) const {
        for (const char* text : texts) EXPECT_NE(report.find(text), std::string::npos) << text << '\n' << report;
    }

    std::string report;
    std::string progress;
};

TEST_F(FullDoctor, ACardGetsFullSizeAndLosesOnlyWhatItLacks) {
    const FullCheckTotals totals = examine("");
    EXPECT_EQ(totals.failed, 0U);
    EXPECT_TRUE(totals.verified);
    expectInReport({"## terracull on A card", "- **w**: Why.",
                    "`chunk-viewer verify --path air --size 1920x1080 --radius 32 --frames 60`",
                    "`chunk-viewer bench --radius 32 --frames 240`", "| `full` | 1.25 |", "| `late_cull` |", "| 0.75 |",
                    "| MSAA 8 | passed |", "| MSAA 16 | left out: the driver does not offer 16 samples |",
                    "--radius 128 --frames 240`: left out: it would take about"});
    EXPECT_EQ(report.find("Unfinished"), std::string::npos);
    EXPECT_NE(progress.find("[3 of " + std::to_string(kAllChecks) + "] Ground path"), std::string::npos) << progress;
}

TEST_F(FullDoctor, ItCarriesOnPastEachKindOfFailure) {
    const FullCheckTotals totals = examine(R"(
"verify --path ground --size"*) echo '{"wrong_pixels":3,"quads_visible":5}'; exit 1 ;;
"verify --path air --size"*) echo "the context is lost" >&2; exit 3 ;;
"verify --path teleport --size"*) kill -KILL $$ ;;
*"--render deferred"*) exec sleep 60 ;;
*"--ortho"*) echo '{"wrong_pixels":0,"quads_visible":0}' ;;
"bench --radius 16"*) ;;)",
                                           280.0, 2.0);
    EXPECT_EQ(totals.failed, 6U);
    ASSERT_EQ(totals.faults.size(), 1U);
    expectInReport({"**6 failed**", "FAILED: 3 wrong pixels", "FAILED: exit status 3", "the context is lost",
                    "FAILED: crashed", "FAILED: hung", "FAILED: no quad was in view", "FAILED: it printed no result",
                    "| All at once | passed |", "--radius 32 --frames 240`:  sections"});
    EXPECT_LT(report.find("The cure."), report.find("### Failures"));
}

TEST_F(FullDoctor, ASlowMachineGetsLessAndStopsOnTime) {
    const FullCheckTotals totals = examine(R"(
bench*) echo '{"strategies":{"full":{"frame_ms":900}}}' ;;
verify*) exec sleep 60 ;;)",
                                           2.0);
    EXPECT_EQ(totals.failed, 0U);
    EXPECT_FALSE(totals.verified);
    EXPECT_LT(totals.seconds, 30.0);
    expectInReport({"--size 321x181 --radius 8 --frames 2", "| Ground path | left out: stopped when the time ran out",
                    "| Air path | left out: no time was left", "left out: it would take more than the 0 s"});
}

TEST_F(FullDoctor, ItReadsWhatTheRealCommandsPrint) {
    // The last value of an option counts.
    const std::string real = "exec '" CHUNK_VIEWER "' \"$@\"";
    const FullCheckTotals totals =
        examine("doctor*) " + real + " ;;\n" + R"("verify --path teleport --size"* | "bench --radius 8"*) )" + real +
                " --path teleport --size 96x54 --radius 2 --frames 2 ;;");
    EXPECT_EQ(totals.failed, 0U);
    expectInReport({"| `exact` | true |", "| `profile` | core |", "| Teleport path | passed | 0 |", "| `cpu-graph` |",
                    "| `early_draw` |"});
}

TEST_F(FullDoctor, WithoutADriverEveryCommandIsStillUnderstood) {
    writeSteps();
    const Words start{"__EGL_VENDOR_LIBRARY_FILENAMES=" + (folder / "none.json").string(), CHUNK_VIEWER};
    Process process(folder, start + "doctor --full steps.vox --no-indirect-count --json");
    EXPECT_EQ(process.wait(), 3) << process.err();
    const nlohmann::json result = nlohmann::json::parse(process.out());
    EXPECT_EQ(result.at("passed"), 0);
    EXPECT_GT(result.at("failed"), std::size(kVerifyChecks));
    EXPECT_EQ(result.at("report"), (folder / "chunk-viewer-doctor-1.md").string());

    report = readFile(folder / "chunk-viewer-doctor-1.md");
    expectInReport({"no driver offers", "`chunk-viewer verify steps.vox --tile --path air --no-indirect-count "});
    EXPECT_EQ(report.find("exit status 2"), std::string::npos) << report;
}

}  // namespace
}  // namespace viewer::test
