// Where a quad lies and whether it is drawn. The vertex shader and the face stage share this, so they cannot disagree.
// The includer declares tcView and tcTables.

#include "common/quad_layout.glsl"
#include "terrain_layout.glsl"

// As in TerrainDesc.
#ifndef TC_FREE_CORNERS
#define TC_FREE_CORNERS 0
#endif
#ifndef TC_MOVING_BITS
#define TC_MOVING_BITS 0u
#endif

// from + s * alongU + t * alongV in blocks from its section's origin, for (s, t) from 0 to size. The far corner is moved
// by `skew`. Its halves are the triangles on either side of the diagonal to that corner, the one along U first.
struct TcQuad {
    vec3 from;
    vec3 alongU;
    vec3 alongV;
    vec2 size;
    vec3 skew;
    vec3 normal;
    uint facing;
    uint group;     // The facing whose range it is stored in.
    bool onGrid;
    bool expands;
    bool twoSided;
    float padding;  // How far the host may move a corner.
    float toEye;    // Signed distance of the eye from its plane; under a parallel projection, a cosine.
    float leastToEye;
    float grazingToEye;  // With the eye this near its plane, it is seen at tcView.grazingCosine.
    vec3 halfNormals[2];  // Zero for a half of no area.
    vec2 halvesToEye;
    vec2 halvesDrawnAbove;
    bvec2 halvesDrawn;
    bool drawn;
};

// Whole numbers are summed before the eye is taken off, so that quads which share a corner agree on it to the bit.
vec3 tcEyeSpace(vec3 sectionFromAnchor, vec3 inSection) {
    precise vec3 position = (sectionFromAnchor + inSection) - tcView.eye;
    return position;
}

uint tcShapeOf(uint geometry) {
    return (geometry >> tcQuadShapeShift) & 0xFFFFu;
}

vec3 tcUnpackShapeCorner(uint word) {
    return vec3(uvec3(word) >> uvec3(0u, 10u, 20u) & 1023u) / float(tcShapeSteps) - 1.0;
}

// The ordinary face that a lowered one is made from, and how many cells each corner is lowered.
uint tcUnpackLowered(uint geometry, out vec4 lowering) {
    uvec4 fields = uvec4(tcShapeOf(geometry)) >> uvec4(0u, 4u, 8u, 12u) & 15u;
    bool level = fields.w == tcLoweredEscape;
    bool side = !level && fields.z == tcLoweredEscape;
    uint sideFacing = fields.x & 7u;  // Without tcLoweredWallMark.
    uvec4 ofSide = sideFacing % 3u == 0u ? uvec4(0u, fields.yw, 0u) : uvec4(0u, 0u, fields.wy);
    lowering = vec4(level ? fields.zzzz : side ? ofSide : fields) / 16.0;
    return (geometry & (1u << (level ? tcQuadOcclusionShift : tcQuadWidthShift)) - 1u) | (side ? sideFacing : 1u) << tcQuadFacingShift;
}

// In cells, and with only what does not depend on the eye.
TcQuad tcPlaceQuad(uint geometry) {
    TcQuad quad;
    quad.facing = (geometry >> tcQuadFacingShift) & 7u;
    quad.onGrid = quad.facing < tcUnassigned;
    quad.twoSided = (geometry >> tcQuadDoubleSidedShift) != 0u;
    quad.group = quad.twoSided || !quad.onGrid ? tcUnassigned : quad.facing;
    vec4 lowering = vec4(0.0);
#if TC_FREE_CORNERS
    if (quad.facing == tcLowered) geometry = tcUnpackLowered(geometry, lowering);
    quad.facing = (geometry >> tcQuadFacingShift) & 7u;
#endif
    bool isShape = quad.facing == tcUnassigned;
    quad.expands = !isShape && lowering == lowering.xxxx;

    bool negative = quad.facing >= 3u;
    vec3 axis = vec3(equal(uvec3(negative ? quad.facing - 3u : quad.facing), uvec3(0u, 1u, 2u)));
    quad.from = vec3(uvec3(geometry) >> uvec3(0u, tcQuadCellBits, 2u * tcQuadCellBits) & 15u);
    quad.from += negative ? vec3(0.0) : axis;
    quad.normal = negative ? -axis : axis;
    quad.alongU = axis.zxy;
    quad.alongV = axis.yzx;
    quad.size = vec2((uvec2(geometry) >> uvec2(tcQuadWidthShift, tcQuadHeightShift) & 15u) + 1u);
    quad.skew = vec3(0.0);
#if TC_FREE_CORNERS
    quad.from.y -= lowering.x;
    quad.alongU.y -= lowering.y - lowering.x;
    quad.alongV.y -= lowering.w - lowering.x;
    quad.skew.y = lowering.y + lowering.w - lowering.x - lowering.z;
#endif
    if (isShape) {
        uvec4 shape = tcTables[tcFirstShape + tcElementsPerShape * tcShapeOf(geometry)];
        vec3 first = tcUnpackShapeCorner(shape.x);
        quad.from += first;
        quad.alongU = tcUnpackShapeCorner(shape.y) - first;
        quad.alongV = tcUnpackShapeCorner(shape.z) - first;
        quad.size = vec2(1.0);
#if TC_FREE_CORNERS
        quad.skew = tcUnpackShapeCorner(shape.w) - first - quad.alongU - quad.alongV;
#else
        quad.normal = normalize(cross(quad.alongU, quad.alongV));
#endif
    }
    quad.halfNormals = vec3[](quad.normal, quad.normal);
#if TC_FREE_CORNERS
    if (!quad.onGrid) {
        float front = negative && !isShape ? -1.0 : 1.0;
        vec3 areas[2] = vec3[](cross(quad.alongU, quad.alongV + quad.skew), cross(quad.alongU + quad.skew, quad.alongV));
        for (int i = 0; i < 2; ++i) quad.halfNormals[i] = areas[i] == vec3(0.0) ? areas[i] : front * normalize(areas[i]);
        quad.normal = front * normalize(areas[0] + areas[1]);
    }
#endif
    return quad;
}

// How far behind a half the eye may be, and yet see its front once the host has moved it. `u` and `v` are two edges.
float tcReachBehind(vec3 u, vec3 v, vec3 normal, float padding, float distance) {
    // Corners that each move by p tip a triangle by up to 2 sqrt(2) p over its least height.
    float leastHeight = length(cross(u, v)) / max(max(length(u), length(v)), length(u + v));
    return padding * (dot(abs(normal), vec3(tcView.perspective)) + 2.82 * distance / leastHeight);
}

// `layerPadding` is TerrainDesc's, and `viewPadding` ViewSettings's.
TcQuad tcUnpackQuad(uvec2 words, vec3 sectionFromAnchor, float cellSize, float layerPadding, float viewPadding) {
    TcQuad quad = tcPlaceQuad(words.x);
    quad.from *= cellSize;
    quad.size *= cellSize;
    quad.skew *= cellSize;
    bool marked = (words.y & TC_MOVING_BITS) != 0u;
    quad.padding = viewPadding + (marked || TC_MOVING_BITS == 0u ? layerPadding : 0.0);

    // GL's own face culling decides after snapping, and can disagree with any test made before it.
    precise vec3 toViewer = tcView.towardViewer - tcEyeSpace(sectionFromAnchor, quad.from) * tcView.perspective;
    precise float toEye = dot(quad.normal, toViewer);
    // Nothing bounds how far depth is extrapolated on a free plane seen edge-on, so those are left out a little sooner.
    precise float grazing = tcView.grazingCosine * length(toViewer);
    float least = quad.onGrid ? 0.0 : grazing;
    quad.grazingToEye = grazing;
    quad.toEye = toEye;
    quad.leastToEye = least;

    bool bothSides = quad.twoSided || (tcView.flags & tcKeepBackFaces) != 0u;
    for (int i = 0; i < 2; ++i) {
        precise float ahead = dot(quad.halfNormals[i], toViewer);
        precise float behind = tcReachBehind(quad.alongU * quad.size.x + quad.skew * float(i),
                                             quad.alongV * quad.size.y + quad.skew * float(1 - i), quad.halfNormals[i],
                                             quad.padding, length(toViewer));
        bool moves = quad.padding > 0.0 && (TC_FREE_CORNERS == 0 || quad.halfNormals[i] != vec3(0.0));
        quad.halvesToEye[i] = bothSides ? abs(ahead) : ahead;
        // Nothing tells whether a quad without a mark has moved at all, and most have not. Their backs must stay hidden.
        quad.halvesDrawnAbove[i] = moves && bothSides ? -1.0 : moves && marked ? -behind : least;
    }
    quad.halvesDrawn = greaterThan(quad.halvesToEye, quad.halvesDrawnAbove);
    quad.drawn = TC_FREE_CORNERS != 0 ? any(quad.halvesDrawn) : quad.halvesDrawn.x;
    return quad;
}

// The change of nearness per pixel on a plane with this normal, `toEye` from the eye.
vec2 tcGradient(vec3 normal, float toEye) {
    return (vec2(dot(normal, tcView.eyeFromPixelX.xyz), dot(normal, tcView.eyeFromPixelY.xyz)) +
            toEye * vec2(tcView.eyeFromPixelX.w, tcView.eyeFromPixelY.w)) / -toEye;
}

// That, summed over both directions, on the steeper half. A half counts as at least `leastToEye` from the eye.
float tcSlope(TcQuad quad, float leastToEye) {
    vec2 slopes = vec2(0.0);
    for (int i = 0; i <= TC_FREE_CORNERS; ++i) {
        vec3 normal = quad.halfNormals[i];
        slopes[i] = (abs(dot(normal, tcView.eyeFromPixelX.xyz)) + abs(dot(normal, tcView.eyeFromPixelY.xyz))) /
                    max(abs(quad.halvesToEye[i]), max(leastToEye, 1e-20));
    }
    return max(slopes.x, slopes.y) + tcView.baseSlope;
}

// Merged quads meet in T-junctions, which snapping opens into cracks. This is how far to push an edge outward, within
// its plane, to move it two sub-pixel steps on screen. `point` is on the edge and `along` its direction, both as window
// (x, y, w); `w` is that of the corner being moved.
float tcExpansion(vec3 point, vec3 along, float w, float toEye, float cellSize) {
    precise vec2 line = abs(along.xy * point.z - point.xy * along.z);
    precise float blocks = min(tcView.expansion * max(w, 0.0) * (line.x + line.y) / max(abs(toEye), 1e-20), tcMaxExpansion * cellSize);
    return blocks;
}
