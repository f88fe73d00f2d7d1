// The point lights that reach into the view, nearest first.
#include "frame.glsl"

// Mirrored by LightLists::Light.
struct Light {
    vec4 sphere;  // Centre and radius.
    vec4 intensity;
};

layout(std430, binding = kLightsBinding) readonly buffer Lights {
    Light lights[];
};

// Each tile has a bit for every light, so no list can overflow and lights are summed in one order on every path.
uint firstMaskWord(uvec2 tile) {
    return (tile.y * frame.tilesAcross + tile.x) * frame.wordsPerTile;
}
