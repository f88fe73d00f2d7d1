#version 450
// The last stage of the late phase, for the spans of one pass in one page: it lists the indices of the faces that the
// face stage left to it, and writes their commands. A section's faces keep their order, so an overlay follows its base.
//
// A few threads share each span, and a work group's spans take one stretch of the list. That is one command, unless
// each section needs its own for its per-draw data. Spans for which there is no room get commands that draw them whole.

layout(location = 0) uniform uint workIndex;

#define COMMANDS_BINDING 3
#define PAGE_BINDING 4
#define LISTED_BINDING 5
#include "span_commands.glsl"
#include "survivors.glsl"

layout(local_size_x = kWorkGroupSize) in;

const uint kSpansPerGroup = kWorkGroupSize / kLanesPerSpan;

// First each thread's count of faces, and then where in the list they go. The last is where those of all threads end.
shared uint places[kWorkGroupSize + 1u];

void synchronise() {
    memoryBarrierShared();
    barrier();
}

uint survivorsOf(uint cluster, uint endFace) {
    uint survivors = survivorsByCluster[cluster] ^ survivorStamp;
    uint present = min(endFace - cluster * kFacesPerCluster, kFacesPerCluster);
    return survivors >> present == 0u ? survivors : 0u;
}

// Returns with `places` past listRoom if the work group's faces do not fit.
void placeThreads() {
    uint total = 0u;
    for (uint i = 0u; i < kWorkGroupSize; ++i) total += places[i];
    uint first = total != 0u ? takePlaces(total) : 0u;
    uint at = first;
    for (uint i = 0u; i < kWorkGroupSize; ++i) {
        uint count = places[i];
        places[i] = at;
        at += count;
    }
    places[kWorkGroupSize] = at;
    atomicMax(tallies.passes[pass.index].listed, at);
    if (at > listRoom) return;
    atomicAdd(tallies.passes[pass.index].elements[LATE], total * FACE_INDICES);
    if (WRITES_DRAW_DATA == 0) addListCommand(first, at, 0u);
}

// Lists `count` faces, from those of `cluster` on.
void listFaces(uint at, uint count, uint cluster, uint endFace, uint header) {
    Numbering numbering = numberingOf(header);
    uint end = at + count;
    for (uint survivors = survivorsOf(cluster, endFace);;) {
        if (survivors != 0u) {
            listFace(at, cluster * kFacesPerCluster + uint(findLSB(survivors)), numbering);
            survivors &= survivors - 1u;
            ++at;
        }
        if (at == end) break;
        if (survivors == 0u) survivors = survivorsOf(++cluster, endFace);
    }
}

// A thread that is not `busy` only keeps the barriers.
void listSpan(Span span, bool busy) {
    uint self = gl_LocalInvocationID.x;
    uint lane = self % kLanesPerSpan;
    uint header = span.sortKey;
    uint endFace = span.first + span.runningCount;
    // Without the face stage a span is drawn once, or twice if a base of its overlays may have been drawn since.
    bool whole = listRoom != 0u ? (span.info & kDrawnWhole) != 0u
                                : (span.info & kDrawnEarly) == 0u || (span.info & kOverlaysLowerPass) != 0u;

    uint firstCluster = span.first / kFacesPerCluster;
    uint clusters = busy && !whole && listRoom != 0u ? (endFace - 1u) / kFacesPerCluster + 1u - firstCluster : 0u;
    uint from = firstCluster + clusters * lane / kLanesPerSpan;
    uint to = firstCluster + clusters * (lane + 1u) / kLanesPerSpan;
    uint count = 0u;
    for (uint cluster = from;;) {
        if (cluster < to) count += uint(bitCount(survivorsOf(cluster, endFace)));
        if (++cluster >= to) break;
    }

    places[self] = count;
    synchronise();
    if (self == 0u) placeThreads();
    synchronise();

    bool fits = places[kWorkGroupSize] <= listRoom;
    if (fits && count != 0u) listFaces(places[self], count, from, endFace, header);
    if (!busy || lane != 0u) return;
    uint end = places[self + kLanesPerSpan];
    if (whole || (!fits && end != places[self])) addWholeCommand(span);
    if (WRITES_DRAW_DATA != 0 && fits) addListCommand(places[self], end, span.slot);
    writeDrawData(span.slot, header);
}

void main() {
    if (gl_GlobalInvocationID.x == 0u) {
        atomicAdd(tallies.passes[pass.index].clusters[LATE], pageWork[workIndex].jobs[LATE].count);
        atomicAdd(tallies.passes[pass.index].elements[LATE], pageWork[workIndex].facesListed * FACE_INDICES);
        atomicMax(tallies.passes[pass.index].listed, takePlaces(0u));
    }
    bool everySpan = WRITES_DRAW_DATA != 0 || listRoom == 0u;
    uint count = everySpan ? batches[batch].written[LATE].count : pageWork[workIndex].unfinished[LATE].count;
    for (uint first = gl_WorkGroupID.x * kSpansPerGroup;;) {
        uint index = first + gl_LocalInvocationID.x / kLanesPerSpan;
        listSpan(spans[index < count ? index : 0u], index < count);
        first += gl_NumWorkGroups.x * kSpansPerGroup;
        if (first >= count) break;
        synchronise();
    }
}
