// Reading the host's depth and the pyramid.

layout(binding = TC_TEXTURE_DEPTH) uniform sampler2D depthTexture;
layout(binding = TC_TEXTURE_PYRAMID) uniform sampler2D pyramidTexture;

vec2 depthTexel = 1.0 / vec2(textureSize(depthTexture, 0));
vec2 pyramidTexel = 1.0 / vec2(textureSize(pyramidTexture, 0));

// A pixel, its right neighbour, and the two above those.
vec4 nearnessOfSquare(ivec2 pixel) {
    vec4 depths = textureGather(depthTexture, vec2(pixel + tcView.depthOffset + 1) * depthTexel).wzxy;
    return (tcView.flags & kReversed) != 0u ? depths : 1.0 - depths;
}

// The levels lie side by side in one image, which takes one image unit to write and no level of detail to read.
ivec2 pyramidPlace(ivec2 texel, int level) {
    return ivec2(texel.x + tcView.pyramidWidth - (tcView.pyramidWidth >> level), texel.y);
}

// The same square, of the texels of one level.
vec4 pyramidSquare(ivec2 texel, int level) {
    return textureGather(pyramidTexture, vec2(pyramidPlace(texel, level) + 1) * pyramidTexel).wzxy;
}

// Square by square through a rectangle. Loops over texels test at the top and return from inside: after a do-while
// that threads leave at different times, Mesa 22's software driver gives all of them the values of the last iteration.
ivec2 nextSquare(ivec2 at, ivec4 texels) {
    return at.x + 1 < texels.z ? ivec2(at.x + 2, at.y) : ivec2(texels.x, at.y + 2);
}

// Which of a square's texels are in a rectangle that holds its first.
bvec4 insideOf(ivec2 at, ivec4 texels) {
    return bvec4(true, at.x < texels.z, at.y < texels.w, at.x < texels.z && at.y < texels.w);
}

// The finest texel size, as a shift, at which `pixels` (inclusive corners) spans at most 2^log2Texels a side, or else
// that of the top level.
int texelShiftFor(ivec4 pixels, int log2Texels) {
    ivec2 span = pixels.zw - pixels.xy;
    int shift = max(findMSB(max(span.x, span.y)) + 1 - log2Texels, kPyramidShift);
    span = (pixels.zw >> shift) - (pixels.xy >> shift);
    return min(shift + (max(span.x, span.y) >> log2Texels), kPyramidShift + kPyramidLevels - 1);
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
