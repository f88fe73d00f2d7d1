// The entries that one pass offers in one phase: those of its visible groups, or the host's list.

#include "lists.glsl"

layout(std430, binding = 3) restrict readonly buffer Entries { uvec2 entries[]; };
layout(std430, binding = 4) restrict readonly buffer VisibleGroups {
    GroupList groupLists[kPassCount];
    uint visibleGroups[];
};
layout(location = 0) uniform uint groupCount;

uint visibleGroupCount = passHas(kFromList) ? 0u : groupLists[pass.index].groups.count;
uint firstVisibleGroup = groupLists[pass.index].first;

uint entryCount() {
    return passHas(kFromList) ? uint(frustum.control.x) : visibleGroupCount * kEntriesPerGroup;
}

// Its slot is kNoSlot if there is none.
uvec2 entryAt(uint i) {
    uint index = uint(frustum.batch.x) + i;
    uint group = 0u;
    if (!passHas(kFromList)) {
        group = visibleGroups[firstVisibleGroup + i / kEntriesPerGroup];
        index = min(group, groupCount - 1u) * kEntriesPerGroup + i % kEntriesPerGroup;
    }
    uvec2 entry = entries[index];
    // The early phase takes the last frame's groups. Since then one may have gone, or passed to another pass.
    bool current = passHas(kFromList) || (group < groupCount && entry.y >> kOutputBaseShift == pass.index);
    return current ? entry : uvec2(kNoSlot, 0u);
}
