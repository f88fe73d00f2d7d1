#version 450
// Notes which of the probe's triangles cover the pixel.

layout(location = 0) flat in uint edge;

layout(std430, binding = 0) restrict buffer Covered { uint covered; };

void main() {
    atomicOr(covered, 1u << edge);
}
