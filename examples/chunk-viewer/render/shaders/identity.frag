#version 450
// For verification. RGB names the opaque quad that owns a sample, and translucent quads blend their hashes into alpha.
// Every value is a whole number that a float holds exactly.
#include "frame.glsl"
#include "hash.glsl"
#include "pattern.glsl"

layout(location = 0) out vec4 identity;

const uint kLayerHashes = 8192u;
const float kRangeRounding = 0.01;

void main() {
    // A strategy must draw every quad that has a corner in range, and is free to leave out the rest.
    bool optional = frame.fogBlocks > 0.0 && length(vCorner.xz) > frame.fogBlocks - kRangeRounding;
#ifdef TRANSLUCENT
    identity = vec4(0.0, 0.0, 0.0, float(hash(uvec3(vQuadId, 0u)) % kLayerHashes + 1u));
    if (optional) discard;
#else
    uint kind = kIdentitySolid;
#ifdef ALPHA_TEST
    patternTexel();
    kind = kIdentityCutout;
#endif
    kind |= optional ? kIdentityOptional : 0u;
    identity = vec4(vQuadId & 0xFFFFFFu, kind | vQuadId.x >> 24u << 8u | vQuadId.y >> 24u, 0.0);
#endif
}
