#version 450
// One level of a depth pyramid: yellow near, violet far, black where a texel sees the sky.
#include "frame.glsl"

layout(binding = kInputUnit) uniform sampler2D pyramid;
layout(location = kArgumentLocation) uniform int level;
layout(location = 0) out vec4 colour;

const int kFinestTexelPixels = 4;
const ivec2 kPixelMultiple = ivec2(512, 8);  // Level 0 covers the viewport, rounded up to this.

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) / (kFinestTexelPixels << level);
    ivec2 base = (ivec2(frame.sizePixels) + kPixelMultiple - 1) / kPixelMultiple * kPixelMultiple / kFinestTexelPixels;
    if (level > 0) texel += ivec2(base.x - (2 * base.x >> level), base.y);  // Side by side, above level 0.
    float nearness = texelFetch(pyramid, texel, 0).r;
    float t = log(1.0 + axisDistance(nearness)) / log(1.0 + frame.farBlocks);
    vec3 ramp = mix(vec3(1.0, 0.95, 0.55), vec3(0.9, 0.3, 0.25), smoothstep(0.1, 0.55, t));
    ramp = mix(ramp, vec3(0.15, 0.08, 0.4), smoothstep(0.5, 0.95, t));
    colour = vec4(nearness > 0.0 ? ramp : vec3(0.0), 1.0);
}
