#version 450
// The face stage of a guess, for Terrain's quads.

#include "refine/guess_faces.glsl"

layout(std430, binding = 4) restrict readonly buffer Faces { uvec2 quads[]; };
layout(std430, binding = 6) restrict readonly buffer Tables { uvec4 tcTables[]; };

#include "quad_geometry.glsl"

GuessedFace guessFace(uint face, Section section) {
    TcQuad quad = tcUnpackQuad(quads[face], section.origin, float(1u << section.level), 0.0, 0.0);
    return GuessedFace(Occluder(tcEyeSpace(section.origin, quad.from), quad.alongU * quad.size.x, quad.alongV * quad.size.y, false),
                       quad.drawn, quad.onGrid);
}
