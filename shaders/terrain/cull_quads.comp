#version 450
// The face stage, for Terrain's quads.

#define SEARCH_PIXELS 1
#include "refine/face_stage.glsl"

layout(std430, binding = 0) restrict readonly buffer Shapes { uvec4 tcShapes[]; };
layout(std430, binding = 4) restrict readonly buffer Faces { uvec2 quads[]; };
// A quad, its slot, and its place in its page.
layout(std430, binding = 6) restrict writeonly buffer Listed { uvec4 listed[]; };
layout(location = 3) uniform uint listRoom;

#include "quad_filter.glsl"
#include "quad_tests.glsl"

// Displaced corners are not where the tests would look for them.
bool displaced = pass.padding > 0.0;

Glance filterCluster(Section section, uint firstFace, uint reviewed) {
    FilterBounds bounds = filterBoundsOf(section.origin, float(1u << section.level));
    uvec2 passed = uvec2(displaced ? kWholeCluster : 0u, 0u);
    for (uint i = 0u;;) {
        uint sight = filterQuad(quads[firstFace + i].x, bounds, reachOf((reviewed >> i & 1u) != 0u));
        passed |= uvec2(sight == kSeen, sight == kComing) << i;
        if (++i == kFacesPerCluster) break;
    }
    return Glance(passed.x, passed.y, 0u);
}

Finding testFace(uint face, Section section, uint facings, float reach) {
    float cellSize = float(1u << section.level);
    TcQuad quad = tcUnpackQuad(quads[face].x, section.origin, cellSize);
    // Whether a shape is too flat to draw is left to the vertex shader, whose rounding may differ.
    bool drawn = quad.drawn || (quad.facing == tcUnassigned && abs(quad.toEye) < 2.0 * quad.leastToEye);
    Footprint footprint = footprintOf(quad, section.origin, cellSize, reach);
    footprint.unbounded = footprint.unbounded || displaced;
    if (!drawn || (facings >> quad.group & 1u) == 0u) return Finding(false, false, false);
    return findingOf(footprint);
}

void keepFaces(uint survivors, uint lateOnly, uint firstFace, Section section, uint span) {
    if (survivors == 0u) return;
    uint slot = spans[span].slot;
    uint count = uint(bitCount(survivors));
    uint at = atomicAdd(faceLists[pass.index].wanted, count);
    if (at + count > listRoom) drawWhole(span);
    if (at >= listRoom) return;
    for (;;) {
        uint face = firstFace + uint(findLSB(survivors));
        listed[at++] = uvec4(quads[face], slot, face);
        survivors &= survivors - 1u;
        if (survivors == 0u || at == listRoom) break;
    }
}
