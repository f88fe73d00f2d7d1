// Shares a work group's faces out evenly among its threads. Each thread owns a cluster, of which none or all may need
// the full test, and a thread with few would otherwise wait for its neighbour with many.
//
// The includer defines judge().

#include "jobs.glsl"

// A candidate is a face of a cluster, then the thread that owns the cluster, and above those:
const uint kOwnerShift = 4u;
const uint kCandidateLevelShift = 10u;
const uint kUnderReview = 0x2000u;  // It was drawn early, and the question is whether to go on doing so.
const uint kTrusted = 0x4000u;  // It joins the history even if it shows only through a pinhole.
const uint kCandidateFacingsShift = 16u;  // Its span's visible facings.

// A verdict has kShown and kRemembered. Those of a cluster are gathered in one word, each shifted by its face's place.
const uint kShown = 1u;
const uint kRemembered = 1u << kFacesPerCluster;

uint judge(uint candidate, uint face, Section section);

shared uint candidateCount;
shared uint candidates[kWorkGroupSize * kFacesPerCluster];
shared ivec4 owners[kWorkGroupSize];  // The section from the anchor, and the first face.
shared uint ownerEnds[kWorkGroupSize];
shared uint verdicts[kWorkGroupSize];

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

void judgeCandidate(uint candidate) {
    uint owner = candidate >> kOwnerShift & (kWorkGroupSize - 1u);
    uint index = candidate % kFacesPerCluster;
    ivec4 place = owners[owner];
    Section section = Section(vec3(place.xyz), candidate >> kCandidateLevelShift & 7u, ownerEnds[owner]);
    uint verdict = judge(candidate, uint(place.w) + index, section);
    if (verdict != 0u) atomicOr(verdicts[owner], verdict << index);
}

// Every thread of the work group calls this together, and gets the verdicts on the faces that it has `chosen`.
uint judgeTogether(Section section, uint firstFace, uint chosen, uint reviewed, uint flags) {
    uint self = gl_LocalInvocationID.x;
    owners[self] = ivec4(section.origin, firstFace);
    ownerEnds[self] = section.endFace;
    verdicts[self] = 0u;
    if (self == 0u) candidateCount = 0u;
    synchronise();
    nominate(chosen, reviewed, flags | section.level << kCandidateLevelShift | self << kOwnerShift);
    synchronise();
    for (uint i = self, count = candidateCount;;) {
        if (i < count) judgeCandidate(candidates[i]);
        i += kWorkGroupSize;
        if (i >= count) break;
    }
    synchronise();
    return verdicts[self];
}
