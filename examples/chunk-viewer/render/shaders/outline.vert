#version 450
// The twelve edges of another camera's frustum, as 24 vertices.
#include "frame.glsl"

layout(location = kArgumentLocation) uniform vec3 corners[8];

out vec4 vColour;

void main() {
    int axis = gl_VertexID / 8;
    int others = gl_VertexID / 2 % 4;
    int corner = (gl_VertexID % 2) << axis | (others & 1) << (axis + 1) % 3 | (others >> 1) << (axis + 2) % 3;
    gl_Position = frame.clipFromEye * vec4(corners[corner], 1.0);
    vColour = vec4(1.0, 0.25, 0.05, 1.0);
}
