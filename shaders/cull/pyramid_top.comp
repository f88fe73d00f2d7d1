#version 450
// Levels 2 to 7 of the pyramid: each work group reduces 512 by 512 pixels, the last four levels in shared memory.
// Rows past the viewport may fall outside the image, where GL discards stores.

#include "depth.glsl"

const int kSide = 16;
layout(local_size_x = kSide, local_size_y = kSide) in;

layout(r32f, binding = 0) restrict uniform image2D pyramid;
// The tile of the first work group. A viewport with more tiles than the driver has work groups takes several dispatches.
layout(location = 0) uniform uint firstTileX;
layout(location = 1) uniform uint firstTileY;

shared float tile[kSide][kSide];

void main() {
    ivec2 local = ivec2(gl_LocalInvocationID.xy);
    ivec2 thread = ivec2(uvec2(firstTileX, firstTileY) + gl_WorkGroupID.xy) * kSide + local;
    ivec2 lastTexel = (tcView.size - 1) >> (kPyramidShift + 1);

    float farthest = 1.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 texel = thread * 2 + ivec2(i & 1, i >> 1);
        float value = 1.0;
        for (int j = 0; j < 4; ++j) {
            value = min(value, imageLoad(pyramid, pyramidPlace(min(texel * 2 + ivec2(j & 1, j >> 1), lastTexel), 1)).r);
        }
        imageStore(pyramid, pyramidPlace(texel, 2), vec4(value));
        farthest = min(farthest, value);
    }
    imageStore(pyramid, pyramidPlace(thread, 3), vec4(farthest));
    tile[local.y][local.x] = farthest;

    for (int up = 0; up < 4; ++up) {
        memoryBarrierShared();
        barrier();
        if (((local.x | local.y) & ((2 << up) - 1)) == 0) {
            ivec2 other = local + (1 << up);
            farthest = min(min(farthest, tile[other.y][other.x]), min(tile[local.y][other.x], tile[other.y][local.x]));
            tile[local.y][local.x] = farthest;
            imageStore(pyramid, pyramidPlace(thread >> (up + 1), 4 + up), vec4(farthest));
        }
    }
}
