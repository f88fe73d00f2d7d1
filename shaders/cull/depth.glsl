// Reading the host's depth and the pyramid.

#include "uniforms.glsl"

layout(binding = kDepthUnit) uniform sampler2D depthTexture;
layout(binding = kPyramidUnit) uniform sampler2D pyramidTexture;

vec2 depthTexel = 1.0 / vec2(textureSize(depthTexture, 0));
vec2 pyramidTexel = 1.0 / vec2(textureSize(pyramidTexture, 0));

// A pixel, its right neighbour, and the two above those.
vec4 nearnessOfSquare(ivec2 pixel) {
    vec4 depths = textureGather(depthTexture, vec2(pixel + tcView.depthOffset + 1) * depthTexel).wzxy;
    return (tcView.flags & tcReversed) != 0u ? depths : 1.0 - depths;
}

// Above level 0 the others lie side by side. One image takes one image unit to write and no level of detail to read.
ivec2 pyramidPlace(ivec2 texel, int level) {
    return level == 0 ? texel : texel + ivec2(tcView.pyramidBase.x - (2 * tcView.pyramidBase.x >> level), tcView.pyramidBase.y);
}

// The same square, of the texels of one level.
vec4 pyramidSquare(ivec2 texel, int level) {
    return textureGather(pyramidTexture, vec2(pyramidPlace(texel, level) + 1) * pyramidTexel).wzxy;
}

// Which of a square's texels are in a rectangle that it overlaps.
bvec4 insideOf(ivec2 at, ivec4 texels) {
    bvec2 first = greaterThanEqual(at, texels.xy);
    bvec2 second = lessThan(at, texels.zw);
    return bvec4(first.x && first.y, second.x && first.y, first.x && second.y, second.x && second.y);
}

// A linear function over a square of texels, given its value at the first and its change per texel.
vec4 overSquare(float first, vec2 change) {
    return first + vec4(0.0, change.x, change.y, change.x + change.y);
}

const int kTopShift = kPyramidShift + kPyramidLevels - 1;

// The finest texel size in the pyramid, as a shift, at which `pixels` (inclusive corners) fits in one square. It may be
// above the top level.
int texelShiftFor(ivec4 pixels) {
    ivec2 span = pixels.zw - pixels.xy;
    int shift = max(findMSB(max(span.x, span.y)), kPyramidShift);
    span = (pixels.zw >> shift) - (pixels.xy >> shift);
    return shift + (max(span.x, span.y) >> 1);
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

// A host's floats that count from far away round z apart from w, which no padding of positions covers.
float originError(float originDistance, float leastW) {
    return 2.0 * tcView.nearnessError.x * originDistance / leastW;
}

// A sight is what a test finds of a box or a face.
const uint kUnseen = 0u;
const uint kComing = 1u;  // In the guard band.
const uint kSeen = 2u;
const uint kEdgeOn = 3u;  // Hidden, but for faces off the grid that are seen edge-on.

// Where a turning view takes in new ground, no history would hide anything. So what lies in the guard band is judged
// by the depth at the nearest edge, as if this much nearer, and joins the history without being drawn.
const float kGuardBandBenefit = 1.25;
// What has come only so many pixels in may still be hidden there, though the rest of it will show.
const float kGuardBandOverlap = 2.0;

bool isInGuardBand(vec2 low, vec2 high) {
    vec4 beyond = vec4(-high, low - vec2(tcView.size)) + 0.5;  // From the outermost pixels' centres.
    vec4 overlap = min(tcView.guardBand, kGuardBandOverlap);
    return any(greaterThan(beyond, -overlap)) && all(lessThanEqual(beyond, tcView.guardBand));
}

ivec4 nearestPixels(vec2 low, vec2 high) {
    return ivec4(clamp(vec4(low, high), vec4(0.0), vec4(tcView.size.xyxy - 1)));
}
