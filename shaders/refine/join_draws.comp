#version 450
// The last stage of a phase: one work group for each pass and page. It writes the joined draws of the face list and of
// the spans that are drawn whole, and adds what they draw to the report.

#include "cull/counters.glsl"
#include "work.glsl"
#include "joined_layout.glsl"

// With fewer, a thread's share of the most spans that there can be would pass the software driver's loop limit.
const uint kThreads = 128u;
layout(local_size_x = kThreads) in;

layout(location = 0) uniform uint phase;
layout(location = 1) uniform uint workCount;

const uint kVerticesPerFace = 4u;
const uint kIndicesPerFace = 6u;

shared uint facesOfThread[kThreads];

JoinedDraw joinedDraw(uint first, uint count, uint baseInstance) {
    uint instances = count / tcFacesPerInstance;
    uint rest = count % tcFacesPerInstance;
    Command many = Command(kIndicesPerFace * tcFacesPerInstance, instances, 0u, kVerticesPerFace * first, baseInstance);
    Command last = Command(kIndicesPerFace * rest, min(rest, 1u), 0u, kVerticesPerFace * (first + count - rest), baseInstance);
    return JoinedDraw(min(instances, 1u) + min(rest, 1u), Command[](instances != 0u ? many : last,
                      instances != 0u ? last : Command(0u, 0u, 0u, 0u, 0u)));
}

uint facesDrawnWhole(uint span) {
    return (spans[span].info & kDrawnWhole) != 0u ? spans[span].runningCount : 0u;
}

// Makes one run of `count` spans, in which those that were refined count for nothing. Each thread takes a stretch of
// them. The whole work group calls this, and the last thread gets the total.
uint joinSpans(uint first, uint count) {
    uint self = gl_LocalInvocationID.x;
    uint stretch = (count + kThreads - 1u) / kThreads;
    uint from = first + min(self * stretch, count);
    uint to = first + min((self + 1u) * stretch, count);
    uint faces = 0u;
    for (uint span = from; span < to; ++span) faces += facesDrawnWhole(span);

    barrier();
    facesOfThread[self] = faces;
    memoryBarrierShared();
    barrier();
    faces = 0u;
    for (uint before = 0u; before < (count != 0u ? self : 0u); ++before) faces += facesOfThread[before];
    for (uint span = from; span < to; ++span) {
        faces += facesDrawnWhole(span);
        spans[span].runningCount = faces;
    }
    return faces;
}

// Returns the faces that this phase added.
uint closeList(uint passIndex, uint listRoom) {
    tallies.passes[passIndex].listed = faceLists[passIndex].wanted;
    uint first = faceLists[passIndex].early;
    uint end = min(faceLists[passIndex].wanted, listRoom);
    faceLists[passIndex].draws[phase] = joinedDraw(first, end - first, tcJoinsList);
    if (phase == 0u) faceLists[passIndex].early = end;
    return end - first;
}

void join(uint index) {
    uint batch = pageWork[index].batch;
    uint passIndex = pageWork[index].passIndex;
    uint role = pageWork[index].role;
    uint spanCount = batches[batch].written[phase].count;
    uint faces = joinSpans(batches[batch].first[phase], pageWork[index].unfinished[phase].count != 0u ? spanCount : 0u);
    if (gl_LocalInvocationID.x != kThreads - 1u) return;

    // The sort makes the running counts of its spans, and the section stage has counted their elements.
    if (role == kSorted) faces = tallies.passes[passIndex].elements[phase] / kIndicesPerFace;
    pageWork[index].draws[phase] = joinedDraw(0u, faces, tcJoinsSpans | (max(spanCount, 1u) - 1u));
    if (role == kRefinedAndClosesList) faces += closeList(passIndex, pageWork[index].listRoom);
    if (role != kSorted) atomicAdd(tallies.passes[passIndex].elements[phase], kIndicesPerFace * faces);
    atomicAdd(tallies.passes[passIndex].clusters[phase], pageWork[index].jobs[phase].count);
}

void main() {
    for (uint index = gl_WorkGroupID.x;;) {
        join(index);
        index += gl_NumWorkGroups.x;
        if (index >= workCount) break;
    }
}
