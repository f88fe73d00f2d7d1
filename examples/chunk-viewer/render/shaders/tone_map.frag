#version 450
// Maps each sample before averaging, or edges against the bright sky would stay jagged.
#include "colour.glsl"
#include "constants.glsl"
#include "target.glsl"

layout(binding = kInputUnit) uniform Target scene;
layout(location = 0) out vec4 colour;

// Nearly linear in the mid tones, with a slight toe and a long shoulder.
vec3 toneMap(vec3 radiance) {
    vec3 x = radiance * (1.0 + 2.2 * radiance);
    return x / (x + 1.15);
}

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < sampleCount(scene); ++i) sum += toneMap(texelFetch(scene, ivec2(gl_FragCoord.xy), i).rgb);
    colour = vec4(srgbFromLinear(sum / float(sampleCount(scene))), 1.0);
}
