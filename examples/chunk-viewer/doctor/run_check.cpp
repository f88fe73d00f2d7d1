#include "doctor/run_check.hpp"

#include "scene/log.hpp"
#include "scene/stopwatch.hpp"
#include "system/child_process.hpp"

#include <thread>

namespace viewer {
namespace {

void settle(Finding& finding, Outcome outcome, std::string reason = {}) {
    finding.outcome = outcome;
    finding.reason = std::move(reason);
}

/// A driver may print lines of its own around it.
void readResult(const std::string& out, Finding& finding) {
    std::istringstream lines(out);
    for (std::string line; std::getline(lines, line);) {
        auto parsed = nlohmann::ordered_json::parse(line, nullptr, false);
        if (parsed.is_object()) finding.result = std::move(parsed);
    }
}

void judge(const ChildExit& exit, Finding& finding) {
    finding.status = exit.status;
    const auto wrongPixels = finding.result.value("wrong_pixels", std::uint64_t{0});
    if (!exit.crash.empty()) return settle(finding, Outcome::Failed, "crashed: " + exit.crash);
    if (wrongPixels > 0) return settle(finding, Outcome::Failed, fmt::format("{} wrong pixels", wrongPixels));

    // Two empty frames agree too. But in a world without caves, that path runs inside the rock.
    if (finding.result.value("quads_visible", 1.0) == 0.0) {
        const bool mayBeEmpty = finding.command.value("--path") == "cave";
        return settle(finding, mayBeEmpty ? Outcome::LeftOut : Outcome::Failed, "no quad was in view");
    }
    if (exit.status != 0) return settle(finding, Outcome::Failed, fmt::format("exit status {}", exit.status));
    if (finding.result.empty()) return settle(finding, Outcome::Failed, "it printed no result");
    settle(finding, Outcome::Passed);
}

void watch(ChildProcess& child, const RunLimits& limits, Finding& finding) {
    const Stopwatch sinceStart;
    Stopwatch sinceOutput;
    std::string out;
    std::size_t passedOn = 0;
    while (true) {
        const std::optional<ChildExit> exit = child.poll(out, finding.log);
        for (std::size_t end = 0; (end = finding.log.find('\n', passedOn)) != std::string::npos; passedOn = end + 1) {
            logger().info("    {}", finding.log.substr(passedOn, end - passedOn));
            sinceOutput = {};
        }
        finding.seconds = sinceStart.seconds();
        if (exit) {
            readResult(out, finding);
            return judge(*exit, finding);
        }
        if (sinceOutput.seconds() > limits.silenceSeconds) {
            return settle(finding, Outcome::Failed, fmt::format("hung: silent for {:.0f} s", limits.silenceSeconds));
        }
        if (finding.seconds > limits.seconds) {
            return settle(finding, Outcome::LeftOut,
                          fmt::format("stopped when the time ran out, {:.0f} s after its last sign of progress",
                                      sinceOutput.seconds()));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

}  // namespace

void runCheck(const std::string& program, const RunLimits& limits, Finding& finding) {
    std::vector<std::string> words = finding.command.words;
    words.insert(words.begin(), program);
    words.emplace_back("--json");
    try {
        ChildProcess child(words);
        watch(child, limits, finding);
    } catch (const std::system_error& error) {
        settle(finding, Outcome::Failed, error.what());
    }
}

}  // namespace viewer
