// The layouts and rules that Terrain shares with its shaders, compiled from the same files.
#pragma once

#include "common/quad_layout.hpp"
#include "refine/layouts.hpp"

#include <string_view>

namespace terracull::layout {

#define TC_INLINE inline
#include "terrain/quad_order.glsl"
#include "terrain/terrain_layout.glsl"
#undef TC_INLINE

static_assert((tcCutout | tcReordered | tcShaded) == kStoreBits);
static_assert(tcWallMark == 3U << tcQuadOcclusionShift && tcLoweredWallMark == 8U << tcQuadShapeShift);

}  // namespace terracull::layout

namespace terracull::detail {

/// A file of shaders/terrain, with its includes pasted in. The build generates this function.
std::string_view terrainShader(std::string_view path);

}  // namespace terracull::detail
