#pragma once

#include "common/cluster_layout.hpp"

namespace terracull::layout {

#include "common/quad_layout.glsl"
static_assert(tcQuadCellBits == kClusterCellBits);

}  // namespace terracull::layout
