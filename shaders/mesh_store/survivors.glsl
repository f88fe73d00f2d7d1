// What the late face stage leaves for each cluster: a mask of the faces to draw, below a stamp of the frame, so that
// nothing has to be cleared. When a stamp comes round again, an old mask only draws a few faces needlessly.

#include "cull/uniforms.glsl"
#include "common/cluster_layout.glsl"

layout(std430, binding = 6) restrict buffer Survivors { uint survivorsByCluster[]; };

uint survivorStamp = tcView.stampSeen << kFacesPerCluster;
