// From a section and its visible facings to draw commands.

#include "records.glsl"

layout(std430, binding = 2) restrict writeonly buffer Commands { Command commands[]; };

// Adds the empty facings that lie between two visible ones, so that those merge into one command.
uint bridgeEmptyFacings(uint visible, uint present) {
    uint empty = ~present & kFacingMask;
    uint above = visible;
    uint below = visible;
    for (int i = 0; i < 5; ++i) {
        above |= above << 1 & empty;
        below |= below >> 1 & empty;
    }
    return above & below;
}

// How many unbroken runs of bits there are.
uint runCount(uint facings) {
    return uint(bitCount(facings & ~(facings << 1)));
}

// Returns the elements that the runs of `facings` draw. If `writes`, it writes a command for each, from `at` on.
uint makeCommands(uint at, uint slot, uint facings, bool writes) {
    uint base = records[slot].base;
    uint firstIndexMask = uint(frustum.control.y);
    uvec2 perPrimitive = uvec2(frustum.pyramid.zw);
    uint elements = 0u;
    while (facings != 0u) {
        // Adding its lowest bit carries through the first run, and sets the bit after that.
        uint carried = facings + (facings & -facings);
        uint first = records[slot].posts[findLSB(facings) & 7];
        uint count = (records[slot].posts[findLSB(carried) & 7] - first) / perPrimitive.x * perPrimitive.y;
        Command command = Command(count, 1u, first & firstIndexMask, base + (first & ~firstIndexMask), slot);
        if (passHas(kUnindexed)) command = Command(count, 1u, command.baseVertex, slot, 0u);
        if (writes) commands[at++] = command;
        elements += count;
        facings &= carried;
    }
    return elements;
}
