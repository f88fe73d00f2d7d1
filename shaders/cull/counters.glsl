// A view's counters, which start afresh in each frame.

#include "lists.glsl"

layout(std430, binding = 0) restrict buffer Counters {
    Tallies tallies;
    Batch batches[];
};
