#version 450
// Levels 0 and 1 of the pyramid: each thread reduces 8 by 8 pixels in its registers.

#include "depth.glsl"
#include "rectangle.glsl"

// Wide, so that a software driver reads long runs of each row.
layout(local_size_x = 16, local_size_y = 4) in;

layout(r32f, binding = 0) restrict writeonly uniform image2D pyramid;

// Past the viewport's edge the last pixel repeats, so a partial texel holds just what is inside it.
float farthestIn(ivec2 texel) {
    float farthest = 1.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 pixel = min(texel * 4 + ivec2(i & 1, i >> 1) * 2, tcView.size - 1);
        vec4 square = nearnessOfSquare(pixel);
        square.yw = pixel.x == tcView.size.x - 1 ? square.xz : square.yw;
        square.zw = pixel.y == tcView.size.y - 1 ? square.xy : square.zw;
        farthest = min(farthest, min(min(square.x, square.y), min(square.z, square.w)));
    }
    return farthest;
}

void reduce(ivec2 tile) {
    float farthest = 1.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 texel = tile * 2 + ivec2(i & 1, i >> 1);
        float value = farthestIn(texel);
        imageStore(pyramid, texel, vec4(value));
        farthest = min(farthest, value);
    }
    imageStore(pyramid, pyramidPlace(tile, 1), vec4(farthest));
}

void main() {
    FOR_EACH_IN(reduce, (tcView.size + 7) / 8)
}
