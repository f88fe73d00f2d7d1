// The constants of the shaders, for C++.
#pragma once

#include <cstdint>

namespace viewer::glsl {

using uint = std::uint32_t;
#include "render/shaders/constants.glsl"

/// How many of `size` it takes to cover `count`.
constexpr uint cover(uint count, uint size) {
    return (count + size - 1) / size;
}

}  // namespace viewer::glsl
