#version 450
// One triangle over the whole viewport, on the far plane.
#include "frame.glsl"

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, frame.reversed ? 0.0 : 1.0, 1.0);
}
