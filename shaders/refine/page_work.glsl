// What the cluster and face stages share. Each dispatch works on the spans of one pass in one page.

#include "work.glsl"
#include "face_history.glsl"

layout(std430, binding = 3) restrict buffer Jobs { uvec2 jobs[]; };
layout(location = 0) uniform uint workIndex;
// This page's part of the pass's jobs.
layout(location = 1) uniform uint firstJob;
layout(location = 2) uniform uint jobRoom;

// `endFace` is where its span ends.
void writeJob(uint job, uint cluster, uint endFace, uint span) {
    uint faces = min(endFace - cluster * kFacesPerCluster, kFacesPerCluster);
    jobs[firstJob + job] = uvec2(faces << kJobCountShift | cluster, span);
}

void leaveUnfinished(uint span) {
    atomicMax(pageWork[workIndex].unfinished[LATE].count, span + 1u);
    atomicMax(pageWork[workIndex].unfinished[LATE].workGroups[0], min(span * kLanesPerSpan / kWorkGroupSize + 1u, tcView.maxWorkGroups));
}

// For when there is no room to refine a span.
void drawWhole(uint span) {
    if ((atomicOr(spans[span].info, kDrawnWhole) & kDrawnWhole) == 0u) leaveUnfinished(span);
}
