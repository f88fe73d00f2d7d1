// The part of a view that its history covers. This file is both GLSL and C++.

#ifndef TC_INLINE
#define TC_INLINE
#endif

// std140. Four edges over the viewport, taken from 0 to 1: their coefficients of x, of y and of 1.
struct KnownRegion {
    vec4 byX;
    vec4 byY;
    vec4 constant;
};

TC_INLINE bool isKnown(KnownRegion region, vec2 at) {
    vec4 inside = region.byX * at.x + region.byY * at.y + region.constant;
    return min(min(inside.x, inside.y), min(inside.z, inside.w)) > 0.0f;
}
