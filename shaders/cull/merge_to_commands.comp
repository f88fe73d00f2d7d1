#version 450
// The last round of the sort for a host's pass. Each section gets as many commands as any can need, so that its place
// in the order says where they go. Those that it does not need are empty.

#include "merge.glsl"
#include "commands.glsl"

void merge(uint index) {
    Span span;
    uint at = mergedPlace(index, span) * pass.commandsPerSection;
    uint runs = bridgeEmptyFacings(span.info & kFacingMask, records[span.slot].info);
    makeCommands(at, span.slot, runs, true);
    for (uint spare = runCount(runs); spare < pass.commandsPerSection; ++spare) {
        commands[at + spare] = Command(0u, 0u, 0u, 0u, 0u);
    }
}

void main() {
    FOR_EACH(merge, spanCount)
}
