// Reading the host's depth and the pyramid.

layout(binding = TC_TEXTURE_DEPTH) uniform sampler2D depthTexture;
layout(binding = TC_TEXTURE_PYRAMID) uniform sampler2D pyramidTexture;

float nearnessOf(float depth) {
    return (tcView.flags & kReversed) != 0u ? depth : 1.0 - depth;
}

float depthAt(ivec2 pixel) {
    return texelFetch(depthTexture, pixel + tcView.depthOffset, 0).r;
}

// The levels lie side by side in one image, which takes one image unit to write and no level of detail to read.
ivec2 pyramidPlace(ivec2 texel, int level) {
    return ivec2(texel.x + tcView.pyramidWidth - (tcView.pyramidWidth >> level), texel.y);
}

float pyramidAt(ivec2 texel, int level) {
    return texelFetch(pyramidTexture, pyramidPlace(texel, level), 0).r;
}

// Row by row through a rectangle. Loops over texels test at the top and return from inside: after a do-while that
// threads leave at different times, Mesa 22's software driver gives all of them the values of the last iteration.
ivec2 nextTexel(ivec2 at, ivec4 texels) {
    return at.x < texels.z ? ivec2(at.x + 1, at.y) : ivec2(texels.x, at.y + 1);
}

// The finest texel size, as a shift, at which `pixels` (inclusive corners) spans at most 2^log2Texels + 1 a side.
int texelShiftFor(ivec4 pixels, int log2Texels) {
    ivec2 span = pixels.zw - pixels.xy;
    int shift = findMSB(max(span.x, span.y)) + 1 - log2Texels;
    return clamp(shift, kPyramidShift, kPyramidShift + kPyramidLevels - 1);
}

// The pixels, as inclusive corners, with a sample within `reach` of a window-space rectangle. Inverted if none.
ivec4 pixelsWithin(vec2 low, vec2 high, float reach) {
    vec2 size = vec2(tcView.size);
    return ivec4(clamp(ceil(low - 0.5 - reach), vec2(0.0), size), clamp(floor(high - 0.5 + reach), vec2(-1.0), size - 1.0));
}

bool isEmpty(ivec4 pixels) {
    return pixels.x > pixels.z || pixels.y > pixels.w;
}

// How far float rounding, here or in the host's vertex shader, can move a point: in pixels, then in nearness.
vec2 roundingError(float distance, float leastW, float nearness) {
    return vec2(tcView.pixelError.x * distance + tcView.pixelError.y,
                (tcView.nearnessError.x + tcView.wError * abs(nearness)) * distance + tcView.nearnessError.y) / leastW;
}
