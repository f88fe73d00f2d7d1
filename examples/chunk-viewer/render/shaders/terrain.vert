#version 450
#include "colour.glsl"
#include "looks.glsl"
#include "mesh_vertex.glsl"
#include "sway.glsl"
#define VARYING out
#include "terrain_varyings.glsl"

void main() {
#ifdef MESH_VERTICES
    MeshCorner corner = meshCorner();
    gl_Position = meshClipPosition();
#else
    TerracullCorner corner = terracullCorner();
    gl_Position = swayedPosition(corner);
#endif

    FaceLook face = looks[faceIndex(corner.data, corner.normal)];
    vec4 colour = unpackUnorm4x8(face.colour);
    vPosition = corner.position;
    vCorner = corner.position;
#ifdef GAME_LOOK
    vPatternUv = patternUv(corner, face.look);
    vLight = frame.savedLight ? corner.light.xy : vec2(1.0, 0.0);
    vTint = corner.tint.rgb;
#else
    vPatternUv = patternUv(corner.inSection, corner.normal);
#endif
    vOcclusion = corner.ambientOcclusion;
    vNormal = corner.normal;
    vColour = vec4(linearFromSrgb(colour.rgb), colour.a);
    vAccent = linearFromSrgb(unpackUnorm4x8(face.accent).rgb);
    vLook = face.look;
    vQuadId = corner.id;
}
