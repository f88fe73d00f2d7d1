// Conservative tests of single faces, against the samples that they cover and the depth there. A store works out the
// Footprint. For triangles it defines FACE_SLABS as 3.

#include "face_stage.glsl"

#ifndef FACE_SLABS
#define FACE_SLABS 2
#endif

// Where a face falls on screen. Each bound holds for any direction of its axis or gradient, because it is taken over
// all four corners: a sliver makes these loose, never wrong.
struct Footprint {
    bool unbounded;  // It reaches the eye's plane, and the rest is meaningless.
    ivec4 pixels;
    bool coming;     // It lies in the guard band.
    float reach;     // Around a pixel's centre.
    vec2 anchor;     // What the slabs and the plane are measured from.
    vec4 slabs[FACE_SLABS];  // Axis, centre and half width of a strip that holds the face.
    vec3 plane;      // Nearness is at most this: a gradient and a constant.
    float nearest;
    float margin;
};

vec4 slabAcross(vec2 edge, vec2 b, vec2 c, vec2 d) {
    vec2 axis = vec2(-edge.y, edge.x);
    vec3 along = vec3(dot(axis, b), dot(axis, c), dot(axis, d));
    float low = min(min(along.x, along.y), min(along.z, 0.0));
    float high = max(max(along.x, along.y), max(along.z, 0.0));
    return vec4(axis, 0.5 * (low + high), 0.5 * (high - low));
}

bool mayCoverSample(Footprint footprint) {
    vec2 centre = 0.5 * vec2(footprint.pixels.xy + footprint.pixels.zw + 1) - footprint.anchor;
    vec2 extent = 0.5 * vec2(footprint.pixels.zw - footprint.pixels.xy) + footprint.reach;
    bool apart = isEmpty(footprint.pixels);
    for (int i = 0; i < FACE_SLABS; ++i) {
        vec4 slab = footprint.slabs[i];
        apart = apart || abs(dot(slab.xy, centre) - slab.z) > slab.w + dot(abs(slab.xy), extent);
    }
    return footprint.unbounded || !apart;
}

// In each texel: whether the face reaches it, and can be near enough there.
bvec4 canShow(Footprint footprint, vec2 centre, float side, vec4 farthest) {
    vec2 extent = vec2(0.5 * (side - 1.0) + footprint.reach);
    centre -= footprint.anchor;
    vec4 nearest = overSquare(dot(footprint.plane.xy, centre) + footprint.plane.z + dot(abs(footprint.plane.xy), extent),
                              footprint.plane.xy * side);
    vec4 outside = vec4(0.0);
    for (int i = 0; i < FACE_SLABS; ++i) {
        vec4 slab = footprint.slabs[i];
        outside = max(outside, abs(overSquare(dot(slab.xy, centre) - slab.z, slab.xy * side)) - (slab.w + dot(abs(slab.xy), extent)));
    }
    bvec4 shows;
    for (int i = 0; i < 4; ++i) {
        float bound = nearest[i] < footprint.nearest ? nearest[i] : footprint.nearest;
        shows[i] = outside[i] <= 0.0 && !(max(bound, 0.0) + footprint.margin < farthest[i]);
    }
    return shows;
}

#include "cull/depth_search.glsl"

// A face of so few squares is tested pixel by pixel at once. A larger one starts in the pyramid, and goes down so far.
const int kFewSquares = 8;
const int kFaceLevels = 5;

uint testAgainstDepth(Footprint footprint) {
    if (footprint.unbounded) return kShows;
    if (isEmpty(footprint.pixels)) return kHidden;
    ivec2 squares = (footprint.pixels.zw - footprint.pixels.xy) / 2 + 1;
    int rootShift = squares.x * squares.y <= kFewSquares ? 0 : min(texelShiftFor(footprint.pixels), kTopShift);
    return searchDepth(footprint, rootShift, rootShift <= kFaceLevels ? 0 : max(rootShift - kFaceLevels, kPyramidShift));
}

Finding findingOf(Footprint footprint) {
#if LATE
    uint found = testAgainstDepth(footprint);
    return Finding(found != kHidden, found == kShowsThroughPinhole, footprint.coming);
#else
    return Finding(mayCoverSample(footprint), false, false);
#endif
}
