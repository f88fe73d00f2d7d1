// Conservative tests of boxes. Each says "no" only if nothing in the box can change a pixel.

// In eye space.
struct Box {
    vec3 low;
    vec3 high;
};

Box paddedBox(ivec3 origin, vec3 low, vec3 high, uint level) {
    vec3 corner = vec3(origin - ivec3(frustum.camera.xyz));
    Box box = Box(corner + low - tcView.eye, corner + high - tcView.eye);
    vec3 padding = pass.padding + pass.paddingPerCell * float(1u << level) + 1e-6 * (abs(box.low) + abs(box.high) + 16.0);
    return Box(box.low - padding, box.high + padding);
}

// No point of the box is further from the eye than this.
float farthestDistance(Box box) {
    return dot(max(abs(box.low), abs(box.high)), vec3(1.0));
}

// By axis, from the eye to the box.
vec3 gapTo(Box box) {
    return max(max(box.low, -box.high), 0.0);
}

bool isInView(Box box) {
    bool inside = true;
    float distance = farthestDistance(box) + 32.0;
    for (int i = 0; i < 6; ++i) {
        vec4 plane = frustum.planes[i];
        vec3 deepest = mix(box.low, box.high, greaterThan(plane.xyz, vec3(0.0))) + tcView.eye;
        float slack = i < 4 ? 2e-6 : tcView.depthPlaneSlack[i & 1];
        inside = inside && dot(plane.xyz, deepest) + plane.w >= -slack * distance;
    }
    return (inside || frustum.control.z != 0) && length(gapTo(box)) <= tcView.range;
}

uint facingsTowardEye(Box box) {
    // Under a parallel projection a host's own rounding can tip a face that is edge-on here.
    float slack = 1e-6;
    vec3 ahead = tcView.towardViewer - box.low * tcView.perspective;
    vec3 behind = tcView.towardViewer - box.high * tcView.perspective;
    uvec3 bits = uvec3(greaterThan(ahead, vec3(-slack))) * uvec3(1u, 2u, 4u) +
                 uvec3(lessThan(behind, vec3(slack))) * uvec3(8u, 16u, 32u);
    return passHas(kDoubleSided) ? kFacingMask : bits.x | bits.y | bits.z | 1u << kUnassigned;
}

// The steepest that nearness can change per pixel on a surface in the box. A rasteriser extrapolates along that slope
// to samples that snapping gave a sliver, so a surface can come out nearer than any of its corners.
float steepestSlope(Box box, bool onGrid) {
    vec3 gap = gapTo(box);
    vec3 toPlane = abs(tcView.eye - round(tcView.eye));
    // A plane through the eye itself is never drawn, so the next one counts.
    toPlane = max(gap, mix(toPlane, vec3(1.0), equal(toPlane, vec3(0.0))));
    toPlane = mix(abs(tcView.towardViewer), toPlane, tcView.perspective);
    vec3 slopes = mix(tcView.planeSlope / toPlane, vec3(0.0), equal(toPlane, vec3(0.0)));
    float slope = passHas(kGridAligned) ? max(slopes.x, max(slopes.y, slopes.z)) : 0.0;
    float grazing = tcView.grazingCosine * mix(1.0, length(gap), tcView.perspective);
    return tcView.baseSlope + (onGrid ? slope : max(slope, length(tcView.planeSlope) / max(grazing, 1e-20)));
}

// False if the box covers no sample, or is behind the pyramid. `facings` are those that it may hold.
bool isUnoccluded(Box box, uint facings) {
    vec3 size = box.high - box.low;
    vec4 first = tcView.windowFromEye * vec4(box.low, 1.0);
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    float leastW = 3e38;
    for (int i = 0; i < 8; ++i) {
        vec4 corner = first;
        if ((i & 1) != 0) corner += tcView.windowFromEye[0] * size.x;
        if ((i & 2) != 0) corner += tcView.windowFromEye[1] * size.y;
        if ((i & 4) != 0) corner += tcView.windowFromEye[2] * size.z;
        vec3 window = corner.xyz * (1.0 / corner.w);
        low = min(low, window);
        high = max(high, window);
        leastW = min(leastW, corner.w);
    }
    float distance = farthestDistance(box);
    bool reachesEye = leastW <= 1e3 * tcView.wError * distance;
    bool leavesView = any(lessThan(low.xy, vec2(0.0))) || any(greaterThan(high.xy, vec2(tcView.size)));
    if (reachesEye || (leavesView && frustum.control.z != 0)) return true;

    vec2 error = roundingError(distance, leastW, high.z);
    ivec4 pixels = pixelsWithin(low.xy, high.xy, tcView.sampleReach + error.x);
    if (isEmpty(pixels)) return false;
    if ((tcView.flags & kHasDepth) == 0u) return true;

    bool onGrid = passHas(kGridAligned) && (facings >> kUnassigned) == 0u;
    float nearest = max(high.z, 0.0) + error.y + tcView.nearnessMargin +
                    (tcView.slopePixels + error.x) * steepestSlope(box, onGrid);
    int shift = texelShiftFor(pixels, 2);
    ivec4 texels = pixels >> shift;
    for (ivec2 at = texels.xy; at.y <= texels.w; at = nextSquare(at, texels)) {
        vec4 farthest = mix(vec4(3e38), pyramidSquare(at, shift - kPyramidShift), insideOf(at, texels));
        if (!(nearest < min(min(farthest.x, farthest.y), min(farthest.z, farthest.w)))) return true;
    }
    return false;
}
