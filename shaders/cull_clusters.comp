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

uint batch = parameters.x;

vec3 unpackCell(uint word) {
    return vec3(uvec3(word) >> uvec3(0u, kQuadCellBits, 2u * kQuadCellBits) & 15u);
}

void cullSpan(uint thread) {
    uint command = batches[batch].firstCommand + thread / kLanesPerRange;
    uint firstQuad = commands[command].baseVertex / 4u;
    uint endQuad = firstQuad + commands[command].count / 6u;
#if LATE
    uint instance = commands[command].baseInstance;
    ivec3 origin = records[instance & kSlotMask].origin;
    uint level = levelOf(records[instance & kSlotMask].info);
    float cellSize = float(1u << level);
#endif
    for (uint cluster = firstQuad / kQuadsPerCluster + thread % kLanesPerRange; cluster * kQuadsPerCluster < endQuad;
         cluster += kLanesPerRange) {
        uint history = historyOf(cluster);
#if LATE
        uint word = clusters[cluster];
        Box box = paddedBox(origin, unpackCell(word) * cellSize, (unpackCell(word >> kClusterMaxShift) + 1.0) * cellSize, level);
        uint facings = word >> kClusterFacingsShift & ~(instance >> kHiddenFacingsShift) & facingsTowardEye(box);
        bool keep = facings != 0u && sightOf(box, facings, history != 0u ? 1 : 2) != kUnseen;
        uint next = keep ? history : 0u;
#else
        bool keep = history != 0u;
#endif
        if (keep) {
            uint job = atomicAdd(batches[batch].clusters[LATE].count, 1u);
            if (job < parameters.z) {
                COVER_ITEM(batches[batch].clusters[LATE].workGroups, job, kWorkGroupSize);
                uint quads = min(endQuad - cluster * kQuadsPerCluster, kQuadsPerCluster);
                jobs[parameters.y + job] = uvec2(quads << kPageShift | cluster, command);
            } else {
                drawWhole(command);
#if LATE
                next = kWholeCluster;
                changeProof(cluster, proofOf(cluster), false);
#endif
            }
        }
#if LATE
        changeHistory(cluster, history, next);
#endif
    }
}

void main() {
    FOR_EACH(cullSpan, batches[batch].commands[LATE].count * kLanesPerRange)
}
