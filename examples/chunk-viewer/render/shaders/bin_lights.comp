#version 450
// Each invocation tests one word's worth of lights against the four side planes of one screen tile.
#include "lights.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

layout(std430, binding = kTileMasksBinding) writeonly buffer TileMasks {
    uint tileMasks[];
};

vec4 normalised(vec4 plane) {
    return plane / length(plane.xyz);
}

void main() {
    uvec2 tile = gl_GlobalInvocationID.xy;
    uint word = gl_GlobalInvocationID.z;
    vec2 low = vec2(tile * kTilePixels) / frame.sizePixels * 2.0 - 1.0;
    vec2 high = vec2((tile + 1u) * kTilePixels) / frame.sizePixels * 2.0 - 1.0;
    if (any(greaterThanEqual(vec2(tile * kTilePixels), frame.sizePixels))) return;

    mat4 rows = transpose(frame.clipFromEye);
    mat4 planes = mat4(normalised(rows[0] - low.x * rows[3]), normalised(high.x * rows[3] - rows[0]),
                       normalised(rows[1] - low.y * rows[3]), normalised(high.y * rows[3] - rows[1]));

    uint mask = 0u;
    uint first = word * kLightsPerWord;
    for (uint bit = 0u; bit < min(kLightsPerWord, frame.lightCount - first); ++bit) {
        vec4 sphere = lights[first + bit].sphere;
        if (all(greaterThan(vec4(sphere.xyz, 1.0) * planes, vec4(-sphere.w)))) mask |= 1u << bit;
    }
    tileMasks[firstMaskWord(tile) + word] = mask;
}
