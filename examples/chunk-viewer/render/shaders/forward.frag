#version 450
#include "lighting.glsl"
#include "material.glsl"

layout(location = 0) out vec4 colour;

void main() {
    float opacity;
    Surface surface = terrainSurface(opacity);
    colour = shade(surface, opacity);
}
