// What a section's box and its counts of faces suggest of the ground around it. A cave has as many faces on either side
// of an axis. The surface has many more on one, and what lies behind it on that axis is taken to be solid.

#include "box_rules.glsl"
#include "guess_depth.glsl"
#include "records.glsl"

// The surface has at least so many times the faces that look back, and so many more.
const uint kSurfaceRatio = 4u;
const uint kSurfaceExcess = 16u;
const float kGroundThickness = 4.0;  // In widths of the box.

// The way that the section's surface faces, or 0 if it has none.
vec3 surfaceOf(uint slot) {
    uint posts[7];
    for (int i = 0; i < 7; ++i) posts[i] = records[slot].posts[i] / uint(frustum.pyramid.z);
    uvec3 forward = uvec3(posts[1] - posts[0], posts[2] - posts[1], posts[3] - posts[2]);
    uvec3 backward = uvec3(posts[4] - posts[3], posts[5] - posts[4], posts[6] - posts[5]);
    vec3 excess = vec3(max(forward, backward)) - vec3(kSurfaceRatio * min(forward, backward) + kSurfaceExcess);
    vec3 axis = excess.x > max(excess.y, excess.z) ? vec3(1, 0, 0) : excess.y >= excess.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
    return dot(axis, excess) < 0.0 ? vec3(0.0) : axis * sign(vec3(forward) - vec3(backward));
}

void drawGroundBehind(Box box, vec3 surface) {
    if (surface == vec3(0.0)) return;
    vec3 axis = abs(surface);
    vec3 size = box.high - box.low;
    float thickness = kGroundThickness * max(size.x, max(size.y, size.z));
    vec3 low = mix(box.low, surface == axis ? box.low - thickness : box.high, axis);
    size = mix(size, vec3(thickness), axis);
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
