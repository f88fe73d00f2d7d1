#version 450
// The face stage, for Terrain's quads.

// Whether the layer or the view has any padding.
#ifndef MOVES
#define MOVES 0
#endif
#define SEARCH_PIXELS 1
#include "refine/face_stage.glsl"

layout(std430, binding = 0) restrict readonly buffer Tables { uvec4 tcTables[]; };
layout(std430, binding = 4) restrict readonly buffer Faces { uvec2 quads[]; };
// A quad, its slot, and its place in its page.
layout(std430, binding = 6) restrict writeonly buffer Listed { uvec4 listed[]; };
layout(location = 3) uniform uint listRoom;

#include "quad_filter.glsl"
#include "quad_tests.glsl"

TcQuad unpackQuad(uvec2 words, Section section) {
    vec2 padding = MOVES != 0 ? vec2(pass.padding - tcView.padding, tcView.padding) : vec2(0.0);
    return tcUnpackQuad(words, section.origin, float(1u << section.level), padding.x, padding.y);
}

// A cheaper look will do for a face of the grid that stays put, and for a shape that stays in its cell.
bool isPlain(uvec2 words) {
    bool moves = MOVES != 0 && (tcView.padding > 0.0 || (pass.padding > 0.0 && (TC_MOVING_BITS == 0u || (words.y & TC_MOVING_BITS) != 0u)));
    return !moves && (TC_FREE_CORNERS == 0 || (words.x >> tcQuadFacingShift & 7u) < tcUnassigned);
}

Glance filterCluster(Section section, uint firstFace, uint reviewed) {
    FilterBounds bounds = filterBoundsOf(section.origin, float(1u << section.level));
    uvec2 passed = uvec2(0u);
    for (uint i = 0u;;) {
        uvec2 words = quads[firstFace + i];
        float reach = reachOf((reviewed >> i & 1u) != 0u);
        bool drawn;
        FilteredBox box = isPlain(words) ? boxOfPlainQuad(words.x, bounds, drawn) : boxOfQuad(unpackQuad(words, section), bounds, drawn);
        uint sight = filterBox(box, reach);
        sight = drawn ? sight : kUnseen;
        passed |= uvec2(sight == kSeen, sight == kComing) << i;
        if (++i == kFacesPerCluster) break;
    }
    return Glance(passed.x, passed.y, 0u);
}

Finding testFace(uint face, Section section, uint facings, float reach) {
    TcQuad quad = unpackQuad(quads[face], section);
    Footprint footprint = footprintOf(quad, section.origin, float(1u << section.level), reach);
    if (!mayBeDrawn(quad) || (facings >> quad.group & 1u) == 0u) return Finding(false, false, false);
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
