// A pass's list of indices, and the commands that draw stretches of it from one page. The includer declares workIndex
// and the bindings below; one that lists no indices leaves out LISTED_BINDING.

#include "refine/work.glsl"
#include "page.glsl"

layout(std430, binding = COMMANDS_BINDING) restrict buffer Commands { Command commands[]; };
layout(location = 3) uniform uint listRoom;  // At 0, the cluster and face stages do not run.
layout(location = 4) uniform uint firstListCommand;

// Takes places for so many faces, and returns the first. They may end past listRoom.
uint takePlaces(uint count) {
    return atomicAdd(faceLists[pass.index].wanted, count);
}

void addListCommand(uint from, uint to, uint slot) {
    if (from == to) return;
    uint at = firstListCommand + atomicAdd(pageWork[workIndex].listCommands[LATE], 1u);
    commands[at] = Command((to - from) * FACE_INDICES, 1u, from * FACE_INDICES, 0u, slot);
}

#ifdef LISTED_BINDING
layout(std430, binding = LISTED_BINDING) restrict writeonly buffer Listed { uint listed[]; };

// What turns a face of a page into indices.
struct Numbering {
    uint firstFace;
    uint firstVertex;
    uint indices;
};

Numbering numberingOf(uint header) {
    return Numbering(header - words[header + kHeaderFaces], words[header + kHeaderFirstVertex],
                     header + words[header + kHeaderIndices]);
}

void listFace(uint at, uint face, Numbering numbering) {
    for (uint i = 0u; i < FACE_INDICES; ++i) {
        listed[at * FACE_INDICES + i] = numbering.firstVertex + indexOf(face - numbering.firstFace, i, numbering.indices);
    }
}
#endif
