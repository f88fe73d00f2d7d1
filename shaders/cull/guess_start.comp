#version 450
// Starts a guess's depth: empty where the view has no history, and as near as can be where it has. So nothing is guessed
// there.

#include "packing/guess_layout.glsl"
#include "rectangle.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140, binding = 0) uniform KnownUniforms { KnownRegion known; };
layout(r32f, binding = 0) restrict writeonly uniform image2D guessedDepth;
layout(location = 0) uniform uint width;
layout(location = 1) uniform uint height;

void start(ivec2 pixel) {
    imageStore(guessedDepth, pixel, vec4(isKnown(known, (vec2(pixel) + 0.5) / vec2(width, height)) ? 1.0 : 0.0));
}

void main() {
    FOR_EACH_IN(start, uvec2(width, height))
}
