// Where a quad lies and whether it is drawn. The vertex shader and the face stage share this, so they cannot disagree.
// The includer declares tcView and tcShapes.

#include "common/quad_layout.glsl"

// A parallelogram: from + s * alongU + t * alongV in blocks from its section's origin, for (s, t) from 0 to size.
struct TcQuad {
    vec3 from;
    vec3 alongU;
    vec3 alongV;
    vec2 size;
    vec3 normal;
    uint facing;
    uint group;     // The facing whose range it is stored in.
    float toEye;    // Signed distance of the eye from its plane; under a parallel projection, a cosine.
    float leastToEye;
    bool drawn;
};

vec3 tcUnpackShapeVector(uint word) {
    return vec3(ivec3(uvec3(word) << uvec3(22u, 12u, 2u)) >> 22) / 256.0;
}

// Whole numbers are summed before the eye is taken off, so that quads which share a corner agree on it to the bit.
vec3 tcEyeSpace(vec3 sectionFromAnchor, vec3 inSection) {
    precise vec3 position = (sectionFromAnchor + inSection) - tcView.eye;
    return position;
}

TcQuad tcUnpackQuad(uint geometry, vec3 sectionFromAnchor, float cellSize) {
    TcQuad quad;
    quad.facing = (geometry >> tcQuadFacingShift) & 7u;
    bool doubleSided = (geometry >> tcQuadDoubleSidedShift) != 0u;
    bool isShape = quad.facing == tcUnassigned;
    quad.group = doubleSided ? tcUnassigned : quad.facing;

    bool negative = quad.facing >= 3u;
    vec3 axis = vec3(equal(uvec3(negative ? quad.facing - 3u : quad.facing), uvec3(0u, 1u, 2u)));
    quad.from = vec3(uvec3(geometry) >> uvec3(0u, tcQuadCellBits, 2u * tcQuadCellBits) & 15u);
    quad.from += negative ? vec3(0.0) : axis;
    quad.normal = negative ? -axis : axis;
    quad.alongU = axis.zxy;
    quad.alongV = axis.yzx;
    quad.size = vec2((uvec2(geometry) >> uvec2(tcQuadWidthShift, tcQuadHeightShift) & 15u) + 1u);
    if (isShape) {
        uvec3 shape = tcShapes[(geometry >> tcQuadShapeShift) & 0xFFFFu].xyz;
        quad.from += tcUnpackShapeVector(shape.x);
        quad.alongU = tcUnpackShapeVector(shape.y);
        quad.alongV = tcUnpackShapeVector(shape.z);
        quad.size = vec2(1.0);
        quad.normal = normalize(cross(quad.alongU, quad.alongV));
    }
    quad.from *= cellSize;
    quad.size *= cellSize;

    // GL's own face culling decides after snapping, and can disagree with any test made before it.
    precise vec3 toViewer = tcView.towardViewer - tcEyeSpace(sectionFromAnchor, quad.from) * tcView.perspective;
    precise float toEye = dot(quad.normal, toViewer);
    // Nothing bounds how far depth is extrapolated on a free plane seen edge-on, so those are left out a little sooner.
    precise float least = isShape ? tcView.grazingCosine * length(toViewer) : 0.0;
    quad.toEye = toEye;
    quad.leastToEye = least;
    quad.drawn = (doubleSided || (tcView.flags & tcKeepBackFaces) != 0u ? abs(toEye) : toEye) > least;
    return quad;
}

// Merged quads meet in T-junctions, which snapping opens into cracks. This is how far to push an edge outward, within
// its plane, to move it two sub-pixel steps on screen. `point` is on the edge and `along` its direction, both as window
// (x, y, w); `w` is that of the corner being moved.
float tcExpansion(vec3 point, vec3 along, float w, float toEye, float cellSize) {
    precise vec2 line = abs(along.xy * point.z - point.xy * along.z);
    precise float blocks = min(tcView.expansion * max(w, 0.0) * (line.x + line.y) / abs(toEye), tcMaxExpansion * cellSize);
    return blocks;
}
