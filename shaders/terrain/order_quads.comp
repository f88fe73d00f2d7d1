#version 450
// The ordering stage, for Terrain's quads.

#include "refine/order_stage.glsl"
#include "common/quad_layout.glsl"
#include "quad_order.glsl"

layout(std430, binding = 3) restrict readonly buffer Faces { uvec2 quads[]; };
layout(std430, binding = 4) restrict writeonly buffer Ordered { uvec2 ordered[]; };

uint keyOfFace(uint face) {
    return quarterCells(quads[face].x);
}

uint keyOfEye(ivec3 origin, uint level) {
    return eyeQuarterCell(tcView.eyeBlock.y, origin.y, level) << 16 |
           eyeQuarterCell(tcView.eyeBlock.x, origin.x, level) << 8 |
           eyeQuarterCell(tcView.eyeBlock.z, origin.z, level);
}

void placeFace(uint at, uint face) {
    ordered[at] = quads[face];
}
