// How a stage sizes the dispatch that follows it, and how that one covers its list.

#include "uniforms.glsl"

// Call for each item added to a list, with the dispatch's group count. A list too long for one dispatch is covered by
// the stride of FOR_EACH.
#define COVER_ITEM(workGroups, item, itemsPerWorkGroup) \
    if ((item) % (itemsPerWorkGroup) == 0u)             \
    atomicMax(workGroups[0], min((item) / (itemsPerWorkGroup) + 1u, tcView.maxWorkGroups))

// Items for each thread of a stage whose items are all short. Where each thread starts by copying the uniforms, several
// share that cost.
const uint kShortItemsPerThread = HOIST_UNIFORMS != 0 ? 4u : 1u;

// Calls `work` with each index below `count`. Loops that matter test at the bottom: Mesa's software driver runs the body
// once more to find that a test at the top fails, which for a thread with one item is twice the work.
#define FOR_EACH(work, count)                                    \
    for (uint item = gl_GlobalInvocationID.x, end = (count);;) { \
        if (item < end) work(item);                              \
        item += gl_NumWorkGroups.x * kWorkGroupSize;             \
        if (item >= end) break;                                  \
    }
