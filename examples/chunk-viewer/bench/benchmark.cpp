#include "bench/benchmark.hpp"

#include "bench/baselines.hpp"
#include "scene/headless_scene.hpp"
#include "scene/progress.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace viewer {
namespace {

struct Sample {
    double frameMs;
    double cpuMs;
    double searchMs;
    double quads;
    double cutouts;
};

struct Contestant {
    std::unique_ptr<Strategy> strategy;
    std::shared_ptr<Renderer> renderer;
    std::vector<Sample> samples = {};
    std::vector<StageTimes> stages = {};
};

/// By nearest rank.
template <typename T, typename Value>
double percentile(const std::vector<T>& items, double fraction, Value value) {
    if (items.empty()) return 0.0;
    std::vector<double> values;
    values.reserve(items.size());
    for (const T& item : items) values.push_back(std::invoke(value, item));
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(values.size()))) - 1];
}

double mean(const std::vector<Sample>& samples, double Sample::*value) {
    double sum = 0.0;
    for (const Sample& sample : samples) sum += sample.*value;
    return sum / static_cast<double>(samples.size());
}

void timeFrame(Contestant& contestant, const Scene& scene, int frame, StageTimer& timer) {
    const CameraDesc camera = scene.camera(frame);
    const RenderSettings settings = scene.renderSettings(camera, frame);
    const StageHook hook = [&](Stage stage) { timer.mark(stage); };
    for (int again = 0; again < scene.options().settleFrames; ++again) {
        contestant.renderer->render(*contestant.strategy, camera, settings);
        glFinish();
    }
    const Stopwatch watch;
    contestant.renderer->render(*contestant.strategy, camera, settings, hook);
    const double cpuSeconds = watch.seconds();
    glFinish();
    const double frameSeconds = watch.seconds();

    requireLiveContext();
    const std::optional<StageTimes> stages = timer.take();
    if (frame < kWarmUpFrames) return;
    const auto* baseline = dynamic_cast<const Baseline*>(contestant.strategy.get());
    contestant.samples.push_back({1e3 * frameSeconds, 1e3 * cpuSeconds,
                                  baseline != nullptr ? 1e3 * baseline->searchSeconds() : 0.0,
                                  static_cast<double>(contestant.strategy->quadsSubmitted(terracull::Pass::Primary)),
                                  static_cast<double>(contestant.strategy->quadsSubmitted(terracull::Pass::Second))});
    if (stages) contestant.stages.push_back(*stages);
}

StrategyResult summarise(const std::string& name, const Contestant& contestant) {
    const auto& [strategy, renderer, samples, stages] = contestant;
    StrategyResult result{
        .name = name,
        .frameMs = percentile(samples, 0.5, &Sample::frameMs),
        .frameMeanMs = mean(samples, &Sample::frameMs),
        .frameP99Ms = percentile(samples, 0.99, &Sample::frameMs),
        .frameMaxMs = percentile(samples, 1.0, &Sample::frameMs),
        .cpuMs = percentile(samples, 0.5, &Sample::cpuMs),
        .gpuMs =
            percentile(stages, 0.5, [](const StageTimes& times) { return std::reduce(times.begin(), times.end()); }),
        .searchMs = percentile(samples, 0.5, &Sample::searchMs),
        .quadsSubmitted = mean(samples, &Sample::quads),
        .cutoutsSubmitted = mean(samples, &Sample::cutouts),
        .memory = strategy->memory()};
    for (std::size_t stage = 0; stage < kStageCount; ++stage) {
        result.stageMs[stage] = percentile(stages, 0.5, [&](const StageTimes& times) { return times[stage]; });
    }
    for (const Sample& sample : samples) {
        result.eachFrameMs.push_back(sample.frameMs);
        result.eachFrameQuads.push_back(sample.quads);
    }
    return result;
}

}  // namespace

std::vector<StrategyResult> runBenchmark(Scene& scene,
                                         const std::function<std::unique_ptr<Strategy>(std::string_view)>& make) {
    const Options& options = scene.options();
    std::vector<Contestant> contestants;
    for (const std::string& name : options.strategies) {
        // A renderer's shadow cascades are culled by one strategy; all else can be shared.
        const bool shares = !options.shadows && !contestants.empty();
        contestants.push_back(
            {make(name), shares ? contestants.front().renderer
                                : std::shared_ptr(scene.makeRenderer([&make, name] { return make(name); }))});
        scene.limitToFog(*contestants.back().strategy);
    }

    StageTimer timer(options.finishStages);
    Progress progress("Timing frames");
    for (int frame = 0; frame < options.pathFrames(); ++frame) {
        progress.update(frame, options.pathFrames());
        // Each frame starts with another, so that none always finds the caches warm.
        for (std::size_t turn = 0; turn < contestants.size(); ++turn) {
            timeFrame(contestants[(frame + turn) % contestants.size()], scene, frame, timer);
        }
    }

    std::vector<StrategyResult> results;
    results.reserve(contestants.size());
    for (std::size_t i = 0; i < contestants.size(); ++i)
        results.push_back(summarise(options.strategies[i], contestants[i]));
    return results;
}

}  // namespace viewer
