#version 450
// For a pass that wants per-draw data: writes it for each section that the section stage is about to test.

#include "records.glsl"
#include "entries.glsl"

layout(local_size_x = kWorkGroupSize) in;

struct Draw {
    vec3 offset;
    uint word;
};

layout(std430, binding = 0) restrict readonly buffer Words { uint words[]; };
layout(std430, binding = 2) restrict writeonly buffer DrawData { Draw draws[]; };

void writeDrawData(uint i) {
    uint slot = entryAt(i).x;
    if (slot == kNoSlot) return;
    draws[slot] = Draw(vec3(records[slot].origin - tcView.originBlock) - tcView.originFraction, words[slot]);
}

void main() {
    FOR_EACH(writeDrawData, entryCount())
}
