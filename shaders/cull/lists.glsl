// How a stage sizes the dispatch that follows it, and how that one covers its list.

#include "uniforms.glsl"

// Call for each item added to a list, with the dispatch's group count. A list too long for one dispatch is covered by
// the stride of FOR_EACH.
#define COVER_ITEM(workGroups, item, itemsPerWorkGroup) \
    if ((item) % (itemsPerWorkGroup) == 0u)             \
    atomicMax(workGroups[0], min((item) / (itemsPerWorkGroup) + 1u, tcView.maxWorkGroups))

// Calls `work` with each index below `count`. Loops that matter test at the bottom: Mesa's software driver runs the body
// once more to find that a test at the top fails, which for a thread with one item is twice the work.
#define FOR_EACH(work, count)                                    \
    for (uint item = gl_GlobalInvocationID.x, end = (count);;) { \
        if (item < end) work(item);                              \
        item += gl_NumWorkGroups.x * kWorkGroupSize;             \
        if (item >= end) break;                                  \
    }
