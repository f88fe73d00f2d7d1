// Conservative tests of boxes. Each says "no" only if nothing in the box can change a pixel.

#include "depth.glsl"

// In eye space.
struct Box {
    vec3 low;
    vec3 high;
};

// The box from `low` to `high` about `origin`, grown by `padding` and by the rounding of the sums here.
Box paddedBox(ivec3 origin, vec3 low, vec3 high, float padding) {
    vec3 corner = vec3(origin - ivec3(frustum.camera.xyz));
    Box box = Box(corner + low - tcView.eye, corner + high - tcView.eye);
    vec3 growth = padding + 1e-6 * (abs(box.low) + abs(box.high) + 16.0);
    return Box(box.low - growth, box.high + growth);
}

// How far the vertices of the pass's sections of this level may lie outside their bounds.
float paddingAt(uint level) {
    return pass.padding + pass.paddingPerCell * float(1u << level);
}

// No point of the box is further from the eye than this.
float farthestDistance(Box box) {
    return dot(max(abs(box.low), abs(box.high)), vec3(1.0));
}

// By axis, from the eye to the box.
vec3 gapTo(Box box) {
    return max(max(box.low, -box.high), 0.0);
}

// `widening` moves the sides of the frustum outward, times distance.
bool isInView(Box box, float widening) {
    bool inside = true;
    float distance = farthestDistance(box) + 32.0;
    for (int i = 0; i < 6; ++i) {
        vec4 plane = frustum.planes[i];
        vec3 deepest = mix(box.low, box.high, greaterThan(plane.xyz, vec3(0.0))) + tcView.eye;
        float slack = i < 4 ? 2e-6 + widening : tcView.depthPlaneSlack[i & 1];
        inside = inside && dot(plane.xyz, deepest) + plane.w >= -slack * distance;
    }
    return (inside || frustum.control.z != 0) && length(gapTo(box)) <= tcView.range;
}

// The facings that a face inside the box could have and still show its front.
uint facingsTowardEye(Box box) {
    // Under a parallel projection a host's own rounding can tip a face that is edge-on here.
    float slack = 1e-6;
    vec3 ahead = tcView.towardViewer - box.low * tcView.perspective;
    vec3 behind = tcView.towardViewer - box.high * tcView.perspective;
    uvec3 bits = uvec3(greaterThan(ahead, vec3(-slack))) * uvec3(1u, 2u, 4u) +
                 uvec3(lessThan(behind, vec3(slack))) * uvec3(8u, 16u, 32u);
    return passHas(kDoubleSided) ? kFacingMask : bits.x | bits.y | bits.z | 1u << tcUnassigned;
}

// The steepest that nearness can change per pixel on a surface in the box. A rasteriser extrapolates along that slope
// to samples that snapping gave a sliver, so a surface can come out nearer than any of its corners.
//
// A face on a whole-number plane is steepest on the plane nearest the eye. For any other face nothing bounds the
// slope but how nearly edge-on it may be and still count, which is tcView.grazingCosine.
float steepestSlope(Box box, uint facings, bool gridAligned) {
    vec3 gap = gapTo(box);
    vec3 toPlane = abs(tcView.eye - round(tcView.eye));
    // A plane through the eye itself is never drawn, so the next one counts.
    toPlane = max(gap, mix(toPlane, vec3(1.0), equal(toPlane, vec3(0.0))));
    toPlane = mix(abs(tcView.towardViewer), toPlane, tcView.perspective);
    vec3 slopes = mix(tcView.planeSlope / toPlane, vec3(0.0), equal(toPlane, vec3(0.0)));
    float slope = gridAligned ? max(slopes.x, max(slopes.y, slopes.z)) : 0.0;
    float grazing = tcView.grazingCosine * mix(1.0, length(gap), tcView.perspective);
    bool onGrid = gridAligned && (facings >> tcUnassigned) == 0u;
    return tcView.baseSlope + (onGrid ? slope : max(slope, length(tcView.planeSlope) / max(grazing, 1e-20)));
}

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
uint sightOf(Box box, uint facings, bool gridAligned, int levels) {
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
    footprint.pixels = pixelsWithin(low.xy, high.xy, tcView.sampleReach + error.x);
    footprint.nearest = high.z;
    footprint.margin = error.y + tcView.nearnessMargin + (tcView.slopePixels + error.x) * steepestSlope(box, facings, gridAligned);
    // The planes and strips are rounded once more, here.
    footprint.reach = tcView.sampleReach + 2.0 * error.x;
    footprint.planeHeights += error.y;

    bool coming = isEmpty(footprint.pixels) && isInGuardBand(low.xy, high.xy);
    if (coming) {
        footprint.pixels = nearestPixels(low.xy, high.xy);
        footprint.nearest *= kGuardBandBenefit;
        footprint.planeHeights = footprint.stripHighs = vec3(1e30);
        footprint.stripLows = vec3(-1e30);
    }
    if (isEmpty(footprint.pixels)) return kUnseen;

    int rootShift = min(texelShiftFor(footprint.pixels), kTopShift);
    bool toPixels = SEARCH_PIXELS != 0 && rootShift <= levels;
    int finestShift = toPixels ? 0 : max(rootShift - levels, kPyramidShift);
    if (searchDepth(footprint, rootShift, finestShift) == kHidden) return kUnseen;
    return coming ? kComing : kSeen;
}
