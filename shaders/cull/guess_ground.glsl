// What a section's box and its counts of faces suggest of the ground around it. A cave has as many faces on either side
// of an axis. The surface has many more on one, and what lies behind it on that axis is taken to be solid.

#include "box_rules.glsl"
#include "guess_depth.glsl"
#include "records.glsl"

// The surface has at least so many times the faces that look back, and so many more.
const uint kSurfaceRatio = 2u;
const uint kSurfaceExcess = 4u;
// The solid starts this far behind the box, since the surface can go on in the next one, and is this thick. In widths of
// the box.
const float kGroundFrom = 0.5;
const float kGroundThickness = 4.0;

void drawGroundBehind(uint slot, Box box) {
    uint posts[7];
    for (int i = 0; i < 7; ++i) posts[i] = records[slot].posts[i] / uint(frustum.pyramid.z);
    uvec3 forward = uvec3(posts[1] - posts[0], posts[2] - posts[1], posts[3] - posts[2]);
    uvec3 backward = uvec3(posts[4] - posts[3], posts[5] - posts[4], posts[6] - posts[5]);
    vec3 excess = vec3(max(forward, backward)) - vec3(kSurfaceRatio * min(forward, backward) + kSurfaceExcess);
    vec3 axis = excess.x > max(excess.y, excess.z) ? vec3(1, 0, 0) : excess.y >= excess.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
    if (dot(axis, excess) < 0.0) return;

    vec3 size = box.high - box.low;
    float width = max(size.x, max(size.y, size.z));
    bool facesUp = dot(axis, vec3(forward) - vec3(backward)) > 0.0;
    vec3 low = mix(box.low, facesUp ? box.low - (kGroundFrom + kGroundThickness) * width : box.high + kGroundFrom * width, axis);
    size = mix(size, vec3(kGroundThickness * width), axis);
    vec3 toLow = tcView.towardViewer - low * tcView.perspective;
    vec3 toHigh = toLow - size * tcView.perspective;
    for (vec3 across = vec3(1, 0, 0);; across = across.zxy) {
        bool fromAbove = dot(across, toHigh) > 0.0;
        if (fromAbove || dot(across, toLow) < 0.0) {
            drawOccluder(Occluder(low + across * size * float(fromAbove), across.zxy * size, across.yzx * size, false), 0u, 1u, 256u, 0u);
        }
        if (across.z != 0.0) break;
    }
}
