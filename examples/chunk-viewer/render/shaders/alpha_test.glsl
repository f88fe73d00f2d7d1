// Every program that draws the cutout pass tests alpha here, so that all of them write the same depth.
#include "constants.glsl"

// Red is half the brightness, green marks the accent colour, blue the frame of a pane, and alpha is coverage.
layout(binding = kPatternsUnit) uniform sampler2DArray patterns;

vec4 testedTexel(vec2 uv, uint look) {
    vec4 texel = texture(patterns, vec3(uv, float(look & kLookLayerMask)));
#ifdef ALPHA_TEST
    if (texel.a < 0.5) discard;
#endif
    return texel;
}
