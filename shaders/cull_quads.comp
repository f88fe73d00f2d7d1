#version 450
#extension GL_GOOGLE_include_directive : require
// The quad stage: one thread a cluster. It picks the few quads that deserve the full test, has the work group test them,
// and copies the survivors to the pass's quad list.

#define SEARCH_PIXELS 1
#include "blocks.glsl"
#include "control.glsl"
#include "depth.glsl"
#include "refine.glsl"
#include "quad_history.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = TC_STORAGE_WORDS) restrict readonly buffer Shapes { uvec4 tcShapes[]; };
layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Quads { uvec2 quads[]; };
layout(std430, binding = TC_STORAGE_OWN + 3) restrict writeonly buffer List { uvec4 list[]; };

#include "quad_geometry.glsl"
#include "quad_filter.glsl"
#include "quad_tests.glsl"
#include "quad_candidates.glsl"

// A quad that slips out of sight for a frame leaves a hole in the early depth when it returns, and a hole lets through
// everything behind it. So a proven cluster reviews what it draws early only this often, and a review keeps whatever
// would show if it reached this many pixels further.
const uint kFramesPerReview = 8u;
const float kReviewReach = 0.5;

// Displaced corners are not where the tests would look for them.
bool displaced = pass.padding > 0.0;

float reachOf(bool reviewed) {
    return tcView.sampleReach + (reviewed ? kReviewReach : 0.0);
}

uint judge(uint candidate, uint geometry, vec3 section) {
    float cellSize = float(1u << (candidate >> kCandidateLevelShift & 7u));
    TcQuad quad = tcUnpackQuad(geometry, section, cellSize);
    // Whether a shape is too flat to draw is left to the vertex shader, whose rounding may differ.
    bool drawn = quad.drawn || (quad.facing == kUnassigned && abs(quad.toEye) < 2.0 * quad.leastToEye);
    Footprint footprint = footprintOf(quad, section, cellSize, reachOf((candidate & kUnderReview) != 0u));
    footprint.unbounded = footprint.unbounded || displaced;
    if (!drawn || (candidate >> (kHiddenFacingsShift + quad.group) & 1u) != 0u) return 0u;
#if LATE
    uint found = testAgainstDepth(footprint);
    // What shows through a pinhole mostly lies far behind whatever will fill it.
    bool remember = found == kShows || (candidate & (kUnderReview | kTrusted)) != 0u;
    if (found != kHidden) return remember ? kShown | kRemembered : kShown;
    // A quad in the guard band gets here if the filter's looser bounds reached the viewport. It joins the history undrawn.
    return footprint.coming ? kRemembered : 0u;
#else
    return mayCoverSample(footprint) ? kShown : 0u;
#endif
}

#if LATE
// A bit for each quad that may show, and one for each that may be coming.
uvec2 filterCluster(ivec3 section, uint level, uint firstQuad, uint reviewed) {
    FilterBounds bounds = filterBoundsOf(vec3(section), float(1u << level));
    uvec2 passed = uvec2(displaced ? kWholeCluster : 0u, 0u);
    for (uint i = 0u;;) {
        uint sight = filterQuad(quads[firstQuad + i].x, bounds, reachOf((reviewed >> i & 1u) != 0u));
        passed |= uvec2(sight == kSeen, sight == kComing) << i;
        if (++i == kQuadsPerCluster) break;
    }
    return passed;
}
#endif

void append(uint survivors, uint firstQuad, uint slot, uint command) {
    if (survivors == 0u) return;
    uint count = uint(bitCount(survivors));
    uint at = atomicAdd(tallies.passes[pass.index].listed, count);
    if (at + count > parameters.w) drawWhole(command);
    if (at >= parameters.w) return;
    for (;;) {
        uint index = firstQuad + uint(findLSB(survivors));
        list[at++] = uvec4(quads[index], slot, index);
        survivors &= survivors - 1u;
        if (survivors == 0u || at == parameters.w) break;
    }
}

// A thread that is not `busy` only helps the others.
void cullCluster(uvec2 job, bool busy) {
    uint cluster = job.x & ((1u << kPageShift) - 1u);
    uint firstQuad = cluster * kQuadsPerCluster;
    uint present = busy ? (1u << (job.x >> kPageShift)) - 1u : 0u;
    uint instance = commands[job.y].baseInstance;
    uint slot = instance & kSlotMask;
    ivec3 section = records[slot].origin - tcView.anchor;
    uint level = levelOf(records[slot].info);
    uint history = historyOf(cluster);
    uint flags = (instance & kFacingMask << kHiddenFacingsShift) | level << kCandidateLevelShift;
#if LATE
    bool hadProof = proofOf(cluster);
    bool proven = hadProof && history != 0u;
    bool due = (cluster + tcView.latePhases) % kFramesPerReview == 0u;
    uint drawn = (instance & kDrawnEarly) != 0u ? history : 0u;
    uint kept = proven && !due ? history : 0u;
    uint tested = present & ~(drawn & kept);

    uvec2 passed = filterCluster(section, level, firstQuad, drawn) & tested;
    uint verdict = judgeTogether(section, firstQuad, passed.x, drawn, flags | (proven || due ? kTrusted : 0u));
    if (busy) {
        changeHistory(cluster, history, kept | verdict / kRemembered | passed.y);
        proven = proven || (verdict & drawn) != 0u;
        if (proven && !hadProof) addProof(cluster);
        if (hadProof && !proven) dropProof(cluster);
    }
    append(verdict & kWholeCluster & ~drawn, firstQuad, slot, job.y);
#else
    append(judgeTogether(section, firstQuad, present & history, 0u, flags), firstQuad, slot, job.y);
#endif
}

void main() {
    uint count = min(batches[parameters.x].clusters[LATE].count, parameters.z);
    for (uint first = gl_WorkGroupID.x * kWorkGroupSize;;) {
        uint index = first + gl_LocalInvocationID.x;
        cullCluster(jobs[parameters.y + min(index, count - 1u)], index < count);
        first += gl_NumWorkGroups.x * kWorkGroupSize;
        if (first >= count) break;
    }
}
