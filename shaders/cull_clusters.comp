#version 450
#extension GL_GOOGLE_include_directive : require
// The cluster stage: a few threads stride over each surviving span, and list the clusters worth a look at their quads.

#define SEARCH_PIXELS 0
#include "blocks.glsl"
#include "control.glsl"
#include "depth.glsl"
#include "box_tests.glsl"
#include "refine.glsl"
#include "quad_history.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Clusters { uint clusters[]; };

// How far the depth search goes down. Clusters with a history mostly pass anyway, and should not lose it lightly.
const int kNewClusterLevels = 2;
const int kKnownClusterLevels = 1;

uint batch = parameters.x;

struct Span {
    uint command;
    uint endQuad;
    uint hiddenFacings;
    ivec3 origin;
    uint level;
};

vec3 unpackCell(uint word) {
    return vec3(uvec3(word) >> uvec3(0u, kQuadCellBits, 2u * kQuadCellBits) & 15u);
}

uint sightOf(uint cluster, Span span, int levels) {
    uint word = clusters[cluster];
    float cellSize = float(1u << span.level);
    Box box = paddedBox(span.origin, unpackCell(word) * cellSize, (unpackCell(word >> kClusterMaxShift) + 1.0) * cellSize, span.level);
    uint facings = word >> kClusterFacingsShift & ~span.hiddenFacings & facingsTowardEye(box);
    return facings != 0u ? sightOf(box, facings, levels) : kUnseen;
}

// False if there was no room.
bool addJob(uint cluster, Span span) {
    uint job = atomicAdd(batches[batch].clusters[LATE].count, 1u);
    if (job >= parameters.z) return false;
    COVER_ITEM(batches[batch].clusters[LATE].workGroups, job, kWorkGroupSize);
    uint quads = min(span.endQuad - cluster * kQuadsPerCluster, kQuadsPerCluster);
    jobs[parameters.y + job] = uvec2(quads << kPageShift | cluster, span.command);
    return true;
}

void cullCluster(uint cluster, Span span) {
    uint history = historyOf(cluster);
#if LATE
    uint sight = sightOf(cluster, span, history != 0u ? kKnownClusterLevels : kNewClusterLevels);
    // The quad stage cannot tell where displaced quads are, and would draw those of the guard band.
    bool comesWhole = sight == kComing && pass.padding > 0.0;
    bool whole = sight != kUnseen && !comesWhole && !addJob(cluster, span);
    changeHistory(cluster, history, whole || comesWhole ? kWholeCluster : sight != kUnseen ? history : 0u);
    if (whole) dropProof(cluster);
#else
    bool whole = history != 0u && !addJob(cluster, span);
#endif
    if (whole) drawWhole(span.command);
}

void cullSpan(uint thread) {
    uint command = batches[batch].firstCommand[LATE] + thread / kLanesPerRange;
    uint firstQuad = commands[command].baseVertex / 4u;
    uint instance = commands[command].baseInstance;
    Span span = Span(command, firstQuad + commands[command].count / 6u, instance >> kHiddenFacingsShift,
                     records[instance & kSlotMask].origin, levelOf(records[instance & kSlotMask].info));
    for (uint cluster = firstQuad / kQuadsPerCluster + thread % kLanesPerRange;;) {
        if (cluster * kQuadsPerCluster < span.endQuad) cullCluster(cluster, span);
        cluster += kLanesPerRange;
        if (cluster * kQuadsPerCluster >= span.endQuad) break;
    }
}

void main() {
    FOR_EACH(cullSpan, batches[batch].commands[LATE].count * kLanesPerRange)
}
