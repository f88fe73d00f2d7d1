// What both the culling shaders and a host's vertex shader read. This file is both GLSL and C++.

// Of a record's or a span's `info`. cull_layout.glsl has its other bits.
const uint tcLevelShift = 8u;  // 3 bits

// A command's base instance is its section's slot, which fits these bits.
const uint tcSlotMask = 0x3FFFFFu;

// TcView.flags
const uint tcReversed = 1u;
const uint tcKeepBackFaces = 2u;
const uint tcHasDepth = 4u;
const uint tcSquareRange = 8u;

// std140. "Eye space" has the world's axes and the eye at zero. "Nearness" is window depth, flipped if need be so
// that 1 is near and 0 far.
struct TcView {
    mat4 clipFromEye;
    mat4 windowFromEye;  // To pixels from the viewport's corner, and nearness, all times w.
    vec4 eyeFromPixelX;  // Columns of its inverse, scaled so that a plane's depth gradient follows from them.
    vec4 eyeFromPixelY;
    vec4 expansionBound;  // At distance d, tcExpansion() times the eye's distance from the plane is below (xd + y)(zd + w).
    vec4 guardBand;  // How many pixels beyond the left, bottom, right and top edges a turn is about to bring in.
    ivec3 anchor;
    uint flags;
    vec3 eye;  // From the anchor.
    float perspective;  // 1 or 0
    vec3 towardViewer;  // Zero under perspective.
    float grazingCosine;  // Shapes seen flatter than this are not drawn.
    ivec3 originBlock;  // Camera::origin is this plus the next.
    float expansion;  // See tcExpansion().
    vec3 originFraction;
    float range;
    ivec3 eyeBlock;  // Under a parallel projection, far off toward the viewer.
    uint lodReachSquared;
    vec3 planeSlope;  // By axis: nearness per pixel, on a plane one block from the eye.
    float baseSlope;
    ivec2 size;
    ivec2 depthOffset;  // The viewport's corner in the depth texture.
    vec2 pixelError;  // Float rounding: (x * distance + y) / w.
    vec2 nearnessError;
    float wError;  // Times distance.
    float sampleReach;  // How far from a pixel's centre coverage can be decided.
    float slopePixels;  // How many pixels of depth slope snapping and bias can add.
    float nearnessMargin;
    vec2 depthPlaneSlack;  // Rounding at the near and far planes, times distance.
    uint lodLowestRefined;
    uint maxWorkGroups;
    uint stampSeenBefore;  // What the last late phase stamped on the sections that it found.
    uint stampDrawnEarly;  // What this frame's early phase stamps on those that it keeps.
    uint stampSeen;  // What this frame's late phase stamps.
    uint seenCapacity;
    ivec2 pyramidBase;  // The room that level 0 has in its image.
    float guardSlack;  // How far outside the frustum the guard band can reach, times distance.
    float shapeSlope;  // Nearness per pixel on a shape that is only just drawn, times w.
    vec3 rangeAxes;  // 1 for each axis along which the range counts, and else 0.
    uint latePhases;  // How many came before this one.
    vec2 blur;  // At distance d, snapping and rounding move a point by at most xd + y blocks across its ray.
    float snapPixels;  // The rasteriser's sub-pixel step.
    float frontSign;  // Of the area, in pixels, of a triangle that winds anticlockwise as the eye sees it.
    vec3 lift;  // An overlay's clip z changes by (x * its slope + y) * w + z.
    float padding;  // ViewSettings's.
    ivec3 lodEye;  // The eye's block in the view whose choice of levels this one follows.
    // If not 0, a section that has its children still reports when it is seen, if its slot divided by the low half of
    // this leaves the high half.
    uint levelSample;
    // The rest is for a round of a guess.
    vec2 guessBand;  // It takes the sections whose remoteness is from the one up to the other.
    uint guessMarks;  // 1 in the last round, which draws nothing, and adds what it sees to the history.
    uint guessLanes;  // Threads that share a job, up to a work group.
};

// The furthest that a corner moves to close cracks, in cells.
const float tcMaxExpansion = 0.25f;
