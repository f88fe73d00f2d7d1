// What a host's vertex shader reads of the tables beyond a quad's place: a shape's uv, shades and a section's words.
// A compiler drops all of it that the host does not use.

#include "terrain_layout.glsl"

uvec4 tcInHeap(uint element) {
    return tcTables[tcTables[0].x + element];
}

uvec4 tcDirectory(uint slot) {
    return slot < tcTables[0].z ? tcInHeap(tcTables[0].y + slot) : uvec4(0u);
}

uvec2 tcPairInHeap(uint first, uint pair) {
    uvec4 both = tcInHeap(first + (pair >> 1));
    return (pair & 1u) == 0u ? both.xy : both.zw;
}

// The light, then the tint.
uvec2 tcShadeOf(uint slot, uint data, uint cornerIndex) {
    uvec4 entry = tcDirectory(slot);
    uvec2 corners = tcPairInHeap(entry.x, data >> 16);
    return tcPairInHeap(entry.y, (cornerIndex < 2u ? corners.x : corners.y) >> (16u * (cornerIndex & 1u)) & 0xFFFFu);
}

// `across` runs from 0 to 1 along each edge.
vec2 tcShapeUv(uint shape, vec2 across) {
    vec4 low = uintBitsToFloat(tcTables[tcFirstShape + tcElementsPerShape * shape + 1u]);
    vec4 high = uintBitsToFloat(tcTables[tcFirstShape + tcElementsPerShape * shape + 2u]);
    vec4 weights = vec4(1.0 - across.x, across.xx, 1.0 - across.x) * vec4(1.0 - across.yy, across.yy);
    return mat4x2(low, high) * weights;
}
