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

/// Whether `strategy` has terracull cull ordinary vertices.
constexpr bool isMeshStrategy(std::string_view strategy) {
    return strategy == kMeshSections || strategy == kMeshFaces;
}

/// Whether `strategy` draws ordinary vertices, and not a Terrain's quads.
inline bool drawsVertices(std::string_view strategy) {
    return isMeshStrategy(strategy) || isBaseline(strategy);
}

/// One that draws the scene's Terrain, and must be destroyed before it. Throws UsageError for the others, which only a
/// LoadedScene makes.
std::unique_ptr<Strategy> makeStrategy(std::string_view name, Scene& scene);

}  // namespace viewer
