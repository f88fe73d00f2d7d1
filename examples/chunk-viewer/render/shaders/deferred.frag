#version 450
// The lighting pass. Under MSAA it runs for each sample.
#include "lighting.glsl"
#include "target.glsl"

layout(binding = kInputUnit) uniform Target albedoMetallic;
layout(binding = kInputUnit + 1u) uniform Target normalRoughness;
layout(binding = kInputUnit + 2u) uniform Target emissionOcclusion;
layout(binding = kInputUnit + 3u) uniform Target depth;

layout(location = 0) out vec4 colour;

void main() {
#ifdef MULTISAMPLED
    int index = gl_SampleID;
#else
    int index = 0;
#endif
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float nearness = nearnessOf(texelFetch(depth, pixel, index).r);
    if (nearness == 0.0) discard;

    vec4 a = texelFetch(albedoMetallic, pixel, index);
    vec4 n = texelFetch(normalRoughness, pixel, index);
    vec4 e = texelFetch(emissionOcclusion, pixel, index);
    vec3 position = positionAt(gl_FragCoord.xy, axisDistance(nearness));
    vec3 opacity = vec3(1.0);
    Surface surface = Surface(position, a.rgb, a.a, n.xyz, n.w, e.rgb, e.a, 1.0);
#ifdef GAME_LOOK
    surface.normal = normalize(n.xyz);
    surface.skyLevel = clamp(2.0 - length(n.xyz), 0.0, 1.0);
#endif
    colour = vec4(shade(surface, opacity), 1.0);
}
