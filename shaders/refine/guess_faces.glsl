// The face stage of a guess. With MARKS, one thread takes a job, and adds to its history the faces that lie near the
// guessed depth or before it. Without, tcView.guessLanes threads take one, and draw its faces into that depth.
//
// A store makes a shader of this by including it and defining guessFace(), with storage bindings 4, 6 and 7 for its own
// buffers.

#ifndef MARKS
#define MARKS 0
#endif
#include "cull/counters.glsl"
#include "cull/guess_depth.glsl"
#include "jobs.glsl"

layout(local_size_x = kWorkGroupSize) in;

struct GuessedFace {
    Occluder shape;
    bool facesEye;
    bool onGrid;
};

GuessedFace guessFace(uint face, Section section);

// Of 256. A host's shader may discard any part of a face of the second pass, so leaves hide only in depth, and plants
// not at all.
const uint kCutoutOpacity = 160u;
const uint kCutoutPass = 1u;
// A face may be so many blocks behind the guessed depth.
const float kSlack = 0.5;

bool isNearGuess(Occluder shape, uint level) {
    vec3 radii = 0.5 * (abs(shape.u) + abs(shape.v));
    vec4 clip = tcView.windowFromEye * vec4(shape.corner + 0.5 * (shape.u + shape.v), 1.0);
    vec3 image = clip.xyz * (1.0 / clip.w);
    vec3 spread = vec3(0.0);
    float leastW = clip.w;
    for (int i = 0; i < 3; ++i) {
        vec4 column = tcView.windowFromEye[i];
        spread += abs(column.xyz - image * column.w) * (radii[i] + vec3(0.0, 0.0, kSlack * float(1u << level)));
        leastW -= abs(column.w) * radii[i];
    }
    spread /= leastW;

    // The pixels whose centres surround it.
    ivec4 pixels = pixelsWithin(image.xy - spread.xy, image.xy + spread.xy, 1.0);
    ivec2 around = clamp(ivec2(image.xy - 0.5), ivec2(0), max(tcView.size - 2, 0));
    int shift = min(texelShiftFor(pixels), kTopShift);
    ivec4 texels = pixels >> shift;
    vec4 farthest = max(spread.x, spread.y) < 1.5
                        ? nearnessOfSquare(around)
                        : mix(vec4(3e38), pyramidSquare(texels.xy, shift - kPyramidShift), insideOf(texels.xy, texels));
    return leastW <= 0.0 || (!isEmpty(pixels) && image.z + spread.z >= min(min(farthest.x, farthest.y), min(farthest.z, farthest.w)));
}

void guessCluster(uint thread) {
    uvec2 job = jobs[firstJob + (thread >> findLSB(tcView.guessLanes))];
    uint lane = thread & (tcView.guessLanes - 1u);
    uint cluster = clusterOf(job);
    Section section = sectionOf(job, spans[job.y].info);
    uint found = 0u;
    for (uint i = 0u;;) {
        uint index = cluster * kFacesPerCluster + i;
        GuessedFace face = guessFace(index, section);
#if MARKS
        found |= uint(face.facesEye && isNearGuess(face.shape, section.level)) << i;
#else
        bool cutout = pass.index == kCutoutPass;
        if (face.facesEye && (face.onGrid || !cutout)) {
            drawOccluder(face.shape, lane, tcView.guessLanes, cutout ? kCutoutOpacity : 256u, index << 8);
            ++found;
        }
#endif
        if (++i >= faceCountOf(job)) break;
    }
#if MARKS
    // Unproven, they are all reviewed in this frame's late phase.
    uint history = historyOf(cluster);
    changeHistory(cluster, history, history | found);
    if ((found & ~history) != 0u) dropProof(cluster);
#else
    if (lane == 0u) atomicAdd(tallies.guessedFaces, found);
#endif
}

void main() {
    FOR_EACH(guessCluster, jobCount() * tcView.guessLanes)
}
