#version 450
#extension GL_GOOGLE_include_directive : require
// One round of a 32-way merge sort, in which each item finds its own place by binary searches. The count is known only
// to the GPU, and this way a fixed number of dispatches serves any count. The LATE variant is the last round.

#include "blocks.glsl"
#include "control.glsl"
#include "commands.glsl"

layout(local_size_x = kWorkGroupSize) in;

// An item is a slot above its facings, then its key. No two are equal, so the order never depends on timing.
layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Source { uint source[]; };
layout(std430, binding = TC_STORAGE_OWN + 1) restrict writeonly buffer Merged { uvec2 merged[]; };
layout(location = 0) uniform uvec4 parameters;  // length of the sorted runs; words between items of the source

uint count = batches[pass.firstBatch].commands[1].count;
uint run = parameters.x;

uvec2 itemAt(uint index) {
    return uvec2(source[index * parameters.y], source[index * parameters.y + 1u]);
}

uint countBefore(uvec2 item, uint first, uint end) {
    uint low = first;
    while (low < end) {
        uint middle = (low + end) / 2u;
        uvec2 other = itemAt(middle);
        bool before = other.y < item.y || (other.y == item.y && other.x < item.x);
        low = before ? middle + 1u : low;
        end = before ? end : middle;
    }
    return low - first;
}

void merge(uint i) {
    uvec2 item = itemAt(i);
    uint first = i - i % (run * kSortFanIn);
    uint last = min(first + run * kSortFanIn, count);
    uint place = first;
    for (uint start = first; start < last; start += run) {
        bool own = i - start < run;
        place += own ? i - start : countBefore(item, start, min(start + run, last));
    }
#if LATE
    uint slot = item.x >> kOutputBaseShift;
    uint facings = item.x & kFacingMask;
    uint at = place * pass.commandsPerSection;
    atomicAdd(tallies.passes[pass.index].elements[1], writeCommands(at, slot, facings, 1u, slot));
    for (uint spare = runCount(facings); spare < pass.commandsPerSection; ++spare) {
        commands[at + spare] = Command(0u, 0u, 0u, 0u, 0u);
    }
    if (i == 0u) batches[pass.firstBatch].drawCount[1] = count * pass.commandsPerSection;
#else
    merged[place] = item;
#endif
}

void main() {
    FOR_EACH(merge, count)
}
