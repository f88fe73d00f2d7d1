#version 450
// For the start-up probe: hands back what the culling stages would see of a square of pixels, and of the pyramid.

#include "depth.glsl"

layout(local_size_x = 1) in;

layout(std430, binding = 0) restrict writeonly buffer Findings { vec4 findings[]; };

void main() {
    findings[0] = nearnessOfSquare(ivec2(4, 0));
    findings[1] = pyramidSquare(ivec2(0), 0);
    findings[2] = pyramidSquare(ivec2(0), kPyramidLevels - 1).xxxx;
}
