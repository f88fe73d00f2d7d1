#pragma once

#include <cstdint>

namespace terracull::layout {

using uint = std::uint32_t;
#include "common/facings.glsl"

}  // namespace terracull::layout
