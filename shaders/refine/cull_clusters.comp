#version 450
// The cluster stage: a few threads stride over each span, and list as jobs the clusters worth a look at their faces.

#ifndef TESTS_DISPLACED_FACES
#define TESTS_DISPLACED_FACES 0
#endif
#define SEARCH_PIXELS 0
#include "cull/counters.glsl"
#include "cull/box_tests.glsl"
#include "page_work.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = 4) restrict readonly buffer Clusters { uint clusters[]; };
layout(location = 3) uniform uint batch;

// How far the depth search goes down. Clusters with a history mostly pass anyway, and should not lose it lightly.
const int kNewClusterLevels = 2;
const int kKnownClusterLevels = 1;

// What the clusters of one span have in common.
struct Parent {
    uint span;
    uint endFace;
    ivec3 origin;
    uint info;
};

vec3 unpackCell(uint word) {
    return vec3(uvec3(word) >> uvec3(0u, kClusterCellBits, 2u * kClusterCellBits) & 15u);
}

uint sightOf(uint cluster, Parent parent, int levels) {
    uint word = clusters[cluster];
    uint level = levelOf(parent.info);
    float cellSize = float(1u << level);
    Box box = paddedBox(parent.origin, unpackCell(word) * cellSize, (unpackCell(word >> kClusterMaxShift) + 1.0) * cellSize,
                        paddingAt(level), surfacesOfPass());
    uint facings = word >> kClusterFacingsShift & parent.info & facingsTowardEye(box);
    return facings != 0u ? sightOf(box, facings, surfacesOfPass(), levels) : kUnseen;
}

// False if there was no room.
bool addJob(uint cluster, Parent parent) {
    uint job = atomicAdd(pageWork[workIndex].jobs[LATE].count, 1u);
    if (job >= jobRoom) return false;
    COVER_ITEM(pageWork[workIndex].jobs[LATE].workGroups, job, kShortItemsPerThread * kWorkGroupSize);
    uint faces = min(parent.endFace - cluster * kFacesPerCluster, kFacesPerCluster);
    jobs[firstJob + job] = uvec2(faces << kJobCountShift | cluster, parent.span);
    return true;
}

void cullCluster(uint cluster, Parent parent) {
    uint history = historyOf(cluster);
#if LATE
    uint sight = sightOf(cluster, parent, history != 0u ? kKnownClusterLevels : kNewClusterLevels);
    // A face stage that cannot tell where displaced faces are would draw those of the guard band.
    bool comesWhole = sight == kComing && TESTS_DISPLACED_FACES == 0 && pass.padding > 0.0;
    bool whole = sight != kUnseen && !comesWhole && !addJob(cluster, parent);
    // A cluster that the face stage will not see is remembered whole if it may show, and forgotten if it cannot.
    changeHistory(cluster, history, whole || comesWhole ? kWholeCluster : sight != kUnseen ? history : 0u);
    if (whole) dropProof(cluster);
#else
    bool whole = history != 0u && !addJob(cluster, parent);
#endif
    if (whole) drawWhole(parent.span);
}

void cullSpan(uint thread) {
    uint span = thread / kLanesPerSpan;
    uint firstFace = spans[span].first;
    Parent parent = Parent(span, firstFace + spans[span].runningCount, spans[span].origin, spans[span].info);
    for (uint cluster = firstFace / kFacesPerCluster + thread % kLanesPerSpan;;) {
        if (cluster * kFacesPerCluster < parent.endFace) cullCluster(cluster, parent);
        cluster += kLanesPerSpan;
        if (cluster * kFacesPerCluster >= parent.endFace) break;
    }
}

void main() {
    FOR_EACH(cullSpan, batches[batch].written[LATE].count * kLanesPerSpan)
}
