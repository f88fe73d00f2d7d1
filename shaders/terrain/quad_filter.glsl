// The box around a quad, for a first look at it.

#include "refine/face_filter.glsl"
#include "quad_tests.glsl"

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

// A shape counts as its whole cell.
FilteredBox boxOfPlainQuad(uint geometry, FilterBounds bounds, out bool drawn) {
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
    drawn = isShape || (twoSided ? abs(toEye) : negative ? -toEye : toEye) > 0.0;
    float overToEye = isShape ? 0.0 : 1.0 / max(abs(toEye), 1e-20);
    radii = radii * bounds.cellSize + (1.0 - axis) * min(bounds.expansion * overToEye, tcMaxExpansion * bounds.cellSize);
    return FilteredBox(centre, radii, bounds.distance, dot(axis, tcView.planeSlope) * overToEye, isShape, 0.0);
}

FilteredBox boxOfQuad(TcQuad quad, FilterBounds bounds, out bool drawn) {
    vec3 u = quad.alongU * quad.size.x;
    vec3 v = quad.alongV * quad.size.y;
    vec3 low = min(min(u, v), min(u + v + quad.skew, 0.0));
    vec3 high = max(max(u, v), max(u + v + quad.skew, 0.0));
    float expansion = quad.expands ? min(bounds.expansion / max(abs(quad.toEye), 1e-20), tcMaxExpansion * bounds.cellSize) : 0.0;
    drawn = mayBeDrawn(quad);
    return FilteredBox(tcEyeSpace(bounds.section, quad.from + 0.5 * (low + high)),
                       0.5 * (high - low) + expansion * (1.0 - abs(quad.normal)) + quad.padding,
                       bounds.distance + 3.0 * (bounds.cellSize + quad.padding), quad.padding > 0.0 ? tcSlope(quad, 0.0) : 0.0, true, 0.0);
}
