// The uniform blocks that every culling stage shares, as tcView, frustum and pass.

// 1 in the late phase's variant of a shader and 0 in the early one's, so it also indexes what is kept by phase.
#ifndef LATE
#define LATE 1
#endif
#define TC_INLINE

#include "common/facings.glsl"
#include "packing/view_layout.glsl"
#include "packing/cull_layout.glsl"

layout(std140, binding = kViewBinding) uniform ViewUniforms { TcView viewBlock; };
layout(std140, binding = kFrustumBinding) uniform FrustumUniforms { Frustum frustumBlock; };
layout(std140, binding = kPassBinding) uniform PassUniforms { PassBlock passBlock; };

#if HOIST_UNIFORMS
// Read once, before any branch or loop, where Mesa's software driver would fetch every field for every thread at every
// use. It must be field by field: the compiler replaces a copy of a whole struct or matrix by its source. On a
// graphics card the copies would only fill the registers.
mat4 byColumn(mat4 m) {
    return mat4(m[0], m[1], m[2], m[3]);
}

TcView byField(TcView v) {
    return TcView(byColumn(v.clipFromEye), byColumn(v.windowFromEye), v.eyeFromPixelX, v.eyeFromPixelY,
                  v.expansionBound, v.guardBand, v.anchor, v.flags, v.eye, v.perspective, v.towardViewer,
                  v.grazingCosine, v.originBlock, v.expansion, v.originFraction, v.range, v.eyeBlock, v.lodReachSquared,
                  v.planeSlope, v.baseSlope, v.size, v.depthOffset, v.pixelError, v.nearnessError, v.wError,
                  v.sampleReach, v.slopePixels, v.nearnessMargin, v.depthPlaneSlack, v.lodLowestRefined,
                  v.maxWorkGroups, v.stampSeenBefore, v.stampDrawnEarly, v.stampSeen, v.seenCapacity, v.pyramidBase,
                  v.guardSlack, v.shapeSlope, v.rangeAxes, v.latePhases, v.blur, v.snapPixels, v.frontSign,
                  v.lift, v.padding, v.lodEye, v.levelSample, v.guessBand, v.guessMarks, v.guessLanes);
}

Frustum byField(Frustum f) {
    return Frustum(vec4[](f.planes[0], f.planes[1], f.planes[2], f.planes[3], f.planes[4], f.planes[5]), f.control,
                   f.camera, f.batch, f.pyramid);
}

PassBlock byField(PassBlock p) {
    return PassBlock(p.sectionSize, p.index, p.eyeCell, p.firstBatch, p.padding, p.paddingPerCell, p.writes,
                     p.commandsPerSection, p.gridOffset, p.originDistance);
}

TcView tcView = byField(viewBlock);
Frustum frustum = byField(frustumBlock);
PassBlock pass = byField(passBlock);
#else
#define tcView viewBlock
#define frustum frustumBlock
#define pass passBlock
#endif

bool passHas(uint flag) {
    return (uint(frustum.control.w) & flag) != 0u;
}

uint levelOf(uint info) {
    return (info >> tcLevelShift) & 7u;
}
