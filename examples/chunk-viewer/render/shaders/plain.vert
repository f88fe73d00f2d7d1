#version 450
// All the shading of the plain and debug modes, in sRGB.
#include "hash.glsl"
#include "looks.glsl"
#include "mesh_vertex.glsl"
#ifdef GAME_LOOK
#include "sway.glsl"
#endif

#ifdef BY_PHASE
layout(location = kArgumentLocation) uniform vec4 phaseColour;
#endif

out vec4 vColour;
#ifdef ALPHA_TEST
out vec2 vPatternUv;
flat out uint vLook;
#endif

const uint kClusterQuads = 16u;

void main() {
#ifdef MESH_VERTICES
    MeshCorner corner = meshCorner();
    gl_Position = meshClipPosition();
    uvec2 place = uvec2(0u, gl_VertexID / 4);
#else
    TerracullCorner corner = terracullCorner();
#ifdef GAME_LOOK
    gl_Position = swayedPosition(corner);
#else
    gl_Position = terracullPosition(corner);
#endif
    uvec2 place = corner.id;
#endif

#if defined(BY_PHASE)
    vec4 colour = phaseColour;
#elif defined(BY_CLUSTER)
    vec3 random = unpackUnorm4x8(hash(uvec3(place.x, place.y / kClusterQuads, 0u))).rgb;
    vec4 colour = vec4(0.25 + 0.75 * random, 0.6);
#else
    vec4 colour = unpackUnorm4x8(looks[faceIndex(corner.data, corner.normal)].colour);
#ifdef GAME_LOOK
    colour.rgb *= corner.tint.rgb;
#endif
#endif
    float faceLight = 0.76 + 0.24 * corner.normal.y + 0.1 * abs(corner.normal.x);
    vColour = vec4(colour.rgb * faceLight * (1.0 - 0.45 * corner.ambientOcclusion), colour.a);
#ifdef ALPHA_TEST
    vLook = looks[faceIndex(corner.data, corner.normal)].look;
#ifdef GAME_LOOK
    vPatternUv = patternUv(corner, vLook);
#else
    vPatternUv = patternUv(corner.inSection, corner.normal);
#endif
#endif
#ifdef TRANSLUCENT
    vColour.rgb *= vColour.a;
#endif
}
