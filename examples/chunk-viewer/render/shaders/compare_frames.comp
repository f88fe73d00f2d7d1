#version 450
// Compares two frames that identity.frag drew, and lists the quads that own the reference's samples.
#include "target.glsl"
#include "verdict.glsl"

layout(binding = kInputUnit) uniform Target culledDepth;
layout(binding = kInputUnit + 1u) uniform Target referenceDepth;
layout(binding = kInputUnit + 2u) uniform Target culledIdentity;
layout(binding = kInputUnit + 3u) uniform Target referenceIdentity;
layout(location = kArgumentLocation) uniform ivec2 size;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;

    bool layersDiffer = false;
    for (int i = 0; i < sampleCount(referenceDepth); ++i) {
        if (differ(texelFetch(culledDepth, pixel, i).r, texelFetch(referenceDepth, pixel, i).r)) {
            atomicAdd(depthSamples, 1u);
        }
        vec4 identity = texelFetch(referenceIdentity, pixel, i);
        layersDiffer = layersDiffer || texelFetch(culledIdentity, pixel, i).a != identity.a;

        // A quad's lowest, leftmost pixel always passes this test, and most others do not.
        bool repeated = (pixel.x > 0 && texelFetch(referenceIdentity, pixel - ivec2(1, 0), i).rgb == identity.rgb) ||
                        (pixel.y > 0 && texelFetch(referenceIdentity, pixel - ivec2(0, 1), i).rgb == identity.rgb);
        if (identity.b != 0.0 && !repeated) {
            uvec3 bits = uvec3(identity.rgb);
            owners[atomicAdd(ownerCount, 1u)] = bits.rg | uvec2(bits.b >> 8u, bits.b) << 24u;
        }
    }
    if (layersDiffer) atomicAdd(translucentPixels, 1u);
}
