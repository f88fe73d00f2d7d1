#include "app/commands.hpp"
#include "app/driver_report.hpp"
#include "app/verify_command.hpp"
#include "render/tunings.hpp"
#include "scene/headless_scene.hpp"

namespace viewer {
namespace {

/// Jumps are the hardest case for a culler with history. An odd size exercises the edges of the depth pyramid.
Options shortCheck(Options options) {
    options.command = Command::Verify;
    options.radiusChunks = 4;
    options.path = PathKind::Teleport;
    options.frames = 8;
    options.width = 321;
    options.height = 181;
    return options;
}

}  // namespace

int runDoctor(const Options& options) {
    const Options check = shortCheck(options);
    World world(worldOptions(check));
    const HeadlessGl gl(check.compatibility);
    // Before terracull starts, so that the driver is named even if that fails.
    logDriver();
    Scene scene(check, world, HeadlessGl::loader());
    std::vector<ReportEntry> entries = describeDriver(scene);
    const VerifyTotals totals = verifyPath(scene);
    // Two empty frames agree too.
    const bool exact = totals.wrongPixels == 0 && totals.quadsVisible > 0.0;

    const terracull::DriverInfo& driver = scene.terrain().culler().driver();
    entries.insert(entries.end(), {{"workarounds", driver.workarounds},
                                   {"viewer_tunings", Tunings::forDriver(driver).notes()},
                                   {"frames", static_cast<std::uint64_t>(check.pathFrames())},
                                   {"quads_submitted", totals.quadsSubmitted},
                                   {"quads_visible", totals.quadsVisible},
                                   {"wrong_pixels", totals.wrongPixels},
                                   {"exact", exact},
                                   {"faults", driver.faults}});
    printReport(entries, options.json);
    if (!exact) logFaults(driver.faults);
    return exact ? kExitDone : kExitWrongPixels;
}

}  // namespace viewer
