#version 450
#extension GL_GOOGLE_include_directive : require
// Tests the boxes that the game asked about.

#define SEARCH_PIXELS 1
#include "blocks.glsl"
#include "control.glsl"
#include "depth.glsl"
#include "box_tests.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Boxes { vec4 corners[]; };  // low, high; eye space
layout(std430, binding = TC_STORAGE_OWN + 1) restrict writeonly buffer Answers { uint answers[]; };

const int kBoxLevels = 4;

void answer(uint index) {
    Box box = Box(corners[2u * index].xyz, corners[2u * index + 1u].xyz);
    answers[index] = uint(isInView(box, 0.0) && sightOf(box, kFacingMask, kBoxLevels) == kSeen);
}

void main() {
    FOR_EACH(answer, uint(frustum.control.x))
}
