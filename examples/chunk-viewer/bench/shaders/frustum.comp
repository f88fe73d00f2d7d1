#version 450
// The gpu-frustum baseline: one thread a range, for all passes and pages at once.

layout(local_size_x = 64) in;

struct Range {
    ivec3 origin;
    uint batch;
    vec3 low;
    uint firstCommand;  // Of its batch.
    vec4 high;
    uint posts[8];  // In vertices.
};

struct Command {
    uint count;
    uint instanceCount;
    uint firstIndex;
    uint baseVertex;
    uint baseInstance;
};

layout(std430, binding = 0) restrict readonly buffer Ranges { Range ranges[]; };
layout(std430, binding = 1) restrict writeonly buffer Commands { Command commands[]; };
layout(std430, binding = 2) restrict buffer Counts { uint counts[]; };

layout(location = 0) uniform vec4 planes[6];
layout(location = 6) uniform ivec3 anchor;
layout(location = 7) uniform vec4 eye;  // From the anchor, with w = 1; or toward the viewer, with w = 0.
layout(location = 8) uniform float rangeBlocks;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= uint(ranges.length())) return;
    vec3 origin = vec3(ranges[index].origin - anchor);
    vec3 low = origin + ranges[index].low;
    vec3 high = origin + ranges[index].high.xyz;
    bool inside = length(max(max(low - eye.xyz, eye.xyz - high), 0.0).xz) <= rangeBlocks;
    for (int i = 0; i < 6; ++i) {
        inside = inside && dot(planes[i].xyz, mix(low, high, greaterThan(planes[i].xyz, vec3(0.0)))) >= -planes[i].w;
    }
    if (!inside) return;

    uvec3 bits = uvec3(greaterThan(eye.xyz, low * eye.w)) * uvec3(1u, 2u, 4u) +
                 uvec3(lessThan(eye.xyz, high * eye.w)) * uvec3(8u, 16u, 32u);
    uint facings = bits.x | bits.y | bits.z | 64u;
    uint batch = ranges[index].batch;
    // An empty facing joins whatever run it is next to.
    for (int facing = 0; facing < 6; ++facing) {
        if (ranges[index].posts[facing] == ranges[index].posts[facing + 1]) facings |= 1u << facing;
    }
    while (facings != 0u) {
        uint carried = facings + (facings & -facings);
        uint first = ranges[index].posts[findLSB(facings) & 7];
        uint quads = (ranges[index].posts[findLSB(carried) & 7] - first) / 4u;
        if (quads != 0u) {
            commands[ranges[index].firstCommand + atomicAdd(counts[batch], 1u)] =
                Command(6u * quads, 1u, 0u, first, 0u);
        }
        facings &= carried;
    }
}
