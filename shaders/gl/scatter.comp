#version 450
// Copies stretches of words to their places in one buffer. A few threads share each stretch.

const uint kLanes = 8u;
layout(local_size_x = 64) in;

// Three words for each stretch: where it goes, where it is in this array, and its length. The stretches follow.
layout(std430, binding = 0) restrict readonly buffer Source { uint source[]; };
layout(std430, binding = 1) restrict writeonly buffer Target { uint target[]; };
layout(location = 0) uniform uint stretchCount;

void main() {
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x / kLanes;
    for (uint stretch = gl_GlobalInvocationID.x / kLanes; stretch < stretchCount; stretch += stride) {
        uint to = source[3u * stretch];
        uint from = source[3u * stretch + 1u];
        uint words = source[3u * stretch + 2u];
        for (uint i = gl_LocalInvocationID.x % kLanes; i < words; i += kLanes) target[to + i] = source[from + i];
    }
}
