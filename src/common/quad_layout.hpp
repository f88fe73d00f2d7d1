#pragma once

#include <cstdint>

namespace terracull::layout {

using uint = std::uint32_t;
#include "quad_layout.glsl"

}  // namespace terracull::layout
