// Where a host's face falls on screen, and whether GL may draw it. Its corners are known only so well, and GL decides
// facing and depth slope from them after its own rounding, so both are bounded here over all that they could be.

#include "refine/face_tests.glsl"
#include "proxies.glsl"

// Of a triangle on screen.
struct Lie {
    bool mayFaceEye;
    vec2 gradient;   // Of nearness, or 0 if it may be edge-on.
    float steepest;  // The most that the gradient can be, summed over its axes.
};

float sumOfSizes(vec2 v) {
    return abs(v.x) + abs(v.y);
}

// How much twice a triangle's area can change if each corner moves so far along each axis.
float areaDoubt(float perimeter, float pixels) {
    return pixels * (perimeter + 8.0 * pixels);
}

// `b` and `c` are from the first corner, in pixels and nearness. Each corner may be off by `doubt`, in the same two. It
// holds for any triangle in that plane which fits a box of `size`, and has at least `share` of this one's area.
Lie lieOf(vec3 b, vec3 c, vec3 size, float share, vec2 doubt) {
    float area = (b.x * c.y - b.y * c.x) * share;
    float perimeter = 2.0 * (size.x + size.y);
    float leastArea = abs(area) - areaDoubt(perimeter, doubt.x);
    vec2 rise = vec2(b.z * c.y - c.z * b.y, c.z * b.x - b.z * c.x) * share;
    float mostRise = sumOfSizes(rise) + 2.0 * doubt.y * (perimeter + 8.0 * doubt.x) + 8.0 * doubt.x * size.z;
    return Lie(area * tcView.frontSign > -areaDoubt(perimeter, doubt.x + tcView.snapPixels),
               leastArea > 0.0 ? rise / area : vec2(0.0), leastArea > 0.0 ? mostRise / leastArea : 1e30);
}

// `reach` is how far from a pixel's centre the face is to count.
Footprint footprintOf(Corners corners, uint kind, float reach, out bool mayFaceEye) {
    mat4 matrix = tcView.windowFromEye;
    vec4 clipA = matrix * vec4(corners.a, 1.0);
    vec4 clipB = clipA + matrix * vec4(corners.b, 0.0);
    vec4 clipC = clipA + matrix * vec4(corners.c, 0.0);
    vec4 clipD = clipA + matrix * vec4(corners.d, 0.0);
    vec3 a = clipA.xyz * (1.0 / clipA.w);
    vec3 b = clipB.xyz * (1.0 / clipB.w);
    vec3 c = clipC.xyz * (1.0 / clipC.w);
    vec3 d = clipD.xyz * (1.0 / clipD.w);
    vec3 low = min(min(a, b), min(c, d));
    vec3 high = max(max(a, b), max(c, d));

    // Moving a point by an offset moves its image by (offset - image * offset.w) / w, all in clip space.
    float wPerBlock = abs(matrix[0].w) + abs(matrix[1].w) + abs(matrix[2].w);
    float leastW = min(min(clipA.w, clipB.w), min(clipC.w, clipD.w)) - wPerBlock * corners.doubt;
    vec3 spread = (high - low) * wPerBlock;
    for (int i = 0; i < 3; ++i) spread += abs(matrix[i].xyz - a * matrix[i].w);
    spread *= corners.doubt / leastW;
    float distance = dot(abs(corners.a) + 3.0 * max(abs(corners.b), max(abs(corners.c), abs(corners.d))) + corners.doubt, vec3(1.0));
    vec2 error = roundingError(distance, leastW, high.z);
    vec2 doubt = error + vec2(max(spread.x, spread.y), spread.z + originError(pass.originDistance, leastW));

    Footprint footprint;
    footprint.unbounded = leastW <= 1e3 * tcView.wError * distance;
    footprint.reach = reach + doubt.x;
    footprint.pixels = pixelsWithin(low.xy, high.xy, footprint.reach);
    footprint.coming = isInGuardBand(low.xy, high.xy);
    footprint.anchor = a.xy;
    b -= a;
    c -= a;
    d -= a;
    // A face on the grid may be any triangles of its rectangle. Their areas go inversely as the products of their w.
    float share = kind < kProxyTriangle ? leastW / max(max(clipA.w, clipB.w), max(clipC.w, clipD.w)) : 1.0;
    Lie lie = lieOf(b, c, high - low, share, doubt);
#if FACE_SLABS == 3
    footprint.slabs[0] = slabAcross(b.xy, b.xy, c.xy, d.xy);
    footprint.slabs[1] = slabAcross(c.xy, b.xy, c.xy, d.xy);
    footprint.slabs[2] = slabAcross(c.xy - b.xy, b.xy, c.xy, d.xy);
#else
    footprint.slabs[0] = slabAcross(c.xy + b.xy - d.xy, b.xy, c.xy, d.xy);
    footprint.slabs[1] = slabAcross(c.xy + d.xy - b.xy, b.xy, c.xy, d.xy);
    Lie second = lieOf(c, d, high - low, 1.0, doubt);
    if (kind == kProxyQuad) lie = Lie(lie.mayFaceEye || second.mayFaceEye, lie.gradient, max(lie.steepest, second.steepest));
#endif

    vec2 gradient = lie.gradient;
    float offset = max(max(b.z - dot(gradient, b.xy), c.z - dot(gradient, c.xy)), max(d.z - dot(gradient, d.xy), 0.0));
    footprint.plane = vec3(gradient, a.z + offset);
    footprint.nearest = high.z;
    footprint.margin = doubt.y + tcView.nearnessMargin + (tcView.slopePixels + error.x) * lie.steepest;
    mayFaceEye = lie.mayFaceEye || footprint.unbounded;
    return footprint;
}
