// From a section and its visible facings to draw commands.

layout(std430, binding = TC_STORAGE_RECORDS) restrict readonly buffer Records { TcRecord records[]; };
layout(std430, binding = TC_STORAGE_COMMANDS) restrict writeonly buffer Commands { Command commands[]; };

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

uint runCount(uint facings) {
    return uint(bitCount(facings & ~(facings << 1)));
}

// Writes a command for each run of `facings`, from `at` on. Returns the elements that they draw.
uint writeCommands(uint at, uint slot, uint facings, uint instanceCount, uint baseInstance) {
    uint base = records[slot].base;
    uint firstIndexMask = uint(frustum.control.y);
    uvec2 perPrimitive = uvec2(frustum.pyramid.zw);
    uint elements = 0u;
    while (facings != 0u) {
        uint carried = facings + (facings & -facings);
        uint first = records[slot].posts[findLSB(facings) & 7];
        uint count = (records[slot].posts[findLSB(carried) & 7] - first) / perPrimitive.x * perPrimitive.y;
        Command command = Command(count, instanceCount, first & firstIndexMask, base + (first & ~firstIndexMask), baseInstance);
        if (passHas(kUnindexed)) command = Command(count, instanceCount, command.baseVertex, baseInstance, 0u);
        commands[at++] = command;
        elements += count;
        facings &= carried;
    }
    return elements;
}
