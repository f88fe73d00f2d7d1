// Where a quad falls on screen, for the full test.

#include "refine/face_tests.glsl"
#include "quad_geometry.glsl"

// Off the grid, and for what moves, the last word is left to the vertex shader, whose rounding may differ.
bool mayBeDrawn(TcQuad quad) {
    bvec2 halves = greaterThan(quad.halvesToEye, quad.halvesDrawnAbove - 3.0 * quad.leastToEye - 0.01 * abs(quad.halvesDrawnAbove));
    if (TC_FREE_CORNERS == 0) return halves.x;
    return (halves.x && quad.halfNormals[0] != vec3(0.0)) || (halves.y && quad.halfNormals[1] != vec3(0.0));
}

// How far a point of a quad can go in pixels and in nearness, if it moves by `padding` along each axis. `low` and
// `high` bound the quad's image, and `leastW` is the least w that the point can come to.
vec3 imageOfPadding(float padding, vec3 low, vec3 high, float leastW) {
    vec3 spread = vec3(0.0);
    for (int i = 0; i < 3; ++i) {
        vec4 column = tcView.windowFromEye[i];
        spread += max(abs(column.xyz - low * column.w), abs(column.xyz - high * column.w));
    }
    return spread * (padding / leastW);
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
    before = quad.expands ? before : vec2(0.0);
    after = quad.size + (quad.expands ? after : vec2(0.0));

    vec4 clipA = first + u * before.x + v * before.y;
    vec4 clipB = first + u * after.x + v * before.y;
    vec4 clipC = first + u * after.x + v * after.y;
#if TC_FREE_CORNERS
    clipC += tcView.windowFromEye * vec4(quad.skew, 0.0);
#endif
    vec4 clipD = first + u * before.x + v * after.y;
    vec3 a = clipA.xyz * (1.0 / clipA.w);
    vec3 b = clipB.xyz * (1.0 / clipB.w);
    vec3 c = clipC.xyz * (1.0 / clipC.w);
    vec3 d = clipD.xyz * (1.0 / clipD.w);
    float leastW = min(min(clipA.w, clipB.w), min(clipC.w, clipD.w));
    float distance = dot(abs(from), vec3(1.0)) + 3.0 * (quad.size.x + quad.size.y + float(TC_FREE_CORNERS) * cellSize + quad.padding);
    vec3 low = min(min(a, b), min(c, d));
    vec3 high = max(max(a, b), max(c, d));
    vec3 moved = vec3(0.0);
#if MOVES
    leastW -= quad.padding * dot(abs(transpose(tcView.windowFromEye)[3].xyz), vec3(1.0));
    moved = imageOfPadding(quad.padding, low, high, leastW);
#endif
    vec2 error = roundingError(distance, leastW, high.z);

    Footprint footprint;
    footprint.unbounded = leastW <= 1e3 * tcView.wError * distance;
    footprint.reach = reach + error.x + max(moved.x, moved.y);
    footprint.pixels = pixelsWithin(low.xy - moved.xy, high.xy + moved.xy, reach + error.x);
    footprint.coming = isInGuardBand(low.xy, high.xy);
    footprint.anchor = a.xy;
    b -= a;
    c -= a;
    d -= a;
    footprint.slabs[0] = slabAcross(c.xy + b.xy - d.xy, b.xy, c.xy, d.xy);
    footprint.slabs[1] = slabAcross(c.xy + d.xy - b.xy, b.xy, c.xy, d.xy);

    // The true gradient comes from the plane and the camera; corners a fraction of a pixel apart would give noise.
    vec2 gradient = tcGradient(quad.normal, quad.toEye);
    float slope = dot(abs(gradient), vec2(1.0));
#if TC_FREE_CORNERS || MOVES
    // These can be drawn with the eye in their plane. One that moves may lie as it does here, or in any other way.
    if (abs(quad.toEye) <= 1e-6 * distance) gradient = vec2(0.0);
    slope = quad.padding > 0.0 ? max(tcSlope(quad, 0.0), tcView.baseSlope + tcView.shapeSlope / leastW)
                               : tcSlope(quad, 0.5 * quad.leastToEye);
#endif
    float offset = max(max(b.z - dot(gradient, b.xy), c.z - dot(gradient, c.xy)), max(d.z - dot(gradient, d.xy), 0.0));
    footprint.plane = vec3(gradient, a.z + offset);
    footprint.nearest = high.z;
    footprint.margin = error.y + moved.z + tcView.nearnessMargin + (tcView.slopePixels + error.x) * slope;
    return footprint;
}
