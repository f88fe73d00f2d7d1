#version 450
// Compares two frames that identity.frag drew, and lists the quads that own their samples.
#include "frame.glsl"
#include "target.glsl"
#include "verdict.glsl"

layout(binding = kInputUnit) uniform Target culledDepth;
layout(binding = kInputUnit + 1u) uniform Target referenceDepth;
layout(binding = kInputUnit + 2u) uniform Target culledIdentity;
layout(binding = kInputUnit + 3u) uniform Target referenceIdentity;
// The reference's own, unless cracks are excused.
layout(binding = kInputUnit + 4u) uniform Target watertightDepth;
layout(location = kArgumentLocation) uniform ivec2 size;

bool isOptional(vec4 identity) {
    return (uint(identity.b) & kIdentityOptional) != 0u;
}

// Whatever is sealed off lies at least a block behind the crack.
bool isCrack(ivec2 pixel, int index) {
    return axisDistance(nearnessOf(texelFetch(referenceDepth, pixel, index).r)) >
           axisDistance(nearnessOf(texelFetch(watertightDepth, pixel, index).r)) + 0.25;
}

// The reference's, unless that is out of range.
uvec3 ownerOf(ivec2 pixel, int index) {
    vec4 identity = texelFetch(referenceIdentity, pixel, index);
    return uvec3(isOptional(identity) ? texelFetch(culledIdentity, pixel, index) : identity);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;

    bool layersDiffer = false;
    for (int i = 0; i < sampleCount(referenceDepth); ++i) {
        vec4 identity = texelFetch(referenceIdentity, pixel, i);
        if (!isOptional(identity) && !isCrack(pixel, i)) {
            if (differ(texelFetch(culledDepth, pixel, i).r, texelFetch(referenceDepth, pixel, i).r)) atomicAdd(depthSamples, 1u);
            layersDiffer = layersDiffer || texelFetch(culledIdentity, pixel, i).a != identity.a;
        }

        // A quad's lowest, leftmost pixel always passes this test, and most others do not.
        uvec3 owner = ownerOf(pixel, i);
        bool repeated = (pixel.x > 0 && ownerOf(pixel - ivec2(1, 0), i) == owner) ||
                        (pixel.y > 0 && ownerOf(pixel - ivec2(0, 1), i) == owner);
        if (owner.b != 0u && !repeated) {
            uint at = (owner.b & kIdentitySolid) != 0u ? atomicAdd(solidOwners, 1u)
                                                       : uint(owners.length()) - 1u - atomicAdd(cutoutOwners, 1u);
            owners[at] = owner.rg | uvec2(owner.b >> 8u, owner.b) << 24u;
        }
    }
    if (layersDiffer) atomicAdd(translucentPixels, 1u);
}
