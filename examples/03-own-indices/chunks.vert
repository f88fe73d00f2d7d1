#version 330
layout(location = 0) in uint vertex;
layout(location = 1) in vec3 chunkOffset;  // From the camera's origin.
layout(location = 2) in uint chunkTint;
uniform mat4 clipFromOrigin;
out vec3 colour;

const uint kCoordinateBits = 6u;
const float kLightByAxis[3] = float[](0.75, 1.0, 0.55);

void main() {
    uvec4 fields = (uvec4(vertex) >> (kCoordinateBits * uvec4(0, 1, 2, 3))) & ((1u << kCoordinateBits) - 1u);
    gl_Position = clipFromOrigin * vec4(chunkOffset + vec3(fields.xyz), 1.0);
    colour = vec3((uvec3(chunkTint) >> uvec3(16, 8, 0)) & 255u) / 255.0 * kLightByAxis[fields.w];
}
