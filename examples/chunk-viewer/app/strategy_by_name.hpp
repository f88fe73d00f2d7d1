#pragma once

#include "bench/survey.hpp"

#include <array>
#include <string_view>

namespace viewer {

/// The values of --cull. `off` is first.
inline constexpr std::array<std::string_view, 6> kStrategyNames{"off",         "cpu-frustum", "cpu-graph",
                                                                "gpu-frustum", "sections",    "full"};

/// The strategy must be destroyed before the scene, and before the survey that a baseline needs.
/// Throws UsageError.
std::unique_ptr<Strategy> makeStrategy(std::string_view name, Scene& scene, const Survey* survey = nullptr);

}  // namespace viewer
