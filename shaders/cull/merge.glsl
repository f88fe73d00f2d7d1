// One round of a merge sort of a pass's spans, back to front. Each round merges many sorted runs into one, and each span
// finds its own place by a binary search of the other runs. Only the GPU knows the count, so the number of rounds is
// fixed, and each merges as many runs as it takes for the last to end with one.

#include "counters.glsl"

layout(local_size_x = kWorkGroupSize) in;

layout(std430, binding = 3) restrict readonly buffer Unmerged { Span unmerged[]; };
layout(location = 0) uniform uint roundIndex;
layout(location = 1) uniform uint roundCount;

uint spanCount = batches[pass.firstBatch].written[1].count;
uint countBits = uint(findMSB(max(spanCount, 2u) - 1u) + 1);
uint runBefore = 1u << (countBits * roundIndex / roundCount);
uint runAfter = 1u << (countBits * (roundIndex + 1u) / roundCount);

// Where `span` would go in the sorted run from `low` to `end`. Slots break ties, so the order never depends on timing.
uint placeAmong(Span span, uint low, uint end) {
    while (low < end) {
        uint middle = (low + end) / 2u;
        uint key = unmerged[middle].sortKey;
        bool before = key < span.sortKey || (key == span.sortKey && unmerged[middle].slot < span.slot);
        low = before ? middle + 1u : low;
        end = before ? end : middle;
    }
    return low;
}

// Returns the place of span `index` after this round, and gives `span` its running count there.
uint mergedPlace(uint index, out Span span) {
    span = unmerged[index];
    uint first = index & -runAfter;
    uint end = min(first + runAfter, spanCount);
    uint place = first;
    for (uint start = first; start < end; start += runBefore) {
        bool own = index - start < runBefore;
        uint before = own ? index : placeAmong(span, start, min(start + runBefore, end));
        place += before - start;
        if (!own && before != start) span.runningCount += unmerged[before - 1u].runningCount;
    }
    return place;
}
