// Times strategies in turn on the same frames of a scene's path.
#pragma once

#include "bench/stage_timer.hpp"
#include "scene/scene.hpp"

#include <functional>

namespace viewer {

/// Times are medians unless they say otherwise.
struct StrategyResult {
    std::string name;
    double frameMs = 0.0;  ///< From the first call of the frame until the GPU has finished it.
    double frameMeanMs = 0.0;
    double frameP99Ms = 0.0;
    double frameMaxMs = 0.0;
    double cpuMs = 0.0;  ///< Until the last call has returned.
    double gpuMs = 0.0;
    double searchMs = 0.0;
    StageTimes stageMs{};
    double quadsSubmitted = 0.0;  ///< These two are means, of the solid and the cutout pass.
    double cutoutsSubmitted = 0.0;
    terracull::ViewMemory memory;
    std::vector<double> eachFrameMs = {};
    std::vector<double> eachFrameQuads = {};
};

/// `make` makes a strategy by name. The scene must be loaded.
std::vector<StrategyResult> runBenchmark(Scene& scene,
                                         const std::function<std::unique_ptr<Strategy>(std::string_view)>& make);

}  // namespace viewer
