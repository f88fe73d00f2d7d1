#version 450
#include "material.glsl"

layout(location = 0) out vec4 albedoMetallic;
layout(location = 1) out vec4 normalRoughness;
layout(location = 2) out vec4 emissionOcclusion;

void main() {
    vec3 opacity;
    Surface s = terrainSurface(opacity);
    albedoMetallic = vec4(s.albedo, s.metallic);
    // No channel is spare, so the length of the normal holds the sky's light.
    normalRoughness = vec4(s.normal * (2.0 - s.skyLevel), s.roughness);
    emissionOcclusion = vec4(s.emission, s.occlusion);
}
