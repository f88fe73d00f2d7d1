#include "app/strategy_by_name.hpp"

#include "bench/baselines.hpp"

namespace viewer {

std::unique_ptr<Strategy> makeStrategy(std::string_view name, Scene& scene, const Survey* survey) {
    if (name == "off") return makeOffStrategy(scene.terrain(), scene.viewSettings());
    if (name == "sections") return makeSectionsStrategy(scene.terrain(), scene.viewSettings());
    if (name == "full") return makeFullStrategy(scene.terrain(), scene.viewSettings());
    if (survey == nullptr || isMeshStrategy(name)) {
        throw UsageError("--cull " + std::string(name) + " is for render, verify and bench");
    }
    if (name == "cpu-frustum") return makeCpuFrustum(scene.terrain(), *survey);
    if (name == "cpu-graph") return makeCpuGraph(scene.terrain(), *survey);
    return makeGpuFrustum(scene.terrain(), *survey);
}

}  // namespace viewer
