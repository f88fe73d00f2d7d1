#include "constants.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

// Mirrored by the verifier's Counts.
layout(std430, binding = kVerdictBinding) buffer Verdict {
    uint depthSamples;
    uint translucentPixels;
    uint shadowTexels;
    uint solidOwners;
    uint cutoutOwners;
    uvec2 owners[];  // Every visible quad, at least once: solid ones from the start, and cutouts from the end.
};

bool differ(float a, float b) {
    return floatBitsToUint(a) != floatBitsToUint(b);
}
