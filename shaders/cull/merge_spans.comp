#version 450
// A round of the sort that leaves spans, for the next round or for a store to draw.

#include "merge.glsl"

layout(std430, binding = 4) restrict writeonly buffer Merged { Span merged[]; };

void merge(uint index) {
    Span span;
    uint place = mergedPlace(index, span);
    merged[place] = span;
}

void main() {
    FOR_EACH(merge, spanCount)
}
