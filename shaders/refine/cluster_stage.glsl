// A few threads stride over each span, and list as jobs the clusters worth a look at their faces. The includer defines
// cullCluster().

// Whether the pass's own padding is for loose clusters alone, and how many cells further those may reach.
#ifndef ONLY_LOOSE_MOVE
#define ONLY_LOOSE_MOVE 0
#endif
#ifndef LOOSE_CELLS
#define LOOSE_CELLS 0
#endif

#include "cull/counters.glsl"
#include "cull/box_tests.glsl"
#include "page_work.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = 4) restrict readonly buffer Clusters { uint clusters[]; };
layout(location = 3) uniform uint batch;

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

uint sightOf(uint cluster, Parent parent, Surfaces surfaces, int levels) {
    uint word = clusters[cluster];
    uint level = levelOf(parent.info);
    float cellSize = float(1u << level);
    bool loose = (word >> kClusterLooseShift & 1u) != 0u;
    float padding = paddingAt(level) + (loose ? float(LOOSE_CELLS) * cellSize : 0.0);
    bool still = ONLY_LOOSE_MOVE != 0 && !loose && tcView.padding == 0.0;
    if (still) {
        padding = pass.paddingPerCell * cellSize;
        surfaces.keepEdgeOn = surfaces.displaced = false;
    }
    Box box = paddedBox(parent.origin, unpackCell(word) * cellSize, (unpackCell(word >> kClusterMaxShift) + 1.0) * cellSize,
                        padding, surfaces);
    uint facings = word >> kClusterFacingsShift & parent.info & facingsTowardEye(box, passHas(kFacesTurn) && !still);
    return facings != 0u ? sightOf(box, facings, surfaces, levels) : kUnseen;
}

// False if there was no room.
bool addJob(uint cluster, Parent parent, uint jobsPerWorkGroup) {
    uint job = atomicAdd(pageWork[workIndex].jobs[LATE].count, 1u);
    if (job >= jobRoom) return false;
    COVER_ITEM(pageWork[workIndex].jobs[LATE].workGroups, job, jobsPerWorkGroup);
    writeJob(job, cluster, parent.endFace, parent.span);
    return true;
}

void cullCluster(uint cluster, Parent parent);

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
