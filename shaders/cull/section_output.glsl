// What the section stage writes for a section that it keeps: commands, which are drawn as they are, or a span, which a
// later stage takes further.

#include "counters.glsl"
#include "commands.glsl"
#include "packing/grid_rules.glsl"

layout(std430, binding = 5) restrict writeonly buffer Spans { Span spans[]; };

bool writesSpans = pass.writes >= kWritesSpansToRefine;

// Takes `count` places in a batch, and returns the first. Returns kNoSlot if there is no room, which only spans of the
// early phase can lack.
uint append(uint batch, uint count) {
    uint at = atomicAdd(batches[batch].written[LATE].count, count);
#if !LATE
    if (writesSpans && at >= batches[batch].earlyRoom) {
        atomicAdd(batches[batch].written[LATE].count, -1u);
        return kNoSlot;
    }
#endif
    if (writesSpans) COVER_ITEM(batches[batch].written[LATE].workGroups, at, kWorkGroupSize / kLanesPerSpan);
    return batches[batch].first[LATE] + at;
}

ivec3 sortCellOf(uint slot, ivec3 origin) {
    ivec3 cell = floorDivide(origin, pass.sectionSize);
    if (!passHas(kSortsBorders)) return cell;
    ivec3 low, high;
    boundsOf(slot, low, high);
    return kCellParts * cell + ivec3(greaterThan(high, ivec3(0))) + ivec3(greaterThanEqual(low, pass.sectionSize));
}

void writeSpan(uint at, uint slot, ivec3 origin, uint info, uint facings, bool drawnEarly) {
    uint verticesPerPrimitive = uint(frustum.pyramid.z);
    uint first = records[slot].posts[findLSB(facings)];
    uint count = (records[slot].posts[findMSB(facings) + 1] - first) / verticesPerPrimitive;
    uint sortKey = (records[slot].base + records[slot].posts[7]) / verticesPerPrimitive;
#if LATE
    if (pass.writes == kWritesSpansToSort) {
        sortKey = backToFrontKey(sortCellOf(slot, origin), pass.eyeCell);
        COVER_ITEM(batches[pass.firstBatch].sorted.workGroups, at, kWorkGroupSize);
        atomicAdd(batches[pass.firstBatch].sorted.count, pass.commandsPerSection);
        atomicMax(batches[pass.firstBatch].written[LATE].workGroups[1],
                  min(count / kPrimitivesPerRow + 1u, tcView.maxWorkGroups));
    }
#endif
    info = (info & ((1u << kBufferShift) - 1u) & ~kFacingMask) | facings | (drawnEarly ? kDrawnEarly : 0u);
    spans[at] = Span(origin, info, slot, (records[slot].base + first) / verticesPerPrimitive, sortKey, count);
}

// False if there was no room.
bool keepSection(uvec2 entry, ivec3 origin, uint info, uint facings, bool drawnEarly) {
    uint slot = entry.x;
    uint runs = bridgeEmptyFacings(facings, info);
    uint at = entry.y >> kOutputBaseShift;
    if (pass.writes != kWritesCommandsInOrder) {
        at = append(pass.firstBatch + (info >> kBufferShift), writesSpans ? 1u : runCount(runs));
        if (at == kNoSlot) return false;
    }
    if (writesSpans) writeSpan(at, slot, origin, info, facings, drawnEarly);
    // What a refined span comes to is counted by the stages that refine it, and a reported one is never drawn.
    if (!writesSpans || pass.writes == kWritesSpansToSort) {
        atomicAdd(tallies.passes[pass.index].elements[LATE], makeCommands(at, slot, runs, !writesSpans));
    }
    return true;
}
