// What the section stage and a guess both ask of a section.

#include "box_rules.glsl"
#include "records.glsl"
#include "packing/grid_rules.glsl"

// By slot: one of tcView's three stamps, or an older one.
layout(std430, binding = 6) restrict buffer Stamps { uint stamps[]; };

// The tree of levels needs no walk. If a section is too coarse, so are all above it. So a section is the one to draw
// if its parent is too coarse, and it is itself fine enough or has no full set of children to give way to.
bool isChosenLevel(uint slot, ivec3 origin, uint info) {
    uint level = levelOf(info);
    int size = 16 << level;
    bool tooCoarse = tcWantsFiner(tcView.lodEye, tcView.lodReachSquared, tcView.lodLowestRefined, origin, size, level);
    bool parentYields = (info & kHasParent) == 0u ||
                        tcWantsFiner(tcView.lodEye, tcView.lodReachSquared, tcView.lodLowestRefined,
                                     origin & -(2 * size), 2 * size, level + 1u);
    uint stride = tcView.levelSample & 0xFFFFu;
    bool sampled = passHas(kOnlyTooCoarse) && stride != 0u && slot % max(stride, 1u) == tcView.levelSample >> 16;
    bool chosen = tooCoarse ? (info & kHasAllChildren) == 0u || sampled : !passHas(kOnlyTooCoarse);
    return chosen && parentYields && (info & kWaiting) == 0u;
}

Box boxOf(uint slot, ivec3 origin, uint level) {
    ivec3 low, high;
    boundsOf(slot, low, high);
    return paddedBox(origin, vec3(low), vec3(high), paddingAt(level), surfacesOfPass());
}
