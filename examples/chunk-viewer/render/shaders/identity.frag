#version 450
// For verification. RGB names the solid quad that owns a sample, and translucent quads blend their hashes into alpha.
// Every value is a whole number that a float holds exactly.
#include "hash.glsl"
#include "pattern.glsl"

layout(location = 0) out vec4 identity;

const uint kLayerHashes = 8192u;

void main() {
#if defined(TRANSLUCENT)
    identity = vec4(0.0, 0.0, 0.0, float(hash(uvec3(vQuadId, 0u)) % kLayerHashes + 1u));
#elif defined(ALPHA_TEST)
    patternTexel();
    identity = vec4(0.0);
#else
    identity = vec4(vQuadId & 0xFFFFFFu, 0x10000u | vQuadId.x >> 24u << 8u | vQuadId.y >> 24u, 0.0);
#endif
}
