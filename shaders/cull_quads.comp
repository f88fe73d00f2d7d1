#version 450
#extension GL_GOOGLE_include_directive : require
// The quad stage: one thread a cluster. It keeps its verdicts as bits in a register, so a cluster costs one atomic and
// no shared memory or barrier, and then copies the survivors to the pass's quad list.

#include "blocks.glsl"
#include "control.glsl"
#include "depth.glsl"
#include "refine.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = TC_STORAGE_WORDS) restrict readonly buffer Shapes { uvec4 tcShapes[]; };
layout(std430, binding = TC_STORAGE_OWN) restrict readonly buffer Quads { uvec2 quads[]; };
layout(std430, binding = TC_STORAGE_OWN + 3) restrict writeonly buffer List { uvec4 list[]; };

#include "quad_geometry.glsl"
#include "quad_tests.glsl"

// The most texels a side that a test reads, as powers of two.
const int kFirstLook = 2;
const int kCloserLook = 4;

void append(uint survivors, uint firstQuad, uint slot, uint command) {
    if (survivors == 0u) return;
    uint at = atomicAdd(tallies.passes[pass.index].listed, uint(bitCount(survivors)));
    for (; survivors != 0u && at < parameters.w; survivors &= survivors - 1u) {
        uint index = firstQuad + uint(findLSB(survivors));
        list[at++] = uvec4(quads[index], slot, index);
    }
    if (survivors != 0u) drawWhole(command);
}

void main() {
    FOR_EACH(index, min(batches[parameters.x].clusters[LATE].count, parameters.z)) {
        uvec2 job = jobs[parameters.y + index];
        uint cluster = job.x & ((1u << kPageShift) - 1u);
        uint firstQuad = cluster * kQuadsPerCluster;
        uint instance = commands[job.y].baseInstance;
        uint slot = instance & kSlotMask;
        vec3 section = vec3(records[slot].origin - tcView.anchor);
        float cellSize = float(1u << levelOf(records[slot].info));
        uint history = historyOf(cluster);
        // Displaced corners are not where the tests would look for them.
        bool displaced = pass.padding > 0.0;

        uint pending = ((1u << (job.x >> kPageShift)) - 1u) & (LATE == 1 ? kWholeCluster : history);
        uint survivors = 0u;
        uint next = 0u;
        uint doubtful = 0u;
        for (; pending != 0u; pending &= pending - 1u) {
            uint bit = pending & -pending;
            TcQuad quad = tcUnpackQuad(quads[firstQuad + uint(findLSB(pending))].x, section, cellSize);
            // Whether a shape is too flat to draw is left to the vertex shader, whose rounding may differ.
            bool drawn = quad.drawn || (quad.facing == kUnassigned && abs(quad.toEye) < 2.0 * quad.leastToEye);
            if (!drawn || (instance >> (kHiddenFacingsShift + quad.group) & 1u) != 0u) continue;
            Footprint footprint = footprintOf(quad, section, cellSize);
            footprint.unbounded = footprint.unbounded || displaced;
#if LATE
            uint verdict = testAgainstDepth(footprint, kFirstLook);
            survivors |= verdict >= kVisible ? bit : 0u;
            doubtful |= verdict == kVisibleInPyramid ? bit : 0u;
            // A distant quad slips between samples and back from frame to frame. That says nothing of whether it is
            // hidden, and were it forgotten each time, the early depth would be full of holes.
            next |= verdict == kMissesSamples ? history & bit : 0u;
#else
            survivors |= mayCoverSample(footprint) ? bit : 0u;
#endif
        }
#if LATE
        // One open pixel lets a whole texel of the pyramid through, so newcomers get a closer look.
        for (pending = doubtful & ~history; pending != 0u; pending &= pending - 1u) {
            TcQuad quad = tcUnpackQuad(quads[firstQuad + uint(findLSB(pending))].x, section, cellSize);
            if (testAgainstDepth(footprintOf(quad, section, cellSize), kCloserLook) < kVisible) survivors ^= pending & -pending;
        }
        changeHistory(cluster, history, next | survivors);
        if ((instance & kDrawnEarly) != 0u) survivors &= ~history;
#endif
        append(survivors, firstQuad, slot, job.y);
    }
}
