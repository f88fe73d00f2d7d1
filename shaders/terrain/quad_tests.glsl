// Conservative tests of single quads, against the samples that they cover and the depth there.

#include "cull/depth.glsl"
#include "quad_geometry.glsl"

// Where a quad falls on screen. Each bound holds for any direction of its axis or gradient, because it is taken over
// all four corners: a sliver makes these loose, never wrong.
struct Footprint {
    bool unbounded;  // It reaches the eye's plane, and the rest is meaningless.
    ivec4 pixels;
    bool coming;     // It lies in the guard band.
    float reach;     // Around a pixel's centre.
    vec2 anchor;     // What the slabs and the plane are measured from.
    vec4 slabs[2];   // Axis, centre and half width of a strip that holds the quad.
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

// `reach` is how far from a pixel's centre the quad is to count.
Footprint footprintOf(TcQuad quad, vec3 section, float cellSize, float reach) {
    vec3 from = tcEyeSpace(section, quad.from);
    vec4 first = tcView.windowFromEye * vec4(from, 1.0);
    vec4 u = tcView.windowFromEye * vec4(quad.alongU, 0.0);
    vec4 v = tcView.windowFromEye * vec4(quad.alongV, 0.0);

    // Each edge is pushed as far as the vertex shader pushes either of its ends.
    vec4 last = first + u * quad.size.x + v * quad.size.y;
    float w = first.w + max(u.w * quad.size.x, 0.0) + max(v.w * quad.size.y, 0.0);
    vec2 before = -vec2(tcExpansion(first.xyw, v.xyw, w, quad.toEye, cellSize), tcExpansion(first.xyw, u.xyw, w, quad.toEye, cellSize));
    vec2 after = vec2(tcExpansion(last.xyw, v.xyw, w, quad.toEye, cellSize), tcExpansion(last.xyw, u.xyw, w, quad.toEye, cellSize));
    bool isShape = quad.facing == tcUnassigned;
    before = isShape ? vec2(0.0) : before;
    after = quad.size + (isShape ? vec2(0.0) : after);

    vec4 clipA = first + u * before.x + v * before.y;
    vec4 clipB = first + u * after.x + v * before.y;
    vec4 clipC = first + u * after.x + v * after.y;
    vec4 clipD = first + u * before.x + v * after.y;
    vec3 a = clipA.xyz * (1.0 / clipA.w);
    vec3 b = clipB.xyz * (1.0 / clipB.w);
    vec3 c = clipC.xyz * (1.0 / clipC.w);
    vec3 d = clipD.xyz * (1.0 / clipD.w);
    float leastW = min(min(clipA.w, clipB.w), min(clipC.w, clipD.w));
    float distance = dot(abs(from), vec3(1.0)) + 3.0 * (quad.size.x + quad.size.y);
    vec2 low = min(min(a.xy, b.xy), min(c.xy, d.xy));
    vec3 high = max(max(a, b), max(c, d));
    vec2 error = roundingError(distance, leastW, high.z);

    Footprint footprint;
    footprint.unbounded = leastW <= 1e3 * tcView.wError * distance;
    footprint.reach = reach + error.x;
    footprint.pixels = pixelsWithin(low, high.xy, footprint.reach);
    footprint.coming = isInGuardBand(low, high.xy);
    footprint.anchor = a.xy;
    b -= a;
    c -= a;
    d -= a;
    footprint.slabs[0] = slabAcross(c.xy + b.xy - d.xy, b.xy, c.xy, d.xy);
    footprint.slabs[1] = slabAcross(c.xy + d.xy - b.xy, b.xy, c.xy, d.xy);

    // The true gradient comes from the plane and the camera; corners a fraction of a pixel apart would give noise.
    vec2 gradient = (vec2(dot(quad.normal, tcView.eyeFromPixelX.xyz), dot(quad.normal, tcView.eyeFromPixelY.xyz)) +
                     quad.toEye * vec2(tcView.eyeFromPixelX.w, tcView.eyeFromPixelY.w)) / -quad.toEye;
    float offset = max(max(b.z - dot(gradient, b.xy), c.z - dot(gradient, c.xy)), max(d.z - dot(gradient, d.xy), 0.0));
    footprint.plane = vec3(gradient, a.z + offset);
    footprint.nearest = high.z;
    footprint.margin = error.y + tcView.nearnessMargin + (tcView.slopePixels + error.x) * dot(abs(gradient), vec2(1.0));
    return footprint;
}

bool mayCoverSample(Footprint footprint) {
    vec2 centre = 0.5 * vec2(footprint.pixels.xy + footprint.pixels.zw + 1) - footprint.anchor;
    vec2 extent = 0.5 * vec2(footprint.pixels.zw - footprint.pixels.xy) + footprint.reach;
    bool apart = isEmpty(footprint.pixels);
    for (int i = 0; i < 2; ++i) {
        vec4 slab = footprint.slabs[i];
        apart = apart || abs(dot(slab.xy, centre) - slab.z) > slab.w + dot(abs(slab.xy), extent);
    }
    return footprint.unbounded || !apart;
}

// In each texel: whether the quad reaches it, and can be near enough there.
bvec4 canShow(Footprint footprint, vec2 centre, float side, vec4 farthest) {
    vec2 extent = vec2(0.5 * (side - 1.0) + footprint.reach);
    centre -= footprint.anchor;
    vec4 nearest = overSquare(dot(footprint.plane.xy, centre) + footprint.plane.z + dot(abs(footprint.plane.xy), extent),
                              footprint.plane.xy * side);
    vec4 across = overSquare(dot(footprint.slabs[0].xy, centre) - footprint.slabs[0].z, footprint.slabs[0].xy * side);
    vec4 along = overSquare(dot(footprint.slabs[1].xy, centre) - footprint.slabs[1].z, footprint.slabs[1].xy * side);
    vec2 halfWidths = vec2(footprint.slabs[0].w + dot(abs(footprint.slabs[0].xy), extent),
                           footprint.slabs[1].w + dot(abs(footprint.slabs[1].xy), extent));
    bvec4 shows;
    for (int i = 0; i < 4; ++i) {
        float bound = nearest[i] < footprint.nearest ? nearest[i] : footprint.nearest;
        shows[i] = abs(across[i]) <= halfWidths.x && abs(along[i]) <= halfWidths.y &&
                   !(max(bound, 0.0) + footprint.margin < farthest[i]);
    }
    return shows;
}

#include "cull/depth_search.glsl"

// A quad of so few squares is tested pixel by pixel at once. A larger one starts in the pyramid, and goes down so far.
const int kFewSquares = 8;
const int kQuadLevels = 4;

uint testAgainstDepth(Footprint footprint) {
    if (footprint.unbounded) return kShows;
    if (isEmpty(footprint.pixels)) return kHidden;
    ivec2 squares = (footprint.pixels.zw - footprint.pixels.xy) / 2 + 1;
    int rootShift = squares.x * squares.y <= kFewSquares ? 0 : min(texelShiftFor(footprint.pixels), kTopShift);
    return searchDepth(footprint, rootShift, rootShift <= kQuadLevels ? 0 : max(rootShift - kQuadLevels, kPyramidShift));
}
