// An ordinary engine's vertex input: two attributes and one matrix. See mesh/vertices.hpp.
#include "constants.glsl"

#ifdef MESH_VERTICES
layout(location = kPositionAttribute) in vec3 meshPosition;
layout(location = kWordAttribute) in uint meshWord;

// Mirrored by MeshCameraBlock.
layout(std140, binding = kMeshCameraBinding) uniform MeshCamera {
    mat4 clipFromWorld;
    vec4 eye;
    vec4 viewer;
} meshCamera;

// Additive lights test depth for equality with what another program wrote.
invariant gl_Position;

// What the viewer's shaders read of a TerracullCorner, under the same names.
struct MeshCorner {
    vec3 position;
    vec3 inSection;  // Here in the world, which differs by whole repeats of any pattern.
    vec3 normal;
    float ambientOcclusion;
    uint data;
    uvec2 id;
};

vec3 normalSigns() {
    return vec3(ivec3(uvec3(meshWord >> kVertexNormalShift) << uvec3(30u, 28u, 26u)) >> 30);
}

// A store moves vertices, so gl_VertexID names no face. Its first corner does: where that is, in sixteenths of a
// block, which of the four it is, and the normal.
uvec2 faceId() {
#ifdef TRANSLUCENT
    // Faces of one plane and side overlap only where snapping closes a T-junction. They tie in depth there, so either
    // order is right, and they share a name.
    return uvec2(int(dot(normalSigns(), meshPosition)), meshWord >> kVertexNormalShift & 0x3Fu);
#endif
    uvec3 at = uvec3(ivec3(meshPosition * 16.0));
    return uvec2(at.x << 12u | at.y & 0xFFFu, at.z << 12u | at.y >> 4u & 0xF00u | meshWord >> kVertexNormalShift);
}

MeshCorner meshCorner() {
    MeshCorner corner;
    corner.position = meshPosition - meshCamera.eye.xyz;
    corner.inSection = meshPosition;
    corner.normal = normalize(normalSigns());
    corner.ambientOcclusion = float(meshWord >> kVertexOcclusionShift & 3u) / 3.0;
    corner.data = meshWord & kVertexBlockMask;
    corner.id = faceId();
    return corner;
}

vec4 meshClipPosition() {
#ifdef TRANSLUCENT
    // This pass has no GL_CULL_FACE. Its one-sided faces lie along the axes, so their corners agree to the bit.
    float toViewer = dot(normalSigns(), meshCamera.viewer.xyz - meshPosition * meshCamera.viewer.w);
    if (toViewer <= 0.0 && (meshWord & kVertexDoubleSided) == 0u) return vec4(2.0, 2.0, 0.5, 1.0);
#endif
    return meshCamera.clipFromWorld * vec4(meshPosition, 1.0);
}
#endif
