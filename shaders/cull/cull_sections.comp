#version 450
// The section stage: one thread an entry of one pass. The early phase keeps what is in view and was seen in the last
// frame. The late phase tests everything against the depth, and keeps what the early phase did not.

#define SEARCH_PIXELS 1
#include "box_tests.glsl"
#include "entries.glsl"
#include "section_output.glsl"
#include "section_rules.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = 7) restrict writeonly buffer SeenSlots { uint seenSlots[]; };

// How far the depth search goes down. A section that is drawn whole deserves more than one that is refined.
const int kSectionLevels = 6;
const int kRefinedLevels = 4;

void cull(uvec2 entry) {
    uint slot = entry.x;
    ivec3 origin = records[slot].origin;
    uint info = records[slot].info;
    uint stamp = stamps[slot];
    Box box = boxOf(slot, origin, levelOf(info));
    uint facings = entry.y & info & facingsTowardEye(box, passHas(kFacesTurn));
    bool keep = facings != 0u && isInView(box, LATE * tcView.guardSlack, surfacesOfPass()) && isChosenLevel(slot, origin, info);
#if LATE
    bool refined = pass.writes == kWritesSpansToRefine;
    uint sight = keep ? sightOf(box, facings, surfacesOfPass(), refined ? kRefinedLevels : kSectionLevels) : kUnseen;
    if (sight == kUnseen) return;
    // What is kept for its edge-on faces alone earns no history.
    bool edgeOn = sight == kEdgeOn;
    if (!edgeOn) stamps[slot] = tcView.stampSeen;
    bool seen = sight != kComing && isInView(box, 0.0, surfacesOfPass());
    if (seen && !edgeOn && tcView.seenCapacity != 0u && pass.writes != kWritesSpansToReport) {
        uint item = atomicAdd(tallies.seen, 1u);
        if (item < tcView.seenCapacity) seenSlots[item] = slot;
    }
    // The early phase leaves its own mark, so that no history, however stale, can make both phases skip a section.
    bool drawnEarly = stamp == tcView.stampDrawnEarly;
    bool fresh = seen && !drawnEarly;
    // A refined section was drawn early only in part, and its history has to be brought up to date in any case.
    if (fresh || refined) keepSection(entry, origin, info, edgeOn ? 1u << tcUnassigned : facings, drawnEarly);
    if (fresh) atomicAdd(tallies.passes[pass.index].sections[LATE], 1u);
#else
    if (!keep || stamp != tcView.stampSeenBefore || !keepSection(entry, origin, info, facings, false)) return;
    stamps[slot] = tcView.stampDrawnEarly;
    atomicAdd(tallies.passes[pass.index].sections[LATE], 1u);
#endif
}

void cullEntry(uint i) {
    uvec2 entry = entryAt(i);
    if (entry.x != kNoSlot) cull(entry);
}

void main() {
    if (gl_GlobalInvocationID.x == 0u) tallies.passes[pass.index].groups[LATE] = visibleGroupCount;
    FOR_EACH(cullEntry, entryCount())
}
