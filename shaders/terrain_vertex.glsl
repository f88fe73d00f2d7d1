// What Terrain::vertexGlsl() returns. TC_BINDING is defined before it, and constants are given a prefix on the way.
#extension GL_ARB_shader_draw_parameters : require

#include "quad_layout.glsl"
#include "view_layout.glsl"

layout(std140, binding = TC_BINDING) uniform TcViewUniforms { TcView tcView; };
// A page of quads, or a list that follows each quad with its slot and its place in the page.
layout(std430, binding = TC_BINDING) restrict readonly buffer TcQuads { uvec2 tcQuads[]; };
layout(std430, binding = TC_BINDING + 1) restrict readonly buffer TcRecords { TcRecord tcRecords[]; };
layout(std430, binding = TC_BINDING + 2) restrict readonly buffer TcShapes { uvec4 tcShapes[]; };

#include "quad_geometry.glsl"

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
};

TerracullCorner terracullCorner() {
    uint tcInstance = uint(gl_BaseInstanceARB);
    uint tcIndex = uint(gl_VertexID) >> 2;
    bool tcListed = (tcInstance & kFromQuadList) != 0u;
    uvec2 tcWords = tcQuads[tcListed ? 2u * tcIndex : tcIndex];

    TerracullCorner corner;
    corner.id = uvec2(tcInstance & kSlotMask, tcIndex);
    if (tcListed) corner.id = tcQuads[2u * tcIndex + 1u];
    corner.sectionOrigin = tcRecords[corner.id.x].origin;
    uint tcInfo = tcRecords[corner.id.x].info;
    bool tcTranslucent = (tcInfo & kReordered) != 0u;
    if (tcTranslucent) corner.id.y = tcWords.x;
    corner.level = (tcInfo >> kLevelShift) & 7u;
    corner.data = tcWords.y;

    float cellSize = float(1u << corner.level);
    vec3 section = vec3(corner.sectionOrigin - tcView.anchor);
    TcQuad quad = tcUnpackQuad(tcWords.x, section, cellSize);
    bool isShape = quad.facing == kUnassigned;
    corner.facing = quad.facing;
    corner.normal = quad.normal;
    corner.tcDrawn = quad.drawn && (tcInstance >> (kHiddenFacingsShift + quad.group) & 1u) == 0u;

    // Corners go counter-clockwise seen from the front, starting so that the diagonal joins the two brighter ones.
    uvec4 shade = uvec4(isShape ? 0u : tcWords.x >> kQuadOcclusionShift) >> uvec4(0u, 2u, 4u, 6u) & 3u;
    uint turn = quad.facing >= 3u && !isShape ? -uint(gl_VertexID) : uint(gl_VertexID);
    uint which = (turn + uint(shade.x + shade.z > shade.y + shade.w)) & 3u;
    corner.ambientOcclusion = isShape ? 0.0 : float(tcWords.x >> (kQuadOcclusionShift + 2u * which) & 3u) / 3.0;

    vec2 side = vec2((which + 1u) >> 1 & 1u, which >> 1);
    vec2 extent = side * quad.size;
    precise vec3 inSection = quad.from + extent.x * quad.alongU + extent.y * quad.alongV;
    precise vec3 position = tcEyeSpace(section, inSection);

    precise vec3 point = (tcView.windowFromEye * vec4(position, 1.0)).xyw;
    precise vec3 u = (tcView.windowFromEye * vec4(quad.alongU, 0.0)).xyw;
    precise vec3 v = (tcView.windowFromEye * vec4(quad.alongV, 0.0)).xyw;
    precise vec2 push = (2.0 * side - 1.0) * vec2(tcExpansion(point, v, point.z, quad.toEye, cellSize),
                                                  tcExpansion(point, u, point.z, quad.toEye, cellSize));
    // Translucent quads would blend twice where they overlapped.
    if (isShape || tcTranslucent || !quad.drawn) push = vec2(0.0);
    precise vec3 moved = push.x * quad.alongU + push.y * quad.alongV;

    precise vec3 expanded = position + moved;
    corner.tcEyeSpace = expanded;
    corner.inSection = inSection + moved;
    corner.position = vec3(corner.sectionOrigin - tcView.originBlock) + corner.inSection - tcView.originFraction;
    corner.uv = (extent + push) / cellSize;
    return corner;
}

vec4 terracullPosition(TerracullCorner corner, vec3 displacement) {
    precise vec3 position = corner.tcEyeSpace + displacement;
    precise vec4 clip = tcView.clipFromEye[0] * position.x + tcView.clipFromEye[1] * position.y +
                        tcView.clipFromEye[2] * position.z + tcView.clipFromEye[3];
    return corner.tcDrawn ? clip : vec4(2.0, 2.0, 0.5, 1.0);
}

vec4 terracullPosition(TerracullCorner corner) {
    return terracullPosition(corner, vec3(0.0));
}
