// A view's counters for the stages of this folder, which start afresh in each frame.

#include "cull/lists.glsl"
#include "common/cluster_layout.glsl"
#include "refine_layout.glsl"

layout(std430, binding = 1) restrict buffer Work {
    FaceList faceLists[kPassCount];
    PageWork pageWork[];
};
layout(std430, binding = 2) restrict buffer Spans { Span spans[]; };
