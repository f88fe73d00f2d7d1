// Per-draw data, as cull/write_draw_data.comp writes it for a host's sections. Here it is the chunk's.

#include "cull/uniforms.glsl"
#include "page.glsl"

#if WRITES_DRAW_DATA
layout(std430, binding = 7) restrict writeonly buffer DrawData { uvec4 draws[]; };
#endif

void writeDrawData(uint slot, uint header) {
#if WRITES_DRAW_DATA
    uint at = header + kHeaderChunkOrigin;
    vec3 offset = vec3(ivec3(words[at], words[at + 1u], words[at + 2u]) - tcView.originBlock) - tcView.originFraction;
    draws[slot] = uvec4(floatBitsToUint(offset), words[header + kHeaderChunkWord]);
#endif
}
