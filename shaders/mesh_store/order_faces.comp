#version 450
// The ordering stage, for a host's own faces: lists the indices of each visible translucent section, back to front. Each
// section has a fixed place in the view's sorted list, so this does not wait for the sections to be sorted.
//
// A face finds its own place by walking down its section's tree. At each plane, the side that the eye is not on comes
// first. Nothing is kept from frame to frame.

#define PAGE_BINDING 4
#include "cull/counters.glsl"
#include "cull/records.glsl"
#include "draw_data.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = 2) restrict readonly buffer Spans { Span spans[]; };
layout(std430, binding = 3) restrict readonly buffer Words { uint headers[]; };
layout(std430, binding = 5) restrict writeonly buffer Ordered { uint ordered[]; };

// The square of a centre's distance from the eye, less what all centres share. Under a parallel projection, its depth.
float remoteness(uint at, vec3 eye) {
    precise vec3 centre = vec3(words[at] & 0xFFFFu, words[at] >> 16, words[at + 1u]) / float(kCentresPerPlane);
    precise vec3 terms = centre * (centre * tcView.perspective - 2.0 * eye);
    precise float sum = terms.x + terms.y + terms.z;
    return sum;
}

// How many of a leaf's faces come before one of them.
uint placeByCentre(uint face, uint count, uint centres, vec3 eye) {
    float own = remoteness(centres + 2u * face, eye);
    uint place = 0u;
    for (uint other = 0u; other < count; ++other) {
        float theirs = remoteness(centres + 2u * other, eye);
        place += uint(other != face && (theirs > own || (theirs == own && other < face)));
    }
    return place;
}

// `eye` is counted as planes are. Under a parallel projection it is the direction toward the viewer.
uint placeOf(uint face, uint count, uint header, vec3 eye) {
    uint at = header + kHeaderWords;
    uint centres = at + count - 1u;
    uint place = 0u;
    // `face` and `count` are within the node at `at`.
    while (count > 1u) {
        uint node = words[at];
        uint axis = node >> kNodeAxisShift;
        uint plane = node << (32u - kNodeAxisShift) >> (32u - kNodeAxisShift + kNodePlaneShift);
        uint below = node & kNodeCountMask;
        if (axis == kLeaf) return place + (plane != 0u ? placeByCentre(face, count, centres + 2u * below, eye) : face);

        bool isBelow = face < below;
        bool eyeIsBelow = eye[axis] < float(plane) * tcView.perspective;
        uint ownSide = isBelow ? below : count - below;
        place += isBelow == eyeIsBelow ? count - ownSide : 0u;
        at += isBelow ? 1u : below;
        face -= isBelow ? 0u : below;
        count = ownSide;
    }
    return place;
}

void orderSection(uint thread) {
    Span span = spans[thread / kLanesPerSpan];
    uint header = headers[span.slot];
    uint count = words[header + kHeaderFaces];
    uint indices = header + words[header + kHeaderIndices];
    uint first = records[span.slot].posts[0];
    vec3 inCells = (vec3(tcView.anchor - span.origin) + tcView.eye - pass.gridOffset) / float(1u << levelOf(span.info));
    vec3 eye = tcView.perspective != 0.0 ? (inCells + float(kCellsBelowOrigin)) * float(kPlanesPerCell) : tcView.towardViewer;

    uint lane = gl_WorkGroupID.y * kLanesPerSpan + thread % kLanesPerSpan;
    if (lane == 0u) writeDrawData(span.slot, header);
    for (uint face = lane; face < count; face += gl_NumWorkGroups.y * kLanesPerSpan) {
        uint at = first + placeOf(face, count, header, eye) * FACE_INDICES;
        for (uint i = 0u; i < FACE_INDICES; ++i) ordered[at + i] = indexOf(face, i, indices);
    }
}

void main() {
    FOR_EACH(orderSection, batches[pass.firstBatch].written[1].count * kLanesPerSpan)
}
