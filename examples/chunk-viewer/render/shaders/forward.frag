#version 450
#include "lighting.glsl"
#include "material.glsl"

layout(location = 0, index = 0) out vec4 colour;
#ifdef TRANSLUCENT
layout(location = 0, index = 1) out vec4 blendOpacity;
#endif

void main() {
    vec3 opacity;
    Surface surface = terrainSurface(opacity);
    colour = vec4(shade(surface, opacity), 1.0);
#ifdef TRANSLUCENT
    blendOpacity = vec4(opacity, 1.0);
#endif
}
