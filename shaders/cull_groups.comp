#version 450
#extension GL_GOOGLE_include_directive : require
// The first stage: one thread a group of sections.

#define SEARCH_PIXELS 0
#include "blocks.glsl"
#include "control.glsl"
#include "depth.glsl"
#include "box_tests.glsl"
#include "grid_rules.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Groups { Group groups[]; };
layout(std430, binding = TC_STORAGE_OWN + 1) restrict buffer GroupStates { GroupState groupStates[]; };

const int kGroupLevels = 2;  // Of the depth search.

void cullGroup(uint index) {
    Group group = groups[index];
    uint level = levelOf(group.info);
    Box box = paddedBox(group.low, vec3(0.0), vec3(group.high - group.low), level);
    bool keep = (group.info & kFacingMask) != 0u && isInView(box, LATE * tcView.guardSlack);
    // A group is made of whole parents: if it is too far for their level to be refined, so is each of them.
    keep = keep && ((group.info & kHasParent) == 0u ||
                    wantsFiner(tcView.eyeBlock, tcView.lodReachSquared, tcView.lodLowestRefined, group.cellOrigin,
                               int(kGroupCells) * 16 << level, level + 1u));
#if LATE
    keep = keep && sightOf(box, group.info & kFacingMask, kGroupLevels) != kUnseen;
    if (keep) groupStates[index].stamp = tcView.stampSeen;
#else
    keep = keep && groupStates[index].stamp == tcView.stampSeenBefore;
#endif
    if (keep) {
        uint item = atomicAdd(tallies.passes[pass.index].groups[LATE].count, 1u);
        COVER_ITEM(tallies.passes[pass.index].groups[LATE].workGroups, item, kWorkGroupSize / kEntriesPerGroup);
        groupStates[item].listed = index;
    }
}

void main() {
    FOR_EACH(cullGroup, pass.groupCount)
}
