#version 450
// One level of a depth pyramid: yellow near, violet far, black where a texel sees the sky.
#include "frame.glsl"

layout(binding = kInputUnit) uniform sampler2D pyramid;
layout(location = kArgumentLocation) uniform int level;
layout(location = 0) out vec4 colour;

const int kFinestTexelPixels = 4;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) / (kFinestTexelPixels << level);
    ivec2 size = textureSize(pyramid, 0);
    if (level > 0) texel += ivec2(size.x - (2 * size.x >> level), size.y / 3 * 2);  // Side by side, above level 0.
    float nearness = texelFetch(pyramid, texel, 0).r;
    float t = log(1.0 + axisDistance(nearness)) / log(1.0 + frame.farBlocks);
    vec3 ramp = mix(vec3(1.0, 0.95, 0.55), vec3(0.9, 0.3, 0.25), smoothstep(0.1, 0.55, t));
    ramp = mix(ramp, vec3(0.15, 0.08, 0.4), smoothstep(0.5, 0.95, t));
    colour = vec4(nearness > 0.0 ? ramp : vec3(0.0), 1.0);
}
