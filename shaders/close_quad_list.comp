#version 450
#extension GL_GOOGLE_include_directive : require
// Cuts what a phase added to a pass's quad list into commands that the shared index pattern can cover.

#include "blocks.glsl"
#include "control.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = TC_STORAGE_COMMANDS) restrict writeonly buffer Commands { Command commands[]; };
layout(location = 0) uniform uvec4 parameters;  // phase; commands per phase; batches; quad list capacity

void main() {
    uint phase = parameters.x;
    uint first = phase == 0u ? 0u : tallies.passes[pass.index].listedEarly;
    uint last = min(tallies.passes[pass.index].listed, parameters.w);
    for (uint i = gl_LocalInvocationID.x; i < parameters.y; i += kWorkGroupSize) {
        uint start = min(first + i * kQuadsPerListCommand, last);
        uint count = min(last - start, kQuadsPerListCommand);
        commands[phase * parameters.y + i] = Command(6u * count, uint(count != 0u), 0u, 4u * start, kFromQuadList);
    }
    if (gl_GlobalInvocationID.x == 0u) {
        if (phase == 0u) tallies.passes[pass.index].listedEarly = last;
        tallies.passes[pass.index].listCommands[phase] = (last - first + kQuadsPerListCommand - 1u) / kQuadsPerListCommand;
        tallies.passes[pass.index].elements[phase] += 6u * (last - first);
        for (uint batch = 0u; batch < parameters.z; ++batch) {
            tallies.passes[pass.index].clusters[phase] += batches[pass.firstBatch + batch].clusters[phase].count;
        }
    }
}
