#version 450
#extension GL_GOOGLE_include_directive : require
// Copies each visible translucent section of one page into the view's sorted list, back to front.
//
// Quads are stored sorted by y, x and z. Planes of the grid part them, so at each of those three levels the order is:
// what lies before the eye's coordinate, ascending, then the rest, descending. A quad finds its own place by binary
// searches; nothing is compared by distance, and nothing is kept from frame to frame.

#include "blocks.glsl"
#include "control.glsl"
#include "grid_rules.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = TC_STORAGE_RECORDS) restrict readonly buffer Records { TcRecord records[]; };
layout(std430, binding = TC_STORAGE_COMMANDS) restrict readonly buffer Commands { Command commands[]; };
layout(std430, binding = TC_STORAGE_WORDS) restrict readonly buffer Words { uint places[]; };
layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Quads { uvec2 quads[]; };
layout(std430, binding = TC_STORAGE_OWN + 1) restrict writeonly buffer Ordered { uvec2 ordered[]; };
layout(location = 0) uniform uvec4 parameters;  // page

uint firstAtOrAbove(uint key, uint low, uint end) {
    while (low < end) {
        uint middle = (low + end) / 2u;
        bool below = quarterCells(quads[middle].x) < key;
        low = below ? middle + 1u : low;
        end = below ? end : middle;
    }
    return low;
}

void orderSection(uint thread) {
    uint command = thread / kLanesPerRange;
    uint slot = commands[command].baseInstance;
    uint stored = places[slot];
    uint count = stored >> kPageShift == parameters.x ? commands[command].count / 6u : 0u;
    uint first = (stored & ((1u << kPageShift) - 1u)) * kQuadsPerCluster;
    uint target = commands[command].baseVertex / 4u;
    ivec3 origin = records[slot].origin;
    uint level = levelOf(records[slot].info);
    uint eye = eyeQuarterCell(tcView.eyeBlock.y, origin.y, level) << 16 |
               eyeQuarterCell(tcView.eyeBlock.x, origin.x, level) << 8 |
               eyeQuarterCell(tcView.eyeBlock.z, origin.z, level);

    uint lane = gl_WorkGroupID.y * kLanesPerRange + thread % kLanesPerRange;
    for (uint i = first + lane; i < first + count; i += gl_NumWorkGroups.y * kLanesPerRange) {
        uvec2 quad = quads[i];
        uint key = quarterCells(quad.x);
        uint low = first;
        uint high = first + count;
        uint place = target;
        for (int shift = 16; shift >= 0; shift -= 8) {
            uint mine = key >> shift << shift;
            uint parting = (mine & ~(0xFFu << shift)) | (eye & 0xFFu << shift);
            uint from = firstAtOrAbove(mine, low, i);
            uint to = firstAtOrAbove(mine + (1u << shift), i + 1u, high);
            place += mine < parting ? from - low : firstAtOrAbove(parting, low, from) - low + high - to;
            low = from;
            high = to;
        }
        ordered[place + i - low] = quad;
    }
}

void main() {
    FOR_EACH(orderSection, batches[pass.firstBatch].drawCount[1] * kLanesPerRange)
}
