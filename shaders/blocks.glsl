// The bindings that every culling stage shares.

#ifndef LATE
#define LATE 1
#endif
#define TC_INLINE

#include "quad_layout.glsl"
#include "view_layout.glsl"
#include "cull_layout.glsl"

layout(std140, binding = TC_UNIFORM_VIEW) uniform ViewUniforms { TcView viewBlock; };
layout(std140, binding = TC_UNIFORM_FRUSTUM) uniform FrustumUniforms { Frustum frustumBlock; };
layout(std140, binding = TC_UNIFORM_PASS) uniform PassUniforms { PassBlock passBlock; };

// Read once, before any loop. A GPU's compiler sees through this; a software driver would otherwise fetch and
// bounds-check every field at every use.
TcView tcView = viewBlock;
Frustum frustum = frustumBlock;
PassBlock pass = passBlock;

bool passHas(uint flag) {
    return (uint(frustum.control.w) & flag) != 0u;
}

uint levelOf(uint info) {
    return (info >> kLevelShift) & 7u;
}
