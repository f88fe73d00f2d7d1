#include "app/verify_command.hpp"

#include "app/commands.hpp"
#include "app/driver_report.hpp"
#include "app/loaded_scene.hpp"
#include "render/verifier.hpp"
#include "scene/headless_scene.hpp"
#include "scene/log.hpp"
#include "scene/progress.hpp"

#include <numeric>

namespace viewer {

VerifyTotals verifyPath(Scene& scene) {
    const Options& options = scene.options();
    LoadedScene loaded(scene);
    const auto newStrategy = [&] { return loaded.makeStrategy(options.strategies.front()); };
    const std::unique_ptr<Strategy> strategy = newStrategy();
    scene.limitToFog(*strategy);
    Verifier verifier(scene.terrain(), scene.world().blocks(), scene.rendererDesc(newStrategy),
                      loaded.referenceOf(options.strategies.front()));
    VerifySettings settings{.path = options.renderPath,
                            .shadows = options.shadows,
                            .translucentOrder = !isBaseline(options.strategies.front()),
                            .rangeBlocks = scene.fogBlocks(scene.camera(0)),
                            .excusesCracks = options.strategies.front() == "cpu-graph"};

    VerifyTotals totals;
    const int frames = kWarmUpFrames + options.frames;
    Progress progress("Verifying frames");
    for (int frame = 0; frame < frames; ++frame) {
        progress.update(frame, frames);
        const CameraDesc camera = scene.camera(frame);
        settings.timeSeconds = scene.renderSettings(camera, frame).timeSeconds;
        const Verdict verdict = verifier.verify(*strategy, camera, settings);
        requireLiveContext();
        totals.wrongPixels += verdict.wrongPixels();
        if (verdict.wrongPixels() > 0) {
            logger().warn("Frame {} differs in {} depth samples, {} translucent pixels and {} shadow texels", frame,
                          verdict.depthSamples, verdict.translucentPixels, verdict.shadowTexels);
        }
        if (frame < kWarmUpFrames) continue;
        totals.quadsSubmitted += static_cast<double>(strategy->quadsSubmitted(terracull::Pass::Primary));
        totals.cutoutsSubmitted += static_cast<double>(strategy->quadsSubmitted(terracull::Pass::Second));
        totals.cutoutsVisible += static_cast<double>(verdict.cutoutsVisible);
        totals.quadsVisible += static_cast<double>(verdict.quadsVisible);
        totals.leastQuadsVisible = std::min(totals.leastQuadsVisible, verdict.quadsVisible);
    }
    for (double* sum : {&totals.quadsSubmitted, &totals.quadsVisible, &totals.cutoutsSubmitted, &totals.cutoutsVisible})
        *sum /= options.frames;
    return totals;
}

int runVerify(const Options& options) {
    HeadlessScene headless(options);
    const VerifyTotals totals = verifyPath(headless.scene);
    const terracull::TerrainStats stats = headless.scene.terrain().stats();
    printReport({{"frames", static_cast<std::uint64_t>(options.frames)},
                 {"wrong_pixels", totals.wrongPixels},
                 {"quads_resident", std::reduce(stats.quads.begin(), stats.quads.end())},
                 {"quads_submitted", totals.quadsSubmitted},
                 {"quads_visible", totals.quadsVisible},
                 {"quads_visible_least", totals.leastQuadsVisible},
                 {"cutouts_submitted", totals.cutoutsSubmitted},
                 {"cutouts_visible", totals.cutoutsVisible},
                 {"live_bytes", std::uint64_t{stats.memory.liveBytes}},
                 {"game_look", options.scenery != Scenery::Plain}},
                options.json);
    if (totals.wrongPixels > 0) logFaults(headless.scene.terrain().culler().driver().faults);
    return totals.wrongPixels == 0 ? kExitDone : kExitWrongPixels;
}

}  // namespace viewer
