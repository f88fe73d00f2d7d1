#version 450
// In place of the early cluster stage: one thread a span. A span's history bounds what it will list, so its room is
// settled here, and the face stage can finish the phase. A span for which there is no room is drawn whole.

#define PAGE_BINDING 4
#define COMMANDS_BINDING 6
#include "refine/page_work.glsl"
#include "span_commands.glsl"

layout(local_size_x = kWorkGroupSize) in;

// Returns the count of faces with a history, and of their clusters.
uvec2 countHistory(uint cluster, uint endFace) {
    for (uvec2 counts = uvec2(0u);;) {
        uint faces = uint(bitCount(historyOf(cluster)));
        counts += uvec2(faces, min(faces, 1u));
        if (++cluster * kFacesPerCluster >= endFace) return counts;
    }
}

// False if there was no room for all.
bool addJobs(uint count, uint span, uint cluster, uint endFace) {
    uint job = atomicAdd(pageWork[workIndex].jobs[0].count, count);
    atomicAdd(tallies.passes[pass.index].clusters[0], count);
    if (job >= jobRoom) return false;
    uint end = min(job + count, jobRoom);
    bool fits = end == job + count;
    uint workGroups = (end - 1u) / (kShortItemsPerThread * kWorkGroupSize) + 1u;
    atomicMax(pageWork[workIndex].jobs[0].workGroups[0], min(workGroups, tcView.maxWorkGroups));
    for (;; ++cluster) {
        if (historyOf(cluster) != 0u) writeJob(job++, cluster, endFace, span);
        if (job == end) return fits;
    }
}

void planSpan(uint index) {
    Span span = spans[index];
    uint firstCluster = span.first / kFacesPerCluster;
    uint endFace = span.first + span.runningCount;
    uvec2 counts = listRoom != 0u ? countHistory(firstCluster, endFace) : uvec2(0u);
    bool whole = listRoom == 0u;
    if (counts.x != 0u) {
        whole = atomicAdd(tallies.passes[pass.index].listed, counts.x) + counts.x > listRoom;
        if (!addJobs(counts.y, index, firstCluster, endFace)) whole = true;
    }
    if (whole) {
        spans[index].info = span.info | kDrawnWhole;
        addWholeCommand(span);
    }
#if WRITES_DRAW_DATA
    // The face stage counts its indices up.
    uint first = !whole && counts.x != 0u ? takePlaces(counts.x) : 0u;
    commands[firstListCommand + index] = Command(0u, 1u, first * FACE_INDICES, 0u, span.slot);
    if (index == 0u && listRoom != 0u) pageWork[workIndex].listCommands[0] = batches[batch].written[0].count;
    writeDrawData(span.slot, span.sortKey);
#endif
}

void main() {
    FOR_EACH(planSpan, batches[batch].written[0].count)
}
