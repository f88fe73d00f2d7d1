#version 450
// The group stage: one thread a group of sections, over all passes. It runs in the late phase alone. Its list serves
// the next early phase too, which wants just what was seen in this frame.

#define SEARCH_PIXELS 0
#include "lists.glsl"
#include "box_tests.glsl"
#include "packing/grid_rules.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = 0) restrict buffer VisibleGroups {
    GroupList groupLists[kPassCount];
    uint visibleGroups[];
};
layout(std430, binding = 1) restrict readonly buffer Groups { Group groups[]; };
layout(location = 0) uniform uint groupCount;

const int kGroupLevels = 2;  // Of the depth search.

void cullGroup(uint index) {
    Group group = groups[index];
    uint list = group.passIndex;
    uint level = levelOf(group.info);
    uint facings = group.info & kFacingMask;
    float padding = groupLists[list].padding + groupLists[list].paddingPerCell * float(1u << level);
    Surfaces surfaces = Surfaces(groupLists[list].gridAligned != 0u, groupLists[list].keepEdgeOn != 0u,
                                 groupLists[list].displaced != 0u, groupLists[list].gridOffset, groupLists[list].originDistance);
    Box box = paddedBox(group.low, vec3(0.0), vec3(group.high - group.low), padding, surfaces);
    bool keep = facings != 0u && isInView(box, tcView.guardSlack, surfaces);
    // A group is made of whole parents: if it is too far for their level to be refined, so is each of them.
    keep = keep && ((group.info & kHasParent) == 0u ||
                    tcWantsFiner(tcView.lodEye, tcView.lodReachSquared, tcView.lodLowestRefined, group.cellOrigin,
                                 int(kGroupCells) * 16 << level, level + 1u));
    if (keep && sightOf(box, facings, surfaces, kGroupLevels) != kUnseen) {
        uint item = atomicAdd(groupLists[list].groups.count, 1u);
        COVER_ITEM(groupLists[list].groups.workGroups, item, kShortItemsPerThread * kWorkGroupSize / kEntriesPerGroup);
        visibleGroups[groupLists[list].first + item] = index;
    }
}

void main() {
    FOR_EACH(cullGroup, groupCount)
}
