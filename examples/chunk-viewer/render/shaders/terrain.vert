#version 450
#include "colour.glsl"
#include "looks.glsl"
#define VARYING out
#include "terrain_varyings.glsl"

// Projected along the main axis, so that patterns stand upright and run on across merged quads and shapes.
vec2 patternUv(TerracullCorner corner) {
    vec3 extent = abs(corner.normal);
    return extent.y > 0.9 ? corner.inSection.xz : extent.x > 0.9 ? corner.inSection.zy : corner.inSection.xy;
}

void main() {
    TerracullCorner corner = terracullCorner();
    gl_Position = terracullPosition(corner);

    FaceLook face = looks[faceIndex(corner)];
    vec4 colour = unpackUnorm4x8(face.colour);
    vPosition = corner.position;
    vPatternUv = patternUv(corner);
    vOcclusion = corner.ambientOcclusion;
    vNormal = corner.normal;
    vColour = vec4(linearFromSrgb(colour.rgb), colour.a);
    vAccent = linearFromSrgb(unpackUnorm4x8(face.accent).rgb);
    vLook = face.look;
    vQuadId = corner.id;
}
