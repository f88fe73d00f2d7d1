// Draws into a guess's depth. It holds nearness, whose bits order as unsigned integers do.

#include "depth.glsl"

layout(r32ui, binding = 0) restrict uniform uimage2D guessedDepth;

// In eye space: the parallelogram of a corner and two sides, or the triangle that is half of it.
struct Occluder {
    vec3 corner;
    vec3 u;
    vec3 v;
    bool triangle;
};

// Edges are moved out by this part of a side, so that neighbours leave no crack.
const float kOverlap = 0.002;

// A thread gives up after so many, or a few huge faces would hold up the frame. It then merely hides less.
int pixelsLeft = 8192;

// Draws every `lanes`th pixel, from `lane` on. Of those, `opacity` in 256 are kept, chosen by `seed`.
void drawOccluder(Occluder occluder, uint lane, uint lanes, uint opacity, uint seed) {
    vec4 a = tcView.windowFromEye * vec4(occluder.corner, 1.0);
    vec4 u = tcView.windowFromEye * vec4(occluder.u, 0.0);
    vec4 v = tcView.windowFromEye * vec4(occluder.v, 0.0);
    vec4 x = a.x + vec4(0.0, u.x, v.x, u.x + v.x);
    vec4 y = a.y + vec4(0.0, u.y, v.y, u.y + v.y);
    vec4 w = a.w + vec4(0.0, u.w, v.w, u.w + v.w);
    vec2 size = vec2(tcView.size);
    if (all(lessThan(x, vec4(0.0))) || all(lessThan(y, vec4(0.0))) || all(greaterThan(x, w * size.x)) ||
        all(greaterThan(y, w * size.y))) {
        return;
    }
    // A corner behind the eye is taken far out on its own side, and to the other edge too if the sides may differ.
    vec4 overW = 1.0 / max(w, 1e-6);
    x *= overW;
    y *= overW;
    vec2 low = vec2(min(min(x.x, x.y), min(x.z, x.w)), min(min(y.x, y.y), min(y.z, y.w)));
    vec2 high = vec2(max(max(x.x, x.y), max(x.z, x.w)), max(max(y.x, y.y), max(y.z, y.w)));
    ivec4 pixels = any(lessThan(w, vec4(1e-6))) ? ivec4(0, 0, tcView.size - 1) : pixelsWithin(low, high, 0.0);
    if (isEmpty(pixels) || pixelsLeft <= 0) return;

    // A pixel is (a + s u + t v) / w. So 1 / w, s / w and t / w are linear in pixels, and no clipping is needed.
    vec3 origin = vec3(vec2(pixels.xy) + 0.5, 0.0);
    vec3 fromA = a.xyw - origin * a.w;
    vec3 alongU = u.xyw - origin * u.w;
    vec3 alongV = v.xyw - origin * v.w;
    vec3 one = cross(alongU, alongV);
    float scale = 1.0 / dot(fromA, one);
    one *= scale;
    vec3 s = cross(alongV, fromA) * scale;
    vec3 t = cross(fromA, alongU) * scale;
    vec3 nearness = one * a.z + s * u.z + t * v.z;

    ivec2 extent = pixels.zw - pixels.xy + 1;
    float overWidth = 1.0 / float(extent.x);
    for (int i = int(lane);;) {
        int row = int((float(i) + 0.5) * overWidth);
        vec3 at = vec3(i - row * extent.x, row, 1.0);
        vec3 here = vec3(dot(s, at), dot(t, at), dot(one, at));
        float value = dot(nearness, at);
        float reach = occluder.triangle ? here.x + here.y : max(here.x, here.y);
        bool inside = min(here.x, here.y) >= -kOverlap * here.z && reach <= (1.0 + kOverlap) * here.z;
        uint chance = (seed + uint(i)) * 0x9E3779B1u;
        if (inside && row < extent.y && value > 0.0 && value <= 1.0 && (chance ^ chance >> 15) * 0x85EBCA6Bu >> 24 < opacity) {
            imageAtomicMax(guessedDepth, pixels.xy + ivec2(at.xy), floatBitsToUint(value));
        }
        i += int(lanes);
        if (--pixelsLeft <= 0 || i >= extent.x * extent.y) break;
    }
}
