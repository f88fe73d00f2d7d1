#pragma once

#include "common/facings.hpp"

namespace terracull::layout {

#include "common/cluster_layout.glsl"

}  // namespace terracull::layout
