#pragma once

#include "bench/survey.hpp"

#include <array>
#include <string_view>

namespace viewer {

inline constexpr std::string_view kMeshSections = "mesh-sections";
inline constexpr std::string_view kMeshFaces = "mesh-faces";

/// The values of --cull. `off` is first.
inline constexpr std::array<std::string_view, 8> kStrategyNames{"off",      "cpu-frustum", "cpu-graph",   "gpu-frustum",
                                                                "sections", "full",        kMeshSections, kMeshFaces};

/// Whether `strategy` draws ordinary vertices. Only a LoadedScene makes those.
constexpr bool isMeshStrategy(std::string_view strategy) {
    return strategy == kMeshSections || strategy == kMeshFaces;
}

/// The strategy must be destroyed before the scene, and before the survey that a baseline needs.
/// Throws UsageError.
std::unique_ptr<Strategy> makeStrategy(std::string_view name, Scene& scene, const Survey* survey = nullptr);

}  // namespace viewer
