// Conservative tests of boxes. Each says "no" only if nothing in the box can change a pixel.

#include "box_rules.glsl"
#include "depth.glsl"

#ifndef SAMPLE_REACH
#define SAMPLE_REACH tcView.sampleReach
#endif

// Where a box falls on screen. A rectangle and one depth would be loose for a long box seen at a slant, so each of the
// world's axes adds two bounds. One is a plane over the screen that the box's nearness stays below. The other is a strip
// between two parallel lines that its pixels stay within. Their directions are only guesses at a tight fit: each is
// then pushed out to hold all eight corners, so a poor guess is loose and never wrong.
struct Footprint {
    ivec4 pixels;
    float reach;  // Around a pixel's centre.
    float nearest;
    float margin;
    mat2x3 planeGradients;
    vec3 planeHeights;
    mat2x3 stripGradients;
    vec3 stripLows;
    vec3 stripHighs;
};

vec3 changeWithin(mat2x3 gradients, float pixels) {
    return (abs(gradients[0]) + abs(gradients[1])) * pixels;
}

// For each of a square of four texels: whether the box reaches it, and can be nearer there than its farthest depth.
bvec4 canShow(Footprint footprint, vec2 centre, float side, vec4 farthest) {
    float extent = 0.5 * (side - 1.0) + footprint.reach;
    vec3 planes = footprint.planeHeights + footprint.planeGradients * centre + changeWithin(footprint.planeGradients, extent);
    vec3 strips = footprint.stripGradients * centre - 0.5 * (footprint.stripLows + footprint.stripHighs);
    vec3 halfWidths = 0.5 * (footprint.stripHighs - footprint.stripLows) + changeWithin(footprint.stripGradients, extent);
    vec4 nearest = vec4(footprint.nearest);
    vec4 outside = vec4(0.0);
    for (int i = 0; i < 3; ++i) {
        nearest = min(nearest, overSquare(planes[i], transpose(footprint.planeGradients)[i] * side));
        outside = max(outside, abs(overSquare(strips[i], transpose(footprint.stripGradients)[i] * side)) - halfWidths[i]);
    }
    return mix(not(lessThan(max(nearest, 0.0) + footprint.margin, farthest)), bvec4(false), greaterThan(outside, vec4(0.0)));
}

#include "depth_search.glsl"

// Unseen if the box covers no sample, or is behind the depth. `facings` are those that it may hold. The search goes at
// most `levels` below the texels that span the box.
uint sightOf(Box box, uint facings, Surfaces surfaces, int levels) {
    // The planes are those of the faces toward the eye, and the strips run along the edges as they lie at the centre.
    vec3 toEye = tcView.towardViewer - clamp(vec3(0.0), box.low, box.high) * tcView.perspective;
    vec3 overToEye = mix(1.0 / toEye, vec3(0.0), lessThan(abs(toEye), vec3(1e-3)));
    mat4 rows = transpose(tcView.windowFromEye);
    vec4 centre = tcView.windowFromEye * vec4(0.5 * (box.low + box.high), 1.0);
    Footprint footprint;
    footprint.planeGradients = -mat2x3(tcView.eyeFromPixelX.xyz * overToEye + tcView.eyeFromPixelX.w,
                                       tcView.eyeFromPixelY.xyz * overToEye + tcView.eyeFromPixelY.w);
    footprint.stripGradients = mat2x3(rows[3].xyz * centre.y - rows[1].xyz * centre.w, rows[0].xyz * centre.w - rows[3].xyz * centre.x);
    footprint.planeHeights = footprint.stripHighs = vec3(-3e38);
    footprint.stripLows = vec3(3e38);

    vec3 size = box.high - box.low;
    vec4 first = tcView.windowFromEye * vec4(box.low, 1.0);
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    float leastW = 3e38;
    for (int i = 0; i < 8; ++i) {
        vec4 corner = first;
        if ((i & 1) != 0) corner += tcView.windowFromEye[0] * size.x;
        if ((i & 2) != 0) corner += tcView.windowFromEye[1] * size.y;
        if ((i & 4) != 0) corner += tcView.windowFromEye[2] * size.z;
        vec3 window = corner.xyz * (1.0 / corner.w);
        low = min(low, window);
        high = max(high, window);
        leastW = min(leastW, corner.w);
        footprint.planeHeights = max(footprint.planeHeights, window.z - footprint.planeGradients * window.xy);
        footprint.stripLows = min(footprint.stripLows, footprint.stripGradients * window.xy);
        footprint.stripHighs = max(footprint.stripHighs, footprint.stripGradients * window.xy);
    }
    float distance = farthestDistance(box);
    bool reachesEye = leastW <= 1e3 * tcView.wError * distance;
    bool leavesView = any(lessThan(low.xy, vec2(0.0))) || any(greaterThan(high.xy, vec2(tcView.size)));
    if (reachesEye || (leavesView && frustum.control.z != 0)) return kSeen;

    vec2 error = roundingError(distance, leastW, high.z);
    footprint.pixels = pixelsWithin(low.xy, high.xy, SAMPLE_REACH + error.x);
    footprint.nearest = high.z;
    footprint.margin = error.y + originError(surfaces.originDistance, leastW) + tcView.nearnessMargin +
                       (tcView.slopePixels + error.x) * steepestSlope(box, facings, surfaces);
    // The planes and strips are rounded once more, here.
    footprint.reach = SAMPLE_REACH + 2.0 * error.x;
    footprint.planeHeights += error.y;

    bool inBand = isInGuardBand(low.xy, high.xy);
    bool coming = inBand && isEmpty(footprint.pixels);
    if (inBand) {
        footprint.pixels = coming ? nearestPixels(low.xy, high.xy) : footprint.pixels;
        footprint.nearest *= kGuardBandBenefit;
        footprint.planeHeights = footprint.stripHighs = vec3(1e30);
        footprint.stripLows = vec3(-1e30);
    }
    if (isEmpty(footprint.pixels)) return kUnseen;

    int rootShift = min(texelShiftFor(footprint.pixels), kTopShift);
    bool toPixels = SEARCH_PIXELS != 0 && rootShift <= levels;
    int finestShift = toPixels ? 0 : max(rootShift - levels, kPyramidShift);
    bool edgeOn = surfaces.keepEdgeOn && !coming && (facings >> tcUnassigned) != 0u && mayBeEdgeOn(box, surfaces);
    if (searchDepth(footprint, rootShift, finestShift) == kHidden) return edgeOn ? kEdgeOn : kUnseen;
    return coming ? kComing : kSeen;
}
