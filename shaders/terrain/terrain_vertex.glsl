// What Terrain::vertexGlsl() returns. TC_BINDING is defined before it, and whatever differs from the defaults below
// and in quad_geometry.glsl. It shares the host's global scope, so every name there, in the included files too, starts
// with tc, Tc, terracull or Terracull.
#extension GL_ARB_shader_draw_parameters : require

#include "common/facings.glsl"
#include "packing/view_layout.glsl"
#include "refine/joined_layout.glsl"
#include "terrain_layout.glsl"

// As in TerrainDesc.
#ifndef TC_PADDING
#define TC_PADDING vec3(0.0)
#endif
#ifndef TC_HAS_LEVELS
#define TC_HAS_LEVELS 0
#endif
#ifndef TC_OVERLAY_BITS
#define TC_OVERLAY_BITS 0u
#endif

// Hosts are promised that it takes three storage bindings, so the first two hold different things in different draws.
layout(std140, binding = TC_BINDING) uniform TcViewUniforms { TcView tcView; };
// A page of quads, the sorted list, or a face list, which follows each quad with its slot and its place in the page.
layout(std430, binding = TC_BINDING) restrict readonly buffer TcQuads { uvec2 tcQuads[]; };
// The records, of four elements each. In a draw of joined spans, those spans, of two elements each. Both start with
// a section's origin and info.
layout(std430, binding = TC_BINDING + 1) restrict readonly buffer TcSections { uvec4 tcSections[]; };
layout(std430, binding = TC_BINDING + 2) restrict readonly buffer TcTables { uvec4 tcTables[]; };

#include "quad_geometry.glsl"
#include "vertex_tables.glsl"
#include "walls.glsl"

invariant gl_Position;

struct TerracullCorner {
    vec3 position;
    vec3 inSection;
    ivec3 sectionOrigin;
    vec3 normal;
    vec2 uv;
    float ambientOcclusion;
    uint data;
    uint facing;
    uint level;
    uvec2 id;
    vec3 tcEyeSpace;
    bool tcDrawn;
    vec4 light;
    vec4 tint;
    vec2 atlasUv;
    vec2 size;
    uint index;
    uint shape;
    bool doubleSided;
    float tcLiftSlope;  // Below zero unless it is an overlay.
    bool tcIdle;        // It only pads the driver's batch, and has read nothing but zeros.
    float tcMostSink;   // In blocks. Above zero if it may be an upright buried wall.
};

const uint terracullNoShape = 0xFFFFFFFFu;
// Interpolation rounds too, so atlasUv stays at least this part of a quad's side inside it.
const float tcLeastInset = 1.0 / 8192.0;

// The span that holds this face of a joined draw, and how many faces the spans before it hold.
uvec2 tcFindSpan(uint face, uint lastSpan) {
    uvec2 found = uvec2(0u);
    while (found.x < lastSpan) {
        uint middle = (found.x + lastSpan) / 2u;
        uint runningCount = tcSections[2u * middle + 1u].w;
        bool before = runningCount <= face;
        found = before ? uvec2(middle + 1u, runningCount) : found;
        lastSpan = before ? lastSpan : middle;
    }
    return found;
}

TerracullCorner terracullCorner() {
    uint tcInstance = uint(gl_BaseInstanceARB);
    bool tcListed = (tcInstance & tcJoinsList) != 0u;
    bool tcInSpans = (tcInstance & tcJoinsSpans) != 0u;
    uint tcIndex = (uint(gl_VertexID) >> 2) + (tcListed || tcInSpans ? uint(gl_InstanceID) * tcFacesPerInstance : 0u);

    TerracullCorner corner;
    corner.id = uvec2(tcInstance & tcSlotMask, tcIndex);
    uvec2 tcSpan = uvec2(0u);
    if (tcInSpans) {
        tcSpan = tcFindSpan(tcIndex, tcInstance & tcSlotMask);
        corner.id = tcSections[2u * tcSpan.x + 1u].xy + uvec2(0u, tcIndex - tcSpan.y);
    }
    uvec2 tcWords = tcQuads[tcListed ? 2u * tcIndex : corner.id.y];
    if (tcListed) corner.id = tcQuads[2u * tcIndex + 1u];
    uvec4 tcSection = tcSections[tcInSpans ? 2u * tcSpan.x : 4u * corner.id.x];

    corner.sectionOrigin = ivec3(tcSection.xyz);
    uint tcInfo = tcSection.w;
    bool tcTranslucent = (tcInfo & tcReordered) != 0u;
    if (tcTranslucent) corner.id.y = tcWords.x;
    corner.tcIdle = tcInfo == 0u;
    corner.level = (tcInfo >> tcLevelShift) & 7u;
    corner.data = (tcInfo & tcShaded) != 0u ? tcWords.y & 0xFFFFu : tcWords.y;

    float cellSize = float(1u << corner.level);
    vec3 section = vec3(corner.sectionOrigin - tcView.anchor);
    float tcPadding = tcTranslucent ? TC_PADDING.z : (tcInfo & tcCutout) != 0u ? TC_PADDING.y : TC_PADDING.x;
    TcQuad quad = tcUnpackQuad(tcWords, section, cellSize, tcPadding, tcView.padding);
    bool isShape = quad.facing == tcUnassigned;
    corner.facing = quad.facing;
    corner.normal = quad.normal;
    corner.size = quad.size / cellSize;
    corner.shape = isShape ? tcShapeOf(tcWords.x) : terracullNoShape;
    corner.doubleSided = quad.twoSided;
    // A span runs from its first visible facing to its last, and may hold hidden ones between those.
    corner.tcDrawn = quad.drawn && (!tcInSpans || tcTranslucent || (tcInfo >> quad.group & 1u) != 0u);
#if TC_HAS_LEVELS
    TcSideFace tcOnSide = TcSideFace(false, false, false, false);
    if (!tcTranslucent) tcOnSide = tcSideFaceOf(quad, tcWords.x, corner.id.x, corner.sectionOrigin, corner.level);
    if (tcOnSide.leftOut) corner.tcDrawn = false;
    if (tcOnSide.isWall && quad.onGrid) tcWords.x &= ~tcWallMark;
#endif

    // Corners go counter-clockwise seen from the front, starting so that the diagonal joins the two brighter ones.
    uvec4 shade = uvec4(quad.onGrid ? tcWords.x >> tcQuadOcclusionShift : 0u) >> uvec4(0u, 2u, 4u, 6u) & 3u;
    uint turn = quad.facing >= 3u && !isShape ? -uint(gl_VertexID) : uint(gl_VertexID);
    uint which = (turn + uint(shade.x + shade.z > shade.y + shade.w)) & 3u;
#if TC_FREE_CORNERS
    // A half that faces away is folded onto the first corner.
    if ((which == 1u && !quad.halvesDrawn.x) || (which == 3u && !quad.halvesDrawn.y)) which = 0u;
#endif
    corner.index = which;
    corner.ambientOcclusion = quad.onGrid ? float(tcWords.x >> (tcQuadOcclusionShift + 2u * which) & 3u) / 3.0 : 0.0;
    uvec2 tcShade = (tcInfo & tcShaded) != 0u ? tcShadeOf(corner.id.x, tcWords.y, which) : uvec2(0xFFFFFFFFu);
    corner.light = unpackUnorm4x8(tcShade.x);
    corner.tint = unpackUnorm4x8(tcShade.y);

    vec2 side = vec2((which + 1u) >> 1 & 1u, which >> 1);
    vec2 extent = side * quad.size;
    precise vec3 inSection = quad.from + extent.x * quad.alongU + extent.y * quad.alongV;
#if TC_FREE_CORNERS
    if (which == 2u) inSection += quad.skew;
#endif
    precise vec3 position = tcEyeSpace(section, inSection);

    precise vec3 point = (tcView.windowFromEye * vec4(position, 1.0)).xyw;
    precise vec3 u = (tcView.windowFromEye * vec4(quad.alongU, 0.0)).xyw;
    precise vec3 v = (tcView.windowFromEye * vec4(quad.alongV, 0.0)).xyw;
    precise vec2 push = (2.0 * side - 1.0) * vec2(tcExpansion(point, v, point.z, quad.toEye, cellSize),
                                                  tcExpansion(point, u, point.z, quad.toEye, cellSize));
    // Snapping can give a quad samples that lie that far outside it.
    vec2 tcOutside = abs(push) / (quad.size * (isShape ? length(cross(quad.alongU, quad.alongV + quad.skew)) + 1e-6 : 1.0));
    vec2 tcInset = side - (2.0 * side - 1.0) * min(tcOutside + tcLeastInset, 0.5);
    // Translucent quads would blend twice where they overlapped.
    if (!quad.expands || tcTranslucent || !quad.drawn) push = vec2(0.0);
    corner.tcMostSink = 0.0;
#if TC_HAS_LEVELS
    if (tcOnSide.mayBeBuried) {
        if (quad.facing % 3u != 1u && (tcWords.y & TC_OVERLAY_BITS) == 0u) corner.tcMostSink = tcMaxSink * cellSize;
        push *= tcExpansionShare(quad, tcOnSide.isBuried, side, inSection, tcView.towardViewer - position * tcView.perspective,
                                 cellSize, push / cellSize);
    }
#endif
    precise vec3 moved = push.x * quad.alongU + push.y * quad.alongV;

    precise vec3 expanded = position + moved;
    corner.tcEyeSpace = expanded;
    corner.inSection = inSection + moved;
    corner.position = vec3(corner.sectionOrigin - tcView.originBlock) + corner.inSection - tcView.originFraction;
    corner.uv = (extent + push) / cellSize;
    corner.atlasUv = tcInset * corner.size;
#if TC_FREE_CORNERS
    if (isShape) {
        corner.uv = tcShapeUv(corner.shape, side);
        corner.atlasUv = tcShapeUv(corner.shape, tcInset);
    } else if (!quad.onGrid && quad.facing != 1u) {
        // A lowered side shows the lower part of its texture.
        vec2 tcKept = mix(vec2(1.0), vec2((inSection.y - quad.from.y) / cellSize),
                          bvec2(quad.facing % 3u == 0u && side.x != 0.0, quad.facing % 3u == 2u && side.y != 0.0));
        corner.uv *= tcKept;
        corner.atlasUv *= tcKept;
    }
#endif
    corner.tcLiftSlope = (tcWords.y & TC_OVERLAY_BITS) != 0u ? tcSlope(quad, quad.grazingToEye) : -1.0;
    return corner;
}

uint terracullWordCount(TerracullCorner corner) {
    return tcDirectory(corner.id.x).w;
}

uint terracullWord(TerracullCorner corner, uint index) {
    uvec4 entry = tcDirectory(corner.id.x);
    return index < entry.w ? tcInHeap(entry.z + (index >> 2))[index & 3u] : 0u;
}

vec4 terracullPosition(TerracullCorner corner, vec3 displacement) {
    precise vec3 position = corner.tcEyeSpace + displacement;
    precise vec4 clip = tcView.clipFromEye[0] * position.x + tcView.clipFromEye[1] * position.y +
                        tcView.clipFromEye[2] * position.z + tcView.clipFromEye[3];
    // An overlay comes nearer by more than its depth and its base's can differ, but not from beyond the far plane.
    if (corner.tcLiftSlope >= 0.0 && (tcView.windowFromEye * vec4(position, 1.0)).z >= 0.0) {
        clip.z += (tcView.lift.x * corner.tcLiftSlope + tcView.lift.y) * clip.w + tcView.lift.z;
    }
#if TC_HAS_LEVELS
    // Coarse depth would let a wall tie with the ground over it. Culling may take a quad to be nearer than it is, but
    // none may come back from before the near plane.
    precise vec4 tcInWindow = tcView.windowFromEye * vec4(position, 1.0);
    if (corner.tcMostSink > 0.0 && tcInWindow.z < tcInWindow.w && clip.w > 0.0) {
        precise vec3 tcAway = normalize(position * tcView.perspective - tcView.towardViewer) * corner.tcMostSink;
        precise vec2 tcStep = (tcView.clipFromEye * vec4(tcAway, 0.0)).zw;
        precise float tcMost = abs(tcStep.x - clip.z / clip.w * tcStep.y);
        clip.z -= clamp(tcView.lift.y * clip.w + tcView.lift.z, -tcMost, tcMost);
    }
#endif
#ifdef TC_PARKS_IDLE
    if (corner.tcIdle) return vec4(0.0, 0.0, 0.5, 1.0);
#endif
    return corner.tcDrawn ? clip : vec4(2.0, 2.0, 0.5, 1.0);
}

vec4 terracullPosition(TerracullCorner corner) {
    return terracullPosition(corner, vec3(0.0));
}
