// What both the culling shaders and a host's vertex shader read. This file is both GLSL and C++.

// std430.
struct TcRecord {
    ivec3 origin;
    uint info;
    uint posts[8];
    uint base;
    uint bounds[3];  // int16 pairs: min x, y, z, then max x, y, z
};

// TcRecord.info: the non-empty facings, and above them:
const uint kFacingMask = 0x7Fu;
const uint kLevelShift = 8u;  // 3 bits
const uint kHasParent = 0x800u;
const uint kHasAllChildren = 0x1000u;
const uint kWaiting = 0x2000u;  // An ancestor lacks children, and is drawn instead.
const uint kReordered = 0x4000u;  // Its quads are drawn from a sorted copy.
const uint kBufferShift = 16u;

// A command's base instance is its section's slot. Terrain's commands add:
const uint kSlotMask = 0x3FFFFFu;
const uint kHiddenFacingsShift = 22u;  // 7 bits
const uint kDrawnEarly = 0x20000000u;
const uint kFromQuadList = 0x40000000u;

// TcView.flags
const uint kReversed = 1u;
const uint kKeepBackFaces = 2u;
const uint kHasDepth = 4u;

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
    uint stampSeenBefore;
    uint stampDrawnEarly;
    uint stampSeen;
    uint seenCapacity;
    ivec2 pyramidBase;  // The room that level 0 has in its image.
    float guardSlack;  // How far outside the frustum the guard band can reach, times distance.
    float shapeSlope;  // Nearness per pixel on a shape that is only just drawn, times w.
    uvec3 unused;
    uint latePhases;  // How many came before this one.
};

// The furthest that a corner moves to close cracks, in cells.
const float kMaxExpansion = 0.25f;
