#version 450
// Needs scratch memory: a private array that is indexed at run time, and too big for registers.
layout(local_size_x = 64) in;
layout(binding = 0, std430) buffer Values { uint values[]; };

const uint kCount = 1024u;

void main() {
    uint copy[kCount];
    for (uint i = 0u; i < kCount; ++i) copy[i] = values[i * gl_LocalInvocationIndex];
    values[gl_GlobalInvocationID.x] = copy[values[gl_LocalInvocationIndex] % kCount];
}
