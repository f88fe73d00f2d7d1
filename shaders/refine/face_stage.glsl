// The face stage: one thread a job. Late, it picks the few faces of its cluster that deserve the full test, has the work
// group test them, and updates their history. Early, it tests those that have one. It hands the store those to be drawn.
//
// A store makes a shader of this by including it and defining the three functions below, with storage bindings 0, 4, 6
// and 7 for its own buffers.

#include "cull/depth.glsl"
#include "candidates.glsl"

layout(local_size_x = kWorkGroupSize) in;

// What the full test finds of a face.
struct Finding {
    bool shows;        // In the late phase, that it may win a sample. In the early phase, that it may cover one.
    bool onlyThroughPinhole;
    bool coming;       // It lies in the guard band.
};

// What a cheap first look finds of a cluster. Each is a mask of its faces.
struct Glance {
    uint mayShow;
    uint coming;
    uint lateOnly;  // The early phase never draws these, whatever their history.
};

// The first look, in the late phase. `reviewed` has a bit for each face whose reach is reachOf(true).
Glance filterCluster(Section section, uint firstFace, uint reviewed);
// The full test. A face is hidden unless its facing is one of `facings`. `reach` is how far from a pixel's centre it is
// to count.
Finding testFace(uint face, Section section, uint facings, float reach);
// Takes the faces of a cluster that are to be drawn, if any. Every thread of the work group calls this together.
void keepFaces(uint survivors, uint lateOnly, uint firstFace, Section section, uint span);

// A face that slips out of sight for a frame leaves a hole in the early depth when it returns, and a hole lets through
// everything behind it. So a proven cluster reviews what it draws early only this often, and a review keeps whatever
// would show if it reached this many pixels further.
const uint kFramesPerReview = 8u;
const float kReviewReach = 0.5;

float reachOf(bool reviewed) {
    return tcView.sampleReach + (reviewed ? kReviewReach : 0.0);
}

uint judge(uint candidate, uint face, Section section) {
    Finding finding = testFace(face, section, candidate >> kCandidateFacingsShift, reachOf((candidate & kUnderReview) != 0u));
    // What shows through a pinhole mostly lies far behind whatever will fill it.
    bool remember = !finding.onlyThroughPinhole || (candidate & (kUnderReview | kTrusted)) != 0u;
    if (finding.shows) return remember ? kShown | kRemembered : kShown;
    // A face in the guard band gets here if the filter's looser bounds reached the viewport. It joins the history undrawn.
    return finding.coming ? kRemembered : 0u;
}

// Returns those of `faces` that pass the full test. The early phase's is short, and most clusters have many faces for
// it, so sharing them out would cost more than it saves.
uint judgeAlone(Section section, uint firstFace, uint faces, uint facings) {
    for (uint left = faces;;) {
        uint bit = left & -left;
        if (!testFace(firstFace + uint(max(findLSB(left), 0)), section, facings, reachOf(false)).shows) faces &= ~bit;
        left -= bit;
        if (left == 0u) return faces;
    }
}

// A thread that is not `busy` only helps the others.
void cullCluster(uvec2 job, bool busy) {
    uint cluster = clusterOf(job);
    uint firstFace = cluster * kFacesPerCluster;
    uint present = busy ? (1u << faceCountOf(job)) - 1u : 0u;
    uint info = spans[job.y].info;
    Section section = sectionOf(job, info);
    uint history = historyOf(cluster);
#if LATE
    uint flags = (info & kFacingMask) << kCandidateFacingsShift;
    bool hadProof = proofOf(cluster);
    bool proven = hadProof && history != 0u;
    bool due = (cluster + tcView.latePhases) % kFramesPerReview == 0u;
    // These are masks of the cluster's faces. One that was drawn early and is kept on trust needs no test at all.
    uint drawn = (info & kDrawnEarly) != 0u ? history : 0u;
    uint kept = proven && !due ? history : 0u;
    Glance glance = filterCluster(section, firstFace, drawn);
    drawn &= ~glance.lateOnly;
    uvec2 passed = uvec2(glance.mayShow, glance.coming) & present & ~(drawn & kept);

    uint verdict = judgeTogether(section, firstFace, passed.x, drawn, flags | (proven || due ? kTrusted : 0u));
    if (busy) {
        changeHistory(cluster, history, kept | verdict / kRemembered | passed.y);
        proven = proven || (verdict & drawn) != 0u;
        if (proven && !hadProof) addProof(cluster);
        if (hadProof && !proven) dropProof(cluster);
    }
    keepFaces(verdict & kWholeCluster & ~drawn, glance.lateOnly, firstFace, section, job.y);
#else
    keepFaces(judgeAlone(section, firstFace, present & history, info & kFacingMask), 0u, firstFace, section, job.y);
#endif
}

void main() {
    uint count = jobCount();
    for (uint first = gl_WorkGroupID.x * kWorkGroupSize;;) {
        uint index = first + gl_LocalInvocationID.x;
        cullCluster(jobs[firstJob + min(index, count - 1u)], index < count);
        first += gl_NumWorkGroups.x * kWorkGroupSize;
        if (first >= count) break;
    }
}
