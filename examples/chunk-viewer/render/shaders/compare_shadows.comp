#version 450
#include "verdict.glsl"

layout(binding = kInputUnit) uniform sampler2DArray culled;
layout(binding = kInputUnit + 1u) uniform sampler2DArray reference;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(texel, textureSize(reference, 0)))) return;
    if (differ(texelFetch(culled, texel, 0).r, texelFetch(reference, texel, 0).r)) atomicAdd(shadowTexels, 1u);
}
