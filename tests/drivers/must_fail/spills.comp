#version 450
// Spills vector registers: the loops unroll, 384 values are live across the barrier, and a thread has 256 registers.
layout(local_size_x = 128) in;
layout(binding = 0, std430) coherent buffer Values { mat4 values[]; };

const uint kCount = 24u;

void main() {
    mat4 copy[kCount];
    for (uint i = 0u; i < kCount; ++i) copy[i] = values[gl_LocalInvocationIndex + i * 128u];
    memoryBarrierBuffer();
    barrier();
    for (uint i = 0u; i < kCount; ++i) values[gl_LocalInvocationIndex + i * 129u] = copy[i];
}
