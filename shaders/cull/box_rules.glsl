// What follows from a box and the camera alone: whether it is in view, and how the faces in it can lie to the eye.

#include "uniforms.glsl"

// In eye space.
struct Box {
    vec3 low;
    vec3 high;
};

// What is known of the faces in a box. PassDesc and PassBlock have the meanings.
struct Surfaces {
    bool gridAligned;
    bool keepEdgeOn;
    bool displaced;
    vec3 gridOffset;
    float originDistance;
};

Surfaces surfacesOfPass() {
    return Surfaces(passHas(kGridAligned), passHas(kKeepEdgeOn), passHas(kDisplaced), pass.gridOffset, pass.originDistance);
}

// A guess need not be exact, so it allows for no rounding, and for no face that is seen edge-on.
Surfaces surfacesToGuess() {
    return Surfaces(passHas(kGridAligned), false, false, pass.gridOffset, 0.0);
}

// The box from `low` to `high` about `origin`, grown by `padding` and by the rounding of the sums here.
Box paddedBox(ivec3 origin, vec3 low, vec3 high, float padding, Surfaces surfaces) {
    vec3 corner = vec3(origin - ivec3(frustum.camera.xyz)) + surfaces.gridOffset;
    Box box = Box(corner + low - tcView.eye, corner + high - tcView.eye);
    vec3 growth = padding + 1e-6 * (abs(box.low) + abs(box.high) + 16.0);
    return Box(box.low - growth, box.high + growth);
}

// How far the vertices of the pass's sections of this level may lie outside their bounds.
float paddingAt(uint level) {
    return pass.padding + pass.paddingPerCell * float(1u << level);
}

vec3 farthestCorner(Box box) {
    return max(abs(box.low), abs(box.high));
}

// No point of the box is further from the eye than this.
float farthestDistance(Box box) {
    return dot(farthestCorner(box), vec3(1.0));
}

// By axis, from the eye to the box.
vec3 gapTo(Box box) {
    return max(max(box.low, -box.high), 0.0);
}

bool isInRange(Box box) {
    vec3 gap = gapTo(box) * tcView.rangeAxes;
    return ((tcView.flags & tcSquareRange) != 0u ? max(gap.x, max(gap.y, gap.z)) : length(gap)) <= tcView.range;
}

// `widening` moves the sides of the frustum outward, times distance.
bool isInView(Box box, float widening, Surfaces surfaces) {
    bool inside = true;
    float distance = farthestDistance(box) + 32.0;
    for (int i = 0; i < 6; ++i) {
        vec4 plane = frustum.planes[i];
        vec3 deepest = mix(box.low, box.high, greaterThan(plane.xyz, vec3(0.0))) + tcView.eye;
        float slack = i < 4 ? (2e-6 + widening) * distance : tcView.depthPlaneSlack[i & 1] * (distance + surfaces.originDistance);
        inside = inside && dot(plane.xyz, deepest) + plane.w >= -slack;
    }
    return (inside || frustum.control.z != 0) && isInRange(box);
}

// What turns a small angle into a distance of the eye from a plane in the box. Under a parallel projection that
// "distance" is a cosine already.
float leverOf(Box box) {
    return mix(1.0, length(farthestCorner(box)), tcView.perspective);
}

// How far behind the side of a block the eye can be while GL still draws it. GL decides after snapping, and corners that
// each move by b can tip a triangle by 2 sqrt(2) b over its least height, which here is sqrt(1/2).
float facingSlack(Box box) {
    return 4.0 * (tcView.blur.x * length(farthestCorner(box)) + tcView.blur.y + pass.padding) * leverOf(box);
}

// The facings that a face inside the box could have and still show its front.
uint facingsTowardEye(Box box, bool facesTurn) {
    // Under a parallel projection a host's own rounding can tip a face that is edge-on here.
    float slack = 1e-6 + (facesTurn ? facingSlack(box) : 0.0);
    vec3 ahead = tcView.towardViewer - box.low * tcView.perspective;
    vec3 behind = tcView.towardViewer - box.high * tcView.perspective;
    uvec3 bits = uvec3(greaterThan(ahead, vec3(-slack))) * uvec3(1u, 2u, 4u) +
                 uvec3(lessThan(behind, vec3(slack))) * uvec3(8u, 16u, 32u);
    return passHas(kDoubleSided) ? kFacingMask : bits.x | bits.y | bits.z | 1u << tcUnassigned;
}

// How much nearer the eye the host's rounding can bring a plane in the box, by tipping its faces.
float tipOf(Box box, Surfaces surfaces) {
    return kRounding * surfaces.originDistance * leverOf(box);
}

// The steepest that nearness can change per pixel on a surface in the box. A rasteriser extrapolates along that slope
// to samples that snapping gave a sliver, so a surface can come out nearer than any of its corners.
//
// A face on a plane of the grid is steepest on the plane nearest the eye. For any other face nothing bounds the
// slope but how nearly edge-on it may be and still count, which is tcView.grazingCosine.
float steepestSlope(Box box, uint facings, Surfaces surfaces) {
    vec3 gap = gapTo(box);
    vec3 eye = tcView.eye - surfaces.gridOffset;
    vec3 toPlane = abs(eye - round(eye));
    // Unless GL decides, a plane through the eye itself is never drawn, so the next one counts.
    toPlane = max(gap, mix(toPlane, vec3(float(!surfaces.keepEdgeOn)), equal(toPlane, vec3(0.0))));
    toPlane = mix(abs(tcView.towardViewer), toPlane, tcView.perspective);
    if (surfaces.keepEdgeOn) {
        // Only the facings that are there, or a view along an axis would hide nothing.
        bvec3 present = notEqual(uvec3(facings) & uvec3(9u, 18u, 36u), uvec3(0u));
        toPlane = mix(vec3(0.0), max(toPlane - tipOf(box, surfaces), 1e-20), present);
    }
    vec3 slopes = mix(tcView.planeSlope / toPlane, vec3(0.0), equal(toPlane, vec3(0.0)));
    float slope = surfaces.gridAligned ? max(slopes.x, max(slopes.y, slopes.z)) : 0.0;
    float grazing = tcView.grazingCosine * mix(1.0, length(gap), tcView.perspective);
    bool onGrid = surfaces.gridAligned && (facings >> tcUnassigned) == 0u && !(surfaces.keepEdgeOn && surfaces.displaced);
    return tcView.baseSlope + (onGrid ? slope : max(slope, length(tcView.planeSlope) / max(grazing, 1e-20)));
}

// Whether a face in the box could be seen flatter than tcView.grazingCosine, if it is parallel to an axis plane or at 45
// degrees between two. Most faces off the grid are: slabs, fences, plants and ramps.
bool mayBeEdgeOn(Box box, Surfaces surfaces) {
    vec3 centre = abs(tcView.towardViewer - 0.5 * (box.low + box.high) * tcView.perspective);
    vec3 radii = 0.5 * (box.high - box.low) * tcView.perspective + tcView.grazingCosine * leverOf(box) + tipOf(box, surfaces);
    return any(lessThanEqual(centre, radii)) || any(lessThanEqual(abs(centre - centre.yzx), radii + radii.yzx));
}
