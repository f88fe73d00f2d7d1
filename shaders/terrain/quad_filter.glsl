// A first look at a quad, for a fraction of the cost of quad_tests.glsl: the box around it, against one square of the
// pyramid. A shape counts as its whole cell.

#include "cull/depth.glsl"
#include "quad_geometry.glsl"

// What the quads of one section have in common.
struct FilterBounds {
    vec3 section;  // From the anchor.
    float cellSize;
    float distance;   // None is further from the eye.
    float expansion;  // None is expanded by more than this over the eye's distance from its plane.
};

FilterBounds filterBoundsOf(vec3 section, float cellSize) {
    vec3 farthest = abs(tcEyeSpace(section, vec3(8.0 * cellSize))) + (8.0 + tcMaxExpansion) * cellSize;
    vec2 factors = tcView.expansionBound.xz * length(farthest) + tcView.expansionBound.yw;
    return FilterBounds(section, cellSize, dot(farthest, vec3(1.0)), factors.x * factors.y);
}

// A sight, of which kSeen says only that it may be. `reach` is how far from a pixel's centre the quad is to count.
uint filterQuad(uint geometry, FilterBounds bounds, float reach) {
    uint facing = (geometry >> tcQuadFacingShift) & 7u;
    bool isShape = facing == tcUnassigned;
    bool negative = facing >= 3u;
    vec3 axis = vec3(equal(uvec3(negative ? facing - 3u : facing), uvec3(0u, 1u, 2u)));
    vec2 size = vec2((uvec2(geometry) >> uvec2(tcQuadWidthShift, tcQuadHeightShift) & 15u) + 1u);
    vec3 radii = 0.5 * (axis.zxy * size.x + axis.yzx * size.y + float(isShape));
    vec3 cell = vec3(uvec3(geometry) >> uvec3(0u, tcQuadCellBits, 2u * tcQuadCellBits) & 15u);
    vec3 centre = tcEyeSpace(bounds.section, (cell + radii + axis * float(!negative)) * bounds.cellSize);

    float toEye = dot(axis, tcView.towardViewer - centre * tcView.perspective);
    bool twoSided = (geometry >> tcQuadDoubleSidedShift) != 0u || (tcView.flags & tcKeepBackFaces) != 0u;
    bool drawn = isShape || (twoSided ? abs(toEye) : negative ? -toEye : toEye) > 0.0;
    float overToEye = isShape ? 0.0 : 1.0 / max(abs(toEye), 1e-20);
    radii = radii * bounds.cellSize + (1.0 - axis) * min(bounds.expansion * overToEye, tcMaxExpansion * bounds.cellSize);

    // A point of the box is at the centre's image plus (offset - image * offset.w) / w, all in clip space.
    mat4 matrix = tcView.windowFromEye;
    vec4 clip = matrix * vec4(centre, 1.0);
    vec3 image = clip.xyz * (1.0 / clip.w);
    float leastW = clip.w - dot(abs(vec3(matrix[0].w, matrix[1].w, matrix[2].w)), radii);
    vec3 spread = vec3(0.0);
    for (int i = 0; i < 3; ++i) spread += abs(matrix[i].xyz - image * matrix[i].w) * radii[i];
    float overW = 1.0 / leastW;
    vec3 low = image - spread * overW;
    vec3 high = image + spread * overW;

    vec2 error = 2.0 * roundingError(bounds.distance, 1.0, high.z) * overW;
    float slope = tcView.baseSlope + (isShape ? tcView.shapeSlope * overW : dot(axis, tcView.planeSlope) * overToEye);
    float nearest = max(high.z, 0.0) + error.y + tcView.nearnessMargin + (tcView.slopePixels + error.x) * slope;
    ivec4 pixels = pixelsWithin(low.xy, high.xy, reach + error.x);
    bool coming = isEmpty(pixels) && isInGuardBand(low.xy, high.xy);
    pixels = coming ? nearestPixels(low.xy, high.xy) : pixels;
    nearest *= coming ? kGuardBandBenefit : 1.0;

    int shift = texelShiftFor(pixels);
    int level = clamp(shift - kPyramidShift, 0, kPyramidLevels - 1);  // Out of range, it is read and ignored.
    ivec4 texels = pixels >> (level + kPyramidShift);
    vec4 square = mix(vec4(3e38), pyramidSquare(texels.xy, level), insideOf(texels.xy, texels));
    bool hidden = nearest < min(min(square.x, square.y), min(square.z, square.w)) && shift <= kTopShift &&
                  (tcView.flags & tcHasDepth) != 0u;
    uint sight = isEmpty(pixels) || hidden ? kUnseen : coming ? kComing : kSeen;
    return !drawn ? kUnseen : leastW <= 1e3 * tcView.wError * bounds.distance ? kSeen : sight;
}
