// The textures that the viewer draws for itself, so that it needs no image files.
#pragma once

#include "render/gl_objects.hpp"
#include "world/block_table.hpp"

namespace viewer {

/// The layer after those of each Pattern: soil with a fringe of turf.
inline constexpr int kTurfLayer = kPatternCount;

/// A mipmapped array; shaders/pattern.glsl says what its channels hold.
Texture makePatternTexture();
/// See shaders/noise.glsl.
Texture makeNoiseTexture();

}  // namespace viewer
