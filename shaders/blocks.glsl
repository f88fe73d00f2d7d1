// The bindings that every culling stage shares.

#ifndef LATE
#define LATE 1
#endif
#define TC_INLINE

#include "quad_layout.glsl"
#include "view_layout.glsl"
#include "cull_layout.glsl"

layout(std140, binding = TC_UNIFORM_VIEW) uniform ViewUniforms { TcView tcView; };
layout(std140, binding = TC_UNIFORM_FRUSTUM) uniform FrustumUniforms { Frustum frustum; };
layout(std140, binding = TC_UNIFORM_PASS) uniform PassUniforms { PassBlock pass; };

bool passHas(uint flag) {
    return (uint(frustum.control.w) & flag) != 0u;
}

uint levelOf(uint info) {
    return (info >> kLevelShift) & 7u;
}
