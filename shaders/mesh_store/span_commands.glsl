// What the stages that go over spans share. A span's sortKey is its section's header.

#include "cull/counters.glsl"
#include "draw_data.glsl"
#include "index_list.glsl"

layout(location = 5) uniform uint batch;
layout(location = 6) uniform uint firstWholeCommand;

// The element buffer of these is the page under own indices, and otherwise the pattern.
void addWholeCommand(Span span) {
    uint header = span.sortKey;
    uint face = span.first - (header - words[header + kHeaderFaces]);
    Command command = Command(span.runningCount * FACE_INDICES, 1u, 0u, words[header + kHeaderFirstVertex], span.slot);
#if INDEX_BITS == 0
    command.baseVertex += face * FACE_VERTICES;
#else
    command.firstIndex = (header + words[header + kHeaderIndices]) * (32u / INDEX_BITS) + face * FACE_INDICES;
#endif
    commands[firstWholeCommand + atomicAdd(pageWork[workIndex].wholeCommands[LATE], 1u)] = command;
    atomicAdd(tallies.passes[pass.index].elements[LATE], command.count);
}
