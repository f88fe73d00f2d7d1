#version 450
// Tests the boxes that the game asked about.

#define SEARCH_PIXELS 1
// A box may lie between samples, so it is judged by all those around it.
#define SAMPLE_REACH 1.0
#include "lists.glsl"
#include "box_tests.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = 0) restrict readonly buffer Boxes { vec4 corners[]; };  // low, high; eye space
layout(std430, binding = 1) restrict writeonly buffer Answers { uint answers[]; };
layout(location = 0) uniform uint boxCount;

const int kBoxLevels = 4;

void answer(uint index) {
    Box box = Box(corners[2u * index].xyz, corners[2u * index + 1u].xyz);
    Surfaces unknown = Surfaces(false, false, false, vec3(0.0), 0.0);
    answers[index] = uint(isInView(box, 0.0, unknown) && sightOf(box, kFacingMask, unknown, kBoxLevels) == kSeen);
}

void main() {
    FOR_EACH(answer, boxCount)
}
