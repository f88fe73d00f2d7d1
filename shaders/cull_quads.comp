#version 450
#extension GL_GOOGLE_include_directive : require
// The quad stage. A thread takes a cluster and picks the few of its quads that deserve the full test; the work group
// shares those out evenly; then each thread copies its cluster's survivors to the pass's quad list.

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

// A quad that slips out of sight for a frame leaves a hole in the early depth when it returns, and a hole lets through
// everything behind it. So a proven cluster reviews what it draws early only this often, and a review keeps whatever
// would show if it reached this many pixels further.
const uint kFramesPerReview = 8u;
const float kReviewReach = 0.5;

// A candidate is a quad of its cluster, then the thread that owns the cluster, and above those:
const uint kOwnerShift = 4u;
const uint kCandidateLevelShift = 10u;
const uint kUnderReview = 0x2000u;
const uint kTrusted = 0x4000u;  // Joins the history even if it shows only through a pinhole.
// Its span's hidden facings follow, from kHiddenFacingsShift.

shared uint candidateCount;
shared uint candidates[kWorkGroupSize * kQuadsPerCluster];
shared ivec4 owners[kWorkGroupSize];  // The section from the anchor, and the first quad.
shared uint verdicts[kWorkGroupSize];  // A bit for each quad that shows, then one for each to remember.

// Displaced corners are not where the tests would look for them.
bool displaced = pass.padding > 0.0;

void synchronise() {
    memoryBarrierShared();
    barrier();
}

void nominate(uint chosen, uint reviewed, uint flags) {
    if (chosen == 0u) return;
    for (uint at = atomicAdd(candidateCount, uint(bitCount(chosen)));; ++at) {
        candidates[at] = flags | uint(findLSB(chosen)) | ((chosen & -chosen & reviewed) != 0u ? kUnderReview : 0u);
        chosen &= chosen - 1u;
        if (chosen == 0u) break;
    }
}

void judge(uint candidate) {
    uint owner = candidate >> kOwnerShift & (kWorkGroupSize - 1u);
    uint index = candidate % kQuadsPerCluster;
    ivec4 place = owners[owner];
    vec3 section = vec3(place.xyz);
    float cellSize = float(1u << (candidate >> kCandidateLevelShift & 7u));
    TcQuad quad = tcUnpackQuad(quads[uint(place.w) + index].x, section, cellSize);
    // Whether a shape is too flat to draw is left to the vertex shader, whose rounding may differ.
    bool drawn = quad.drawn || (quad.facing == kUnassigned && abs(quad.toEye) < 2.0 * quad.leastToEye);
    bool reviewed = LATE == 1 && (candidate & kUnderReview) != 0u;
    Footprint footprint = footprintOf(quad, section, cellSize, tcView.sampleReach + (reviewed ? kReviewReach : 0.0));
    footprint.unbounded = footprint.unbounded || displaced;
    if (!drawn || (candidate >> (kHiddenFacingsShift + quad.group) & 1u) != 0u) return;
#if LATE
    uint verdict = testAgainstDepth(footprint);
    // What shows through a hole is mostly far behind whatever will fill it.
    bool remember = verdict == kShows || (candidate & (kUnderReview | kTrusted)) != 0u;
    if (verdict != kHidden) atomicOr(verdicts[owner], (remember ? kMayCome | 1u : 1u) << index);
#else
    if (mayCoverSample(footprint)) atomicOr(verdicts[owner], 1u << index);
#endif
}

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

// Every thread of the work group calls this together; one that is not `busy` only helps with the candidates.
void cullCluster(uint index, bool busy) {
    uint self = gl_LocalInvocationID.x;
    uvec2 job = jobs[parameters.y + index];
    uint cluster = job.x & ((1u << kPageShift) - 1u);
    uint firstQuad = cluster * kQuadsPerCluster;
    uint present = busy ? (1u << (job.x >> kPageShift)) - 1u : 0u;
    uint instance = commands[job.y].baseInstance;
    uint slot = instance & kSlotMask;
    ivec3 section = records[slot].origin - tcView.anchor;
    uint level = levelOf(records[slot].info);
    uint history = historyOf(cluster);
    uint flags = (instance & kFacingMask << kHiddenFacingsShift) | level << kCandidateLevelShift | self << kOwnerShift;
    owners[self] = ivec4(section, firstQuad);
    verdicts[self] = 0u;
    if (self == 0u) candidateCount = 0u;
    synchronise();

#if LATE
    bool proof = proofOf(cluster);
    bool proven = proof && history != 0u;
    bool due = (cluster + tcView.frame) % kFramesPerReview == 0u;
    uint drawn = (instance & kDrawnEarly) != 0u ? history : 0u;
    uint kept = proven && !due ? history : 0u;
    uint tested = present & ~(drawn & kept);

    FilterBounds bounds = filterBoundsOf(vec3(section), float(1u << level));
    uint filtered = 0u;
    for (uint i = 0u; i < kQuadsPerCluster; ++i) {
        float reach = tcView.sampleReach + ((drawn >> i & 1u) != 0u ? kReviewReach : 0.0);
        filtered |= filterQuad(quads[firstQuad + i].x, bounds, reach) << i;
    }
    nominate(tested & (displaced ? kWholeCluster : filtered), drawn, flags | (proven || due ? kTrusted : 0u));
#else
    nominate(present & history, 0u, flags);
#endif
    synchronise();

    for (uint i = self, count = candidateCount;;) {
        if (i < count) judge(candidates[i]);
        i += kWorkGroupSize;
        if (i >= count) break;
    }
    synchronise();

    uint survivors = verdicts[self] & kWholeCluster;
#if LATE
    if (busy) {
        changeHistory(cluster, history, kept | ((verdicts[self] | filtered) >> kQuadsPerCluster & tested));
        changeProof(cluster, proof, proven || (survivors & drawn) != 0u);
    }
    survivors &= ~drawn;
#endif
    append(survivors, firstQuad, slot, job.y);
}

void main() {
    uint count = min(batches[parameters.x].clusters[LATE].count, parameters.z);
    for (uint first = gl_WorkGroupID.x * kWorkGroupSize;;) {
        uint index = first + gl_LocalInvocationID.x;
        cullCluster(min(index, count - 1u), index < count);
        first += gl_NumWorkGroups.x * kWorkGroupSize;
        if (first >= count) break;
    }
}
