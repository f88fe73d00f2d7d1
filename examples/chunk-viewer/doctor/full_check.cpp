#include "doctor/full_check.hpp"

#include "doctor/bench_cost.hpp"
#include "doctor/checks.hpp"
#include "doctor/markdown.hpp"
#include "doctor/run_check.hpp"
#include "render/tunings.hpp"
#include "scene/log.hpp"
#include "scene/options.hpp"
#include "scene/stopwatch.hpp"
#include "system/ram.hpp"
#include "world/files.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

namespace viewer {
namespace {

constexpr std::size_t kCheckCount = 2 + std::size(kVerifyChecks) + std::size(kBenchChecks);
/// Shares of the time: what starting may take, with no shader in the driver's cache, and what `verify` may.
constexpr double kStartShare = 0.15;
constexpr double kVerifyShare = 0.45;
/// With level of detail, a run at any radius costs about what one at this radius does without.
constexpr int kRadiusLikeLod = 40;
constexpr double kFewestBenchFrames = 8;
constexpr double kMostBenchFrames = 240;

class Examination {
public:
    explicit Examination(const FullCheckDesc& desc) : desc_(desc) {
        findings_.budgetSeconds = desc.budgetSeconds;
        findings_.availableRamMib = measureRam().available >> 20;
    }

    const Findings& run() {
        perform(plan("doctor", {"Driver", ""}));
        const Finding speed = perform(planBench(kSpeedCheck));
        verifyAll(speed.result.value("/strategies/full/frame_ms"_json_pointer, kEfforts[2].slowestFrameMs));
        benchAll(speed.outcome == Outcome::Passed ? BenchCost::of(speed) : BenchCost{});
        findings_.complete = true;
        write();
        return findings_;
    }

private:
    void verifyAll(double frameMs) {
        constexpr std::size_t kLeastEffort = std::size(kEfforts) - 1;
        std::size_t effort = 0;
        while (effort < kLeastEffort && frameMs > kEfforts[effort].slowestFrameMs) ++effort;

        for (double done = 0; const Check& check : kVerifyChecks) {
            const double dueShare = kStartShare + kVerifyShare * done++ / std::size(kVerifyChecks);
            if (effort < kLeastEffort && watch_.seconds() > dueShare * desc_.budgetSeconds) ++effort;

            Finding finding = plan("verify", check);
            finding.command.addUnlessGiven("--size", kEfforts[effort].size);
            finding.command.addUnlessGiven("--radius", std::to_string(kEfforts[effort].radiusChunks));
            finding.command.addUnlessGiven("--frames", std::to_string(kEfforts[effort].frames));
            if (const auto samples = finding.command.value("--msaa"); samples && !offers(std::stoi(*samples))) {
                finding.reason = "the driver does not offer " + *samples + " samples";
            }
            perform(std::move(finding));
        }
    }

    void benchAll(BenchCost known) {
        for (double rowsLeft = std::size(kBenchChecks); const Check& check : kBenchChecks) {
            Finding finding = planBench(check);
            const bool lod = finding.command.has("--lod");
            const BenchCost cost =
                known.atRadius(lod ? kRadiusLikeLod : std::stoi(finding.command.value("--radius").value_or("32")));

            const double frames =
                std::clamp(cost.framesIn(secondsLeft() / rowsLeft--), kFewestBenchFrames, kMostBenchFrames);
            finding.command.addUnlessGiven("--frames", std::to_string(static_cast<int>(frames)));
            finding.reason = cost.memoryShortfall(static_cast<double>(findings_.availableRamMib),
                                                  findings_.driver().value("free_gpu_mib", 0.0));
            if (finding.reason.empty() && cost.framesIn(secondsLeft()) < kFewestBenchFrames) {
                finding.reason = fmt::format("it would take more than the {:.0f} s that were left", secondsLeft());
            }
            finding = perform(std::move(finding));
            const bool typical = !lod && !finding.command.has("--cull");
            if (typical && finding.outcome == Outcome::Passed) known = BenchCost::of(finding);
        }
    }

    [[nodiscard]] Finding plan(const char* commandName, const Check& check) const {
        Finding finding{std::string(check.name), {{commandName}}};
        std::vector<std::string>& words = finding.command.words;
        if (!finding.is("doctor")) words.insert(words.end(), desc_.worldWords.begin(), desc_.worldWords.end());
        finding.command.add(check.arguments);
        for (const std::string& flag : desc_.flags) finding.command.addUnlessGiven(flag);
        return finding;
    }

    [[nodiscard]] Finding planBench(const Check& check) const {
        Finding finding = plan("bench", check);
        // Its timer queries charge much of a draw to other stages.
        if (isLlvmpipe(findings_.driver().value("renderer", ""))) finding.command.addUnlessGiven("--finish-stages");
        return finding;
    }

    /// Runs it, unless it has a reason to be left out.
    Finding perform(Finding finding) {
        logger().info("[{} of {}] {}: {}", findings_.rows.size() + 1, kCheckCount, finding.name,
                      finding.command.text());
        if (finding.reason.empty() && secondsLeft() <= 0.0) finding.reason = "no time was left";
        if (finding.reason.empty()) runCheck(desc_.program, {secondsLeft(), desc_.silenceSeconds}, finding);
        logger().info("    {}", outcomeText(finding));
        findings_.rows.push_back(finding);
        write();
        return finding;
    }

    void write() {
        findings_.seconds = watch_.seconds();
        std::ofstream file(desc_.out);
        file << toMarkdown(findings_);
        file.close();
        if (!file) throw UsageError("cannot write " + pathText(desc_.out) + ": " + std::strerror(errno));
    }

    [[nodiscard]] bool offers(int samples) const {
        // If the driver could not be asked: every one that is known has 4.
        return std::ranges::count(findings_.driver().value("msaa_samples", std::vector{4}), samples) > 0;
    }
    [[nodiscard]] double secondsLeft() const { return std::max(desc_.budgetSeconds - watch_.seconds(), 0.0); }

    const FullCheckDesc& desc_;
    Stopwatch watch_;
    Findings findings_;
};

}  // namespace

FullCheckTotals runFullCheck(const FullCheckDesc& desc) {
    Examination examination(desc);
    const Findings& findings = examination.run();
    const auto verifies = [](const Finding& row) { return row.is("verify") && row.outcome == Outcome::Passed; };
    FullCheckTotals totals{.passed = findings.count(Outcome::Passed),
                           .failed = findings.count(Outcome::Failed),
                           .leftOut = findings.count(Outcome::LeftOut),
                           .verified = std::ranges::any_of(findings.rows, verifies),
                           .seconds = findings.seconds,
                           .firstStatus = findings.rows.front().status};
    for (const auto& fault : findings.driver().value("faults", nlohmann::ordered_json::array())) {
        totals.faults.push_back({fault.value("name", ""), fault.value("text", "")});
    }
    return totals;
}

}  // namespace viewer
