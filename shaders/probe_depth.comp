#version 450
#extension GL_GOOGLE_include_directive : require
// Reads one texel of a depth texture as the pyramid does, for the start-up probe.

#include "blocks.glsl"
#include "depth.glsl"

layout(local_size_x = 1) in;

layout(std430, binding = TC_STORAGE_OWN) restrict writeonly buffer Result { float result[]; };
layout(location = 0) uniform uvec4 parameters;  // where the result goes

void main() {
    result[parameters.x] = texelFetch(depthTexture, ivec2(1), 0).r;
}
