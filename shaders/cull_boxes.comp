#version 450
#extension GL_GOOGLE_include_directive : require
// Tests the boxes that the game asked about.

#include "blocks.glsl"
#include "control.glsl"
#include "depth.glsl"
#include "box_tests.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Boxes { vec4 corners[]; };  // low, high; eye space
layout(std430, binding = TC_STORAGE_OWN + 1) restrict writeonly buffer Answers { uint answers[]; };

void main() {
    FOR_EACH(i, uint(frustum.control.x)) {
        Box box = Box(corners[2u * i].xyz, corners[2u * i + 1u].xyz);
        answers[i] = uint(isInView(box) && isUnoccluded(box, kFacingMask));
    }
}
