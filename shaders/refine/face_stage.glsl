// The face stage: one thread a job. It picks the few faces of its cluster that deserve the full test, has the work
// group test them, updates their history, and copies those to be drawn to the pass's face list.
//
// A store makes a shader of this by including it and defining the three functions below, with storage bindings 0, 4, 6
// and 7 for its own buffers. `section` is always a section's origin, from the anchor.

#include "cull/depth.glsl"
#include "page_work.glsl"
#include "candidates.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(location = 3) uniform uint listRoom;

// What the full test finds of a face.
struct Finding {
    bool shows;        // In the late phase, that it may win a sample. In the early phase, that it may cover one.
    bool onlyThroughPinhole;
    bool coming;       // It lies in the guard band.
};

// A cheap first look at a cluster, in the late phase: a bit for each face that may show, and one for each that may be
// coming. `reviewed` has a bit for each face whose reach is reachOf(true).
uvec2 filterCluster(vec3 section, uint level, uint firstFace, uint reviewed);
// The full test. A face is hidden unless its facing is one of `facings`. `reach` is how far from a pixel's centre it is
// to count.
Finding testFace(uint face, vec3 section, uint level, uint facings, float reach);
// Writes item `at` of the face list.
void listFace(uint at, uint face, uint slot);

// A face that slips out of sight for a frame leaves a hole in the early depth when it returns, and a hole lets through
// everything behind it. So a proven cluster reviews what it draws early only this often, and a review keeps whatever
// would show if it reached this many pixels further.
const uint kFramesPerReview = 8u;
const float kReviewReach = 0.5;

float reachOf(bool reviewed) {
    return tcView.sampleReach + (reviewed ? kReviewReach : 0.0);
}

uint judge(uint candidate, uint face, vec3 section) {
    Finding finding = testFace(face, section, candidate >> kCandidateLevelShift & 7u, candidate >> kCandidateFacingsShift,
                               reachOf((candidate & kUnderReview) != 0u));
    // What shows through a pinhole mostly lies far behind whatever will fill it.
    bool remember = !finding.onlyThroughPinhole || (candidate & (kUnderReview | kTrusted)) != 0u;
    if (finding.shows) return LATE != 0 && remember ? kShown | kRemembered : kShown;
    // A face in the guard band gets here if the filter's looser bounds reached the viewport. It joins the history undrawn.
    return LATE != 0 && finding.coming ? kRemembered : 0u;
}

void append(uint survivors, uint firstFace, uint slot, uint span) {
    if (survivors == 0u) return;
    uint count = uint(bitCount(survivors));
    uint at = atomicAdd(faceLists[pass.index].wanted, count);
    if (at + count > listRoom) drawWhole(span);
    if (at >= listRoom) return;
    for (;;) {
        listFace(at++, firstFace + uint(findLSB(survivors)), slot);
        survivors &= survivors - 1u;
        if (survivors == 0u || at == listRoom) break;
    }
}

// A thread that is not `busy` only helps the others.
void cullCluster(uvec2 job, bool busy) {
    uint cluster = job.x & ((1u << kJobCountShift) - 1u);
    uint firstFace = cluster * kFacesPerCluster;
    uint present = busy ? (1u << (job.x >> kJobCountShift)) - 1u : 0u;
    uint slot = spans[job.y].slot;
    uint info = spans[job.y].info;
    ivec3 section = spans[job.y].origin - tcView.anchor;
    uint level = levelOf(info);
    uint history = historyOf(cluster);
    uint flags = (info & kFacingMask) << kCandidateFacingsShift | level << kCandidateLevelShift;
#if LATE
    bool hadProof = proofOf(cluster);
    bool proven = hadProof && history != 0u;
    bool due = (cluster + tcView.latePhases) % kFramesPerReview == 0u;
    // These are masks of the cluster's faces. One that was drawn early and is kept on trust needs no test at all.
    uint drawn = (info & kDrawnEarly) != 0u ? history : 0u;
    uint kept = proven && !due ? history : 0u;
    uint tested = present & ~(drawn & kept);

    uvec2 passed = filterCluster(vec3(section), level, firstFace, drawn) & tested;
    uint verdict = judgeTogether(section, firstFace, passed.x, drawn, flags | (proven || due ? kTrusted : 0u));
    if (busy) {
        changeHistory(cluster, history, kept | verdict / kRemembered | passed.y);
        proven = proven || (verdict & drawn) != 0u;
        if (proven && !hadProof) addProof(cluster);
        if (hadProof && !proven) dropProof(cluster);
    }
    append(verdict & kWholeCluster & ~drawn, firstFace, slot, job.y);
#else
    append(judgeTogether(section, firstFace, present & history, 0u, flags), firstFace, slot, job.y);
#endif
}

void main() {
    uint count = min(pageWork[workIndex].jobs[LATE].count, jobRoom);
    for (uint first = gl_WorkGroupID.x * kWorkGroupSize;;) {
        uint index = first + gl_LocalInvocationID.x;
        cullCluster(jobs[firstJob + min(index, count - 1u)], index < count);
        first += gl_NumWorkGroups.x * kWorkGroupSize;
        if (first >= count) break;
    }
}
