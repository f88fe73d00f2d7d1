// The layouts that this layer shares with its shaders, compiled from the same files.
#pragma once

#include "common/cluster_layout.hpp"
#include "packing/layouts.hpp"

namespace terracull::layout {

#include "refine/joined_layout.glsl"
#include "refine/refine_layout.glsl"

}  // namespace terracull::layout
