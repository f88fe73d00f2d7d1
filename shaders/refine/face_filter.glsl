// A first look at a face, for a fraction of the cost of face_tests.glsl: the box around it, against one square of the
// pyramid.

#include "cull/depth.glsl"

struct FilteredBox {
    vec3 centre;  // In eye space.
    vec3 radii;
    float distance;    // No point of it is further from the eye.
    float planeSlope;  // Nearness per pixel on the face, if it is on the grid.
    bool offGrid;      // The face may be seen as flat as tcView.grazingCosine.
    float originDistance;
};

// A sight, of which kSeen says only that it may be. `reach` is how far from a pixel's centre the face is to count.
uint filterBox(FilteredBox box, float reach) {
    // A point of the box is at the centre's image plus (offset - image * offset.w) / w, all in clip space.
    mat4 matrix = tcView.windowFromEye;
    vec4 clip = matrix * vec4(box.centre, 1.0);
    vec3 image = clip.xyz * (1.0 / clip.w);
    float leastW = clip.w - dot(abs(vec3(matrix[0].w, matrix[1].w, matrix[2].w)), box.radii);
    vec3 spread = vec3(0.0);
    for (int i = 0; i < 3; ++i) spread += abs(matrix[i].xyz - image * matrix[i].w) * box.radii[i];
    float overW = 1.0 / leastW;
    vec3 low = image - spread * overW;
    vec3 high = image + spread * overW;

    vec2 error = 2.0 * roundingError(box.distance, 1.0, high.z) * overW;
    float slope = tcView.baseSlope + box.planeSlope + (box.offGrid ? tcView.shapeSlope * overW : 0.0);
    float nearest = max(high.z, 0.0) + error.y + originError(box.originDistance, leastW) + tcView.nearnessMargin +
                    (tcView.slopePixels + error.x) * slope;
    ivec4 pixels = pixelsWithin(low.xy, high.xy, reach + error.x);
    bool coming = isEmpty(pixels) && isInGuardBand(low.xy, high.xy);
    pixels = coming ? nearestPixels(low.xy, high.xy) : pixels;
    nearest *= coming ? kGuardBandBenefit : 1.0;

    int shift = texelShiftFor(pixels);
    int level = clamp(shift - kPyramidShift, 0, kPyramidLevels - 1);  // Out of range, it is read and ignored.
    ivec4 texels = pixels >> (level + kPyramidShift);
    vec4 square = mix(vec4(3e38), pyramidSquare(texels.xy, level), insideOf(texels.xy, texels));
    bool hidden = nearest < min(min(square.x, square.y), min(square.z, square.w)) && shift <= kTopShift &&
                  (tcView.flags & tcHasDepth) != 0u;
    uint sight = isEmpty(pixels) || hidden ? kUnseen : coming ? kComing : kSeen;
    return leastW <= 1e3 * tcView.wError * box.distance ? kSeen : sight;
}
