#version 450
// One point light, to be added to what forward.frag drew without any.
#include "lighting.glsl"
#include "material.glsl"

layout(location = kArgumentLocation) uniform uint lightIndex;
layout(location = 0) out vec4 colour;

void main() {
    vec3 opacity;
    Surface surface = terrainSurface(opacity);
    colour = vec4(pointLight(surface, lightIndex) * transmittance(surface.position), 0.0);
}
