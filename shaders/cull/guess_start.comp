#version 450
// Starts a guess's depth: empty where the view has no history, and as near as can be where it has. So nothing is guessed
// there.

#include "packing/guess_layout.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140, binding = 0) uniform KnownUniforms { KnownRegion known; };
layout(r32f, binding = 0) restrict writeonly uniform image2D guessedDepth;
layout(location = 0) uniform uint width;
layout(location = 1) uniform uint height;

void main() {
    ivec2 size = ivec2(width, height);
    ivec2 stride = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    for (int y = int(gl_GlobalInvocationID.y); y < size.y; y += stride.y) {
        for (int x = int(gl_GlobalInvocationID.x); x < size.x; x += stride.x) {
            imageStore(guessedDepth, ivec2(x, y), vec4(isKnown(known, (vec2(x, y) + 0.5) / vec2(size)) ? 1.0 : 0.0));
        }
    }
}
