// The layouts and rules that C++ shares with the shaders, compiled from the same files.
#pragma once

#include "common/facings.hpp"

#include <terracull/camera.hpp>
#include <terracull/passes.hpp>

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <bit>
#include <cstddef>

namespace terracull::layout {

using glm::abs;
using glm::clamp;
using glm::ivec2;
using glm::ivec3;
using glm::ivec4;
using glm::mat4;
using glm::max;
using glm::min;
using glm::uvec2;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline int findMSB(uint value) {
    return static_cast<int>(std::bit_width(value)) - 1;
}

#define TC_INLINE inline
#include "packing/cull_layout.glsl"
#include "packing/grid_rules.glsl"
#include "packing/guess_layout.glsl"
#include "packing/view_layout.glsl"
#undef TC_INLINE

static_assert(sizeof(Frustum) == sizeof(FrustumBlock) && offsetof(Frustum, control) == 96 &&
              offsetof(Frustum, camera) == 112 && offsetof(Frustum, batch) == 128 && offsetof(Frustum, pyramid) == 144);
static_assert(sizeof(Record) == 64 && offsetof(Record, info) == 12 && offsetof(Record, posts) == 16 &&
              offsetof(Record, base) == 48 && offsetof(Record, bounds) == 52);
static_assert(sizeof(Command) == 20 && sizeof(Group) == 48 && sizeof(PassBlock) == 64 && sizeof(TcView) % 16 == 0);
static_assert(kPassCount == kMaxPasses && kFacingMask == kAllFacings);

inline uint levelOf(uint info) {
    return info >> tcLevelShift & 7U;
}

}  // namespace terracull::layout
