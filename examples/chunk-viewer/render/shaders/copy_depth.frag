#version 450
// Sample 0 of the depth buffer, since a multisampled texture cannot be read back.
#include "constants.glsl"
#include "target.glsl"

layout(binding = kInputUnit) uniform Target depth;
layout(location = 0) out float copy;

void main() {
    copy = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r;
}
