#include "app/strategy_by_name.hpp"

namespace viewer {

std::unique_ptr<Strategy> makeStrategy(std::string_view name, Scene& scene) {
    if (name == "off") return makeOffStrategy(scene.terrain(), scene.viewSettings());
    if (name == "sections") return makeSectionsStrategy(scene.terrain(), scene.viewSettings());
    if (name == "full") return makeFullStrategy(scene.terrain(), scene.viewSettings());
    throw UsageError("--cull " + std::string(name) + " is for render, verify and bench");
}

}  // namespace viewer
