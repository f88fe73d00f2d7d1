// The strategies that come straight from terracull. Each must be destroyed before its Terrain.
// Threads: the thread on which the context is current.
#pragma once

#include "render/strategy.hpp"

#include <functional>
#include <memory>

namespace viewer {

using StrategyFactory = std::function<std::unique_ptr<Strategy>()>;

/// `off`: every resident quad, through no culling code.
std::unique_ptr<Strategy> makeOffStrategy(terracull::Terrain& terrain, terracull::ViewSettings settings = {});
/// `sections`: frustum, facing and occlusion down to facing ranges, which is what hosts with their own meshes get.
std::unique_ptr<Strategy> makeSectionsStrategy(terracull::Terrain& terrain, terracull::ViewSettings settings = {});
/// `full`: down to single quads.
std::unique_ptr<Strategy> makeFullStrategy(terracull::Terrain& terrain, terracull::ViewSettings settings = {});

}  // namespace viewer
