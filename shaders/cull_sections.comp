#version 450
#extension GL_GOOGLE_include_directive : require
// The section stage: one thread an entry, from the visible groups or from the host's list.

#define SEARCH_PIXELS 1
#include "blocks.glsl"
#include "control.glsl"
#include "depth.glsl"
#include "box_tests.glsl"
#include "grid_rules.glsl"
#include "commands.glsl"

layout(local_size_x = kWorkGroupSize) in;

struct DrawData {
    vec3 offset;
    uint word;
};

layout(std430, binding = TC_STORAGE_WORDS) restrict readonly buffer Words { uint words[]; };
layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Entries { uvec2 entries[]; };
layout(std430, binding = TC_STORAGE_OWN + 1) restrict readonly buffer GroupStates { GroupState groupStates[]; };
// The list of seen slots, then a stamp for each slot.
layout(std430, binding = TC_STORAGE_OWN + 2) restrict buffer History { uint history[]; };
layout(std430, binding = TC_STORAGE_OWN + 3) restrict writeonly buffer Draws { DrawData draws[]; };

// How far the depth search goes down. A section that is drawn whole deserves more than one that is refined.
const int kSectionLevels = 6;
const int kSpanLevels = 4;

// The tree of levels needs no walk: the rule is monotonic, so each section can tell alone whether it is in the cut.
bool isChosenLevel(ivec3 origin, uint info) {
    uint level = levelOf(info);
    int size = 16 << level;
    bool tooCoarse = wantsFiner(tcView.eyeBlock, tcView.lodReachSquared, tcView.lodLowestRefined, origin, size, level);
    bool parentYields = (info & kHasParent) == 0u ||
                        wantsFiner(tcView.eyeBlock, tcView.lodReachSquared, tcView.lodLowestRefined,
                                   origin & -(2 * size), 2 * size, level + 1u);
    bool hasAllChildren = (info & kHasAllChildren) != 0u;
    bool chosen = passHas(kRequestsOnly) ? tooCoarse && !hasAllChildren : !(tooCoarse && hasAllChildren);
    return chosen && parentYields && (info & kWaiting) == 0u;
}

Box boxOf(uint slot, ivec3 origin, uint level) {
    ivec3 pairs = ivec3(records[slot].bounds[0], records[slot].bounds[1], records[slot].bounds[2]);
    ivec3 first = pairs << 16 >> 16;
    ivec3 second = pairs >> 16;
    return paddedBox(origin, vec3(first.x, second.x, first.y), vec3(second.y, first.z, second.z), level);
}

// False if there was no room, which only the early phase can lack, and only for a span.
bool emit(uvec2 entry, ivec3 origin, uint info, uint facings, bool drawnEarly) {
    uint slot = entry.x;
    bool asItem = passHas(kSortSections | kRequestsOnly);
    uint runs = bridgeEmptyFacings(facings, info);
    uint instance = slot;
    if (passHas(kSpanFacings)) {
        runs = (2u << findMSB(facings)) - (facings & -facings);
        instance |= (~facings & kFacingMask) << kHiddenFacingsShift | (drawnEarly ? kDrawnEarly : 0u);
    }

    uint at = entry.y >> kOutputBaseShift;
    if (!passHas(kKeepOrder)) {
        uint batch = pass.firstBatch + (info >> kBufferShift);
        at = atomicAdd(batches[batch].commands[LATE].count, asItem ? 1u : runCount(runs));
#if !LATE
        if (passHas(kSpanFacings) && at >= batches[batch].earlyRoom) {
            atomicAdd(batches[batch].commands[LATE].count, -1u);
            return false;
        }
#endif
        COVER_ITEM(batches[batch].commands[LATE].workGroups, at, kWorkGroupSize / kLanesPerRange);
#if LATE
        // A sorted pass has no clusters, and lends their dispatch to the sort.
        if (asItem) COVER_ITEM(batches[batch].clusters[1].workGroups, at, kWorkGroupSize);
#endif
        at += batches[batch].firstCommand[LATE];
    }
#if LATE
    // A sorted pass borrows its command buffer for the items that sort_sections.comp starts from.
    if (asItem) {
        commands[at].count = slot << kOutputBaseShift | runs;
        commands[at].instanceCount = backToFrontKey(floorDivide(origin, pass.sectionSize), pass.eyeCell);
        runs = 0u;
    }
#endif
    // A span is drawn only if the quad stage, out of room, raises its instance count.
    uint elements = writeCommands(at, slot, runs, passHas(kSpanFacings) ? 0u : 1u, instance);
    if (!passHas(kSpanFacings)) atomicAdd(tallies.passes[pass.index].elements[LATE], elements);
    if (passHas(kWriteDrawData)) {
        draws[slot] = DrawData(vec3(origin - tcView.originBlock) - tcView.originFraction, words[slot]);
    }
    return true;
}

void cull(uvec2 entry) {
    uint slot = entry.x;
    ivec3 origin = records[slot].origin;
    uint info = records[slot].info;
    uint stamp = history[tcView.seenCapacity + slot];
    Box box = boxOf(slot, origin, levelOf(info));
    uint facings = entry.y & info & facingsTowardEye(box);
    bool keep = facings != 0u && isInView(box, LATE * tcView.guardSlack) && isChosenLevel(origin, info);
#if LATE
    uint sight = keep ? sightOf(box, facings, passHas(kSpanFacings) ? kSpanLevels : kSectionLevels) : kUnseen;
    if (sight == kUnseen) return;
    history[tcView.seenCapacity + slot] = tcView.stampSeen;
    bool seen = sight == kSeen && isInView(box, 0.0);
    if (seen && tcView.seenCapacity != 0u && !passHas(kRequestsOnly)) {
        uint item = atomicAdd(tallies.seen, 1u);
        if (item < tcView.seenCapacity) history[item] = slot;
    }
    // The early phase leaves its own mark, so that no history, however stale, can make both phases skip a section.
    bool drawnEarly = stamp == tcView.stampDrawnEarly;
    bool fresh = seen && !drawnEarly;
    if (fresh || passHas(kSpanFacings)) emit(entry, origin, info, facings, drawnEarly);
    if (fresh) atomicAdd(tallies.passes[pass.index].sections[LATE], 1u);
#else
    if (!keep || stamp != tcView.stampSeenBefore || !emit(entry, origin, info, facings, false)) return;
    history[tcView.seenCapacity + slot] = tcView.stampDrawnEarly;
    atomicAdd(tallies.passes[pass.index].sections[LATE], 1u);
#endif
}

void cullEntry(uint i) {
    uint index = uint(frustum.batch.x) + i;
    if (!passHas(kFromList)) index = groupStates[i / kEntriesPerGroup].listed * kEntriesPerGroup + i % kEntriesPerGroup;
    uvec2 entry = entries[index];
    if (entry.x != kNoSlot) cull(entry);
}

void main() {
    uint inGroups = tallies.passes[pass.index].groups[LATE].count * kEntriesPerGroup;
    FOR_EACH(cullEntry, passHas(kFromList) ? uint(frustum.control.x) : inGroups)
}
