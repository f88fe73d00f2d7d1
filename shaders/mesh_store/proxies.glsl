// Where a face lies, from its proxy.

#include "refine/jobs.glsl"
#include "page.glsl"

struct Proxy {
    uint kind;
    bool onGrid;
    vec3 axis;  // Of a face on the grid: 1 along its normal.
    // The box that holds it, from the section's origin.
    vec3 low;
    vec3 size;
};

Proxy unpackProxy(uint word, uint level) {
    Proxy proxy;
    proxy.kind = word >> kProxyKindShift & 7u;
    proxy.onGrid = proxy.kind < kProxyTriangle;
    proxy.axis = vec3(equal(uvec3(proxy.kind >= 3u ? proxy.kind - 3u : proxy.kind), uvec3(0u, 1u, 2u)));
    uint bits = proxy.onGrid ? kGridCornerBits : kCubeCornerBits;
    float unit = proxy.onGrid ? 1.0 : 0.5 * float(1u << level);
    proxy.low = vec3(uvec3(word) >> uvec3(0u, bits, 2u * bits) & ((1u << bits) - 1u)) * unit;
    vec2 sides = vec2((uvec2(word) >> uvec2(kGridSizeShift, kGridSizeShift + kGridSizeBits) & ((1u << kGridSizeBits) - 1u)) + 1u);
    proxy.size = proxy.onGrid ? proxy.axis.zxy * sides.x + proxy.axis.yzx * sides.y
                              : vec3(float(1u << (word >> kCubeSideShift & 7u)) * unit);
    return proxy;
}

vec3 eyeSpaceOf(Section section, vec3 inSection) {
    return (section.origin + inSection + pass.gridOffset) - tcView.eye;
}

// A face is the triangles a, b, c and a, c, d, anticlockwise from the front. Of a single triangle, d is c.
struct Corners {
    vec3 a;  // In eye space. The others are from a.
    vec3 b;
    vec3 c;
    vec3 d;
    float doubt;  // How far from these the true corners can be, along each axis.
};

Corners cornersOf(uint face, uint word, Proxy proxy, Section section) {
    vec3 u = proxy.axis.zxy * proxy.size;
    vec3 v = proxy.axis.yzx * proxy.size;
    bool negative = proxy.kind >= 3u;
    Corners corners = Corners(proxy.low, negative ? v : u, u + v, negative ? u : v, 0.0);
    if (!proxy.onGrid) {
        uint more = section.endFace + kHeaderWords + 2u * (section.endFace - 1u - face);
        uvec3 steps = uvec3(words[more], words[more + 1u], 0u);
        steps.z = steps.x >> 24 | steps.y >> 24 << 8 | word >> kProxyStepsShift << 16;
        bool isTriangle = proxy.kind == kProxyTriangle;
        uint bits = isTriangle ? 8u : 6u;
        uint mask = (1u << bits) - 1u;
        float unit = proxy.size.x / float(isTriangle ? kTriangleSteps : kQuadSteps);
        vec3 first = vec3(steps & mask);
        corners.a += first * unit;
        corners.b = (vec3(steps >> bits & mask) - first) * unit;
        corners.c = (vec3(steps >> (2u * bits) & mask) - first) * unit;
        corners.d = isTriangle ? corners.c : (vec3(steps >> (3u * bits) & mask) - first) * unit;
        corners.doubt = ((word & kProxyExact) != 0u ? 0.0 : 0.5 * unit) + 2.0 * kRounding * proxy.size.x;
    }
    corners.a = eyeSpaceOf(section, corners.a);
    corners.doubt += pass.padding;
    return corners;
}
