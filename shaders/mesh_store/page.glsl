// Reading a page. The includer defines PAGE_BINDING, and the store its format:
//
//     FACE_INDICES      3 or 6
//     WRITES_DRAW_DATA  1 or 0
//     INDEX_BITS        Of own indices, or 0. Without those:
//     FACE_VERTICES     3, 4 or 6
//     FACE_PATTERN      A face's indices, three bits each

#ifndef FACE_INDICES
#define FACE_INDICES 6u
#define INDEX_BITS 0
#define FACE_VERTICES 4u
#define FACE_PATTERN 0x1A088u
#endif
#ifndef WRITES_DRAW_DATA
#define WRITES_DRAW_DATA 1
#endif

#include "mesh_layout.glsl"

layout(std430, binding = PAGE_BINDING) restrict readonly buffer Faces { uint words[]; };

// Index `i` of a section's face, from its first vertex. `indices` is the word at which its own indices start.
uint indexOf(uint face, uint i, uint indices) {
    uint at = face * FACE_INDICES + i;
#if INDEX_BITS == 32
    return words[indices + at];
#elif INDEX_BITS == 16
    return words[indices + at / 2u] >> (at % 2u * 16u) & 0xFFFFu;
#else
    return face * FACE_VERTICES + (FACE_PATTERN >> (3u * i) & 7u);
#endif
}
