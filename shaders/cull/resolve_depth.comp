#version 450
// Copies the viewport of a layered or multisampled depth texture into a plain one, keeping each pixel's farthest
// sample. A blit would pick any one sample, and close slits that show through another.

#ifndef MULTISAMPLED
#define MULTISAMPLED 1
#define LAYERED 1
#endif

#include "rectangle.glsl"
#include "uniforms.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(r32f, binding = 0) restrict writeonly uniform image2D resolved;
layout(location = 0) uniform uint viewportX;
layout(location = 1) uniform uint viewportY;
layout(location = 2) uniform uint layer;
layout(location = 3) uniform uint samples;

#if MULTISAMPLED && LAYERED
layout(binding = kDepthUnit) uniform sampler2DMSArray source;
#elif MULTISAMPLED
layout(binding = kDepthUnit) uniform sampler2DMS source;
#else
layout(binding = kDepthUnit) uniform sampler2DArray source;
#endif

float depthOf(ivec2 pixel, int index) {
#if LAYERED
    return texelFetch(source, ivec3(pixel, layer), index).r;
#else
    return texelFetch(source, pixel, index).r;
#endif
}

void resolve(ivec2 pixel) {
    vec2 extremes = vec2(1.0, 0.0);
    for (int index = 0;;) {
        float depth = depthOf(pixel + ivec2(viewportX, viewportY), index);
        extremes = vec2(min(extremes.x, depth), max(extremes.y, depth));
        if (++index >= int(samples)) break;
    }
    imageStore(resolved, pixel, vec4((tcView.flags & tcReversed) != 0u ? extremes.x : extremes.y));
}

void main() {
    FOR_EACH_IN(resolve, tcView.size)
}
