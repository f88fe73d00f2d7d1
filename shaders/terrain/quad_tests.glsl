// Where a quad falls on screen, for the full test.

#include "refine/face_tests.glsl"
#include "quad_geometry.glsl"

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
