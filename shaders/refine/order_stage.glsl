// The ordering stage: copies the faces of each visible translucent section of one page into the view's sorted list,
// back to front. Each section has a fixed place there, so this does not wait for the sections to be sorted.
//
// Each face has a key of three bytes, one for each axis, and a section's faces are stored in order of key. Planes of
// the grid part them, so along each axis in turn the order to draw is: what lies before the eye's coordinate,
// ascending, then the rest, descending. A face finds its own place by binary searches. Nothing is compared by distance,
// and nothing is kept from frame to frame.
//
// A store makes a shader of this by including it and defining the three functions below, with storage bindings 3 to 7
// for its own buffers.

#include "cull/counters.glsl"
#include "common/cluster_layout.glsl"
#include "refine_layout.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = 1) restrict readonly buffer Spans { Span spans[]; };
// A store's word for a section is where it keeps the faces; see kPageShift.
layout(std430, binding = 2) restrict readonly buffer Words { uint words[]; };
layout(location = 0) uniform uint page;

uint keyOfFace(uint face);
// The key at which the faces of a section part, along each axis, into those before the eye and those beyond it.
uint keyOfEye(ivec3 origin, uint level);
// Writes item `at` of the sorted list.
void placeFace(uint at, uint face);

uint firstAtOrAbove(uint key, uint low, uint end) {
    while (low < end) {
        uint middle = (low + end) / 2u;
        bool below = keyOfFace(middle) < key;
        low = below ? middle + 1u : low;
        end = below ? end : middle;
    }
    return low;
}

void orderSection(uint thread) {
    Span span = spans[thread / kLanesPerSpan];
    uint stored = words[span.slot];
    uint count = stored >> kPageShift == page ? span.runningCount : 0u;
    uint first = (stored & ((1u << kPageShift) - 1u)) * kFacesPerCluster;
    uint eye = keyOfEye(span.origin, levelOf(span.info));

    uint lane = gl_WorkGroupID.y * kLanesPerSpan + thread % kLanesPerSpan;
    for (uint i = first + lane; i < first + count; i += gl_NumWorkGroups.y * kLanesPerSpan) {
        uint key = keyOfFace(i);
        // From `low` to `high` are the faces that tie with this one so far, and `place` is where they start.
        uint low = first;
        uint high = first + count;
        uint place = span.first;
        for (int shift = 16; shift >= 0; shift -= 8) {
            uint mine = key >> shift << shift;
            uint parting = (mine & ~(0xFFu << shift)) | (eye & 0xFFu << shift);
            uint from = firstAtOrAbove(mine, low, i);
            uint to = firstAtOrAbove(mine + (1u << shift), i + 1u, high);
            // Before the eye, it follows those below it. Beyond, it follows all before the eye and all above it.
            place += mine < parting ? from - low : firstAtOrAbove(parting, low, from) - low + high - to;
            low = from;
            high = to;
        }
        placeFace(place + i - low, i);
    }
}

void main() {
    FOR_EACH(orderSection, batches[pass.firstBatch].written[1].count * kLanesPerSpan)
}
