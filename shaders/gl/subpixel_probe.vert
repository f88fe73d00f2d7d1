#version 450
// Eight triangles over a viewport of one pixel. Each has an edge a little under 1/256 of a pixel from the centre: on
// either side, along either axis, and facing either way. Just those that face the centre cover it, unless the rasteriser
// snaps to fewer than 8 bits; then the edge falls on the centre itself, and the two sides cannot be told apart.

layout(location = 0) flat out uint edge;

const float kOffset = 2.0 * 0.9 / 256.0;

void main() {
    edge = uint(gl_VertexID) / 3u;
    float side = (edge & 2u) != 0u ? kOffset : -kOffset;
    float tip = (edge & 1u) != 0u ? -0.875 : 0.875;
    int corner = gl_VertexID % 3;
    vec2 position = corner == 2 ? vec2(tip, 0.0) : vec2(side, corner == 0 ? -0.75 : 0.75);
    gl_Position = vec4((edge & 4u) != 0u ? position.yx : position, 0.5, 1.0);
}
