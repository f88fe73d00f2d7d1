// The block table. A quad's data is its block's id, or with the game's look its appearance and two flags.
#include "constants.glsl"

// Mirrored by FaceLook.
struct FaceLook {
    uint colour;  // sRGB and opacity.
    uint accent;  // Of the parts that the pattern marks: the turf on a side of soil, the stem of a flower.
    uint look;
};

// For each block, its sides and then its top.
layout(std430, binding = kLooksBinding) readonly buffer Looks {
    FaceLook looks[];
};

uint faceIndex(uint data, vec3 normal) {
#ifdef GAME_LOOK
    data &= kDataAppearanceMask;
#endif
    return 2u * (data & 0xFFFFu) + uint(normal.y > 0.5);
}

// Projected along the main axis, so that patterns stand upright and run on across merged quads and shapes.
vec2 patternUv(vec3 inSection, vec3 normal) {
    vec3 extent = abs(normal);
    return extent.y > 0.9 ? inSection.xz : extent.x > 0.9 ? inSection.zy : inSection.xy;
}

#ifdef GAME_LOOK
// A plant stands anywhere in its cell, and takes its picture along.
vec2 patternUv(TerracullCorner corner, uint look) {
    return (look & kLookPlant) != 0u ? corner.atlasUv : patternUv(corner.inSection, corner.normal);
}
#endif
