// A view's counters, and how a stage sizes the dispatch that follows it.

layout(std430, binding = TC_STORAGE_CONTROL) restrict buffer Control {
    Tallies tallies;
    Batch batches[];
};

// Call for each item added to a list, with the dispatch's group count. A list too long for one dispatch is covered by
// the stride of FOR_EACH.
#define COVER_ITEM(workGroups, item, itemsPerWorkGroup) \
    if ((item) % (itemsPerWorkGroup) == 0u)             \
    atomicMax(workGroups[0], min((item) / (itemsPerWorkGroup) + 1u, tcView.maxWorkGroups))

#define FOR_EACH(i, count) \
    for (uint i = gl_GlobalInvocationID.x, end = (count); i < end; i += gl_NumWorkGroups.x * kWorkGroupSize)
