#include "app/commands.hpp"
#include "app/driver_report.hpp"
#include "app/image_files.hpp"
#include "app/report.hpp"
#include "doctor/full_check.hpp"
#include "scene/log.hpp"
#include "world/files.hpp"

#include <thread>

namespace viewer {
namespace {

std::vector<std::string> worldWords(const Options& options) {
    std::vector<std::string> words;
    // Tiled, so that a radius means the same however small the world is.
    if (!options.world.empty()) words = {options.world.string(), "--tile"};
    if (options.dimension != Options{}.dimension) words.insert(words.end(), {"--dimension", options.dimension});
    if (!options.blockTable.empty()) words.insert(words.end(), {"--blocks", options.blockTable.string()});
    if (options.threads != std::thread::hardware_concurrency()) {
        words.insert(words.end(), {"--threads", std::to_string(options.threads)});
    }
    return words;
}

std::vector<std::string> contextFlags(const Options& options) {
    std::vector<std::string> flags;
    if (options.compatibility) flags.emplace_back("--compatibility");
    if (!options.restoreState) flags.emplace_back("--no-restore-state");
    if (!options.indirectCount) flags.emplace_back("--no-indirect-count");
    return flags;
}

/// A world that cannot be read is bad input, and should not be reported as the machine failing every check.
void requireReadableWorld(Options options) {
    options.tile = true;
    const World world(worldOptions(options));
}

}  // namespace

int runFullDoctor(const Options& options) {
    const std::filesystem::path out = options.out.empty() ? freshPath("chunk-viewer-doctor", ".md") : options.out;
    checkOutputPath(out);
    requireReadableWorld(options);

    const FullCheckTotals totals = runFullCheck({.program = options.program,
                                                 .worldWords = worldWords(options),
                                                 .flags = contextFlags(options),
                                                 .out = out,
                                                 .budgetSeconds = options.budgetSeconds});
    printReport({{"report", pathText(std::filesystem::absolute(out))},
                 {"passed", std::uint64_t{totals.passed}},
                 {"failed", std::uint64_t{totals.failed}},
                 {"left_out", std::uint64_t{totals.leftOut}},
                 {"seconds", static_cast<std::uint64_t>(totals.seconds)},
                 {"faults", totals.faults}},
                options.json);
    if (totals.failed == 0) {
        if (totals.verified) return kExitDone;
        logger().error("no path was verified in the time; allow more with --seconds");
        return kExitWrongPixels;
    }
    logFaults(totals.faults);
    return totals.passed == 0 && totals.firstStatus == kExitNoGl ? kExitNoGl : kExitWrongPixels;
}

}  // namespace viewer
