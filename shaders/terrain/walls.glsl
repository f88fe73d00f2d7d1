// Under level of detail, faces on a section's sides may lie buried against its neighbours. Walls that a neighbour of the
// same level buries are left out. Where levels meet they are needed, and are kept from showing through the ground that
// they end under.

#define TC_INLINE
#include "packing/level_rules.glsl"
#include "quad_geometry.glsl"

// In cells. A face that shows must stay in front of what lies behind its cube.
const float tcMaxSink = 0.25;

// What is known of a face on its section's side.
struct TcSideFace {
    bool isWall;  // Only MeshOptions::closed keeps it.
    bool leftOut;
    bool mayBeBuried;
    bool isBuried;
};

bool tcIsTooCoarse(ivec3 origin, uint level) {
    return tcWantsFiner(tcView.lodEye, tcView.lodReachSquared, tcView.lodLowestRefined, origin, 16 << level, level);
}

// All false for any other quad.
TcSideFace tcSideFaceOf(TcQuad quad, uint geometry, uint slot, ivec3 origin, uint level) {
    ivec3 axis = ivec3(equal(uvec3(quad.facing % 3u), uvec3(0u, 1u, 2u)));
    int size = 16 << level;
    if (quad.facing == tcUnassigned || dot(quad.from, vec3(axis)) != (quad.facing < 3u ? float(size) : 0.0)) {
        return TcSideFace(false, false, false, false);
    }
    uint sides = tcTables[tcTables[0].w + (slot >> 2)][slot & 3u];
    uint side = (tcView.flags & tcHostChoosesSections) != 0u ? 0u : sides >> tcBitsPerSide * quad.facing;
    bool isWall = quad.onGrid ? (sides & tcWallsAreMarked) != 0u && (geometry & 0xFFu << tcQuadOcclusionShift) == tcWallMark
                              : quad.facing != 1u && (geometry & tcLoweredWallMark) != 0u;

    // As the section stage chooses levels.
    ivec3 across = origin + axis * (quad.facing < 3u ? size : -size);
    bool drawnFiner = (side & tcSideHasAllChildren) != 0u && tcIsTooCoarse(across, level);
    bool drawnCoarser = (side & tcSideHasParent) != 0u && !tcIsTooCoarse(across & -(2 * size), level + 1u);
    bool sameLevel = !drawnFiner && !drawnCoarser;
    return TcSideFace(isWall, isWall && sameLevel && (side & tcSideCovered) != 0u,
                      quad.onGrid && !(sameLevel && (side & tcSideAgrees) != 0u),
                      isWall && drawnFiner && (side & tcSideCoveredByFiner) != 0u);
}

// The share of its expansion that a corner takes, along U and along V, if its face may be buried. Each edge that the eye
// can see over is drawn in by a step instead; what truly meets it there is expanded by two. Where two sides of the
// section meet, one of them has to be: so Y gives way to neither of the others, and X only to Y. A face that is seen
// nearly edge-on cannot expand that far, and the edge then makes up for it, unless it is known to be buried.
// `pushCells` is this corner's expansion.
vec2 tcExpansionShare(TcQuad quad, bool isBuried, vec2 side, vec3 inSection, vec3 toViewer, float cellSize, vec2 pushCells) {
    vec3 outward = quad.alongU * (2.0 * side.x - 1.0) + quad.alongV * (2.0 * side.y - 1.0);
    vec3 atSide = vec3(equal(inSection, (8.0 + 8.0 * outward) * cellSize));
    vec3 outranked = quad.facing % 3u == 1u ? vec3(1.0) : quad.facing % 3u == 0u ? vec3(0.0, 0.0, 1.0) : vec3(0.0);
    precise vec3 fullHeight = (abs(pushCells.x * quad.alongU) + abs(pushCells.y * quad.alongV)) *
                              (isBuried ? 0.0 : 2.0 * length(toViewer) / tcMaxExpansion);
    precise vec3 height = outward * toViewer;
    precise vec3 givenUp = vec3(greaterThan(height, vec3(0.0))) * (1.0 - atSide * outranked) *
                           (0.5 + clamp(height / max(fullHeight, 1e-20), 0.0, 1.0));
    return 1.0 - vec2(dot(givenUp, quad.alongU), dot(givenUp, quad.alongV));
}
