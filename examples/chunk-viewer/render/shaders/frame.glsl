// The frame's constants. Every position is in blocks from the eye, along the world's axes.
#include "constants.glsl"

// Mirrored by FrameBlock.
layout(std140, binding = kFrameBinding) uniform Frame {
    mat4 clipFromEye;
    mat4 shadowFromEye[kCascades];
    vec4 shadowTexelBlocks;
    vec3 halfRight;  // To the edge of the view, one block ahead.
    float nearBlocks;
    vec3 halfUp;
    float farBlocks;
    vec3 forward;
    float fogBlocks;
    vec3 toSun;
    float seconds;
    vec3 eyeInPattern;
    uint lightCount;
    vec2 sizePixels;
    uint tilesAcross;
    uint wordsPerTile;
    float slicesPerBlock;
    bool parallel;
    bool reversed;
    bool underwater;
    ivec3 worldOffset;
    bool savedLight;
} frame;

// 0 at the far plane and 1 at the near one.
float nearnessOf(float windowDepth) {
    return frame.reversed ? windowDepth : 1.0 - windowDepth;
}

float axisDistance(float nearness) {
    return frame.parallel ? mix(frame.farBlocks, frame.nearBlocks, nearness)
                          : 1.0 / mix(1.0 / frame.farBlocks, 1.0 / frame.nearBlocks, nearness);
}

vec3 positionAt(vec2 pixel, float distanceOnAxis) {
    vec2 ndc = pixel / frame.sizePixels * 2.0 - 1.0;
    vec3 across = ndc.x * frame.halfRight + ndc.y * frame.halfUp;
    return frame.forward * distanceOnAxis + across * (frame.parallel ? 1.0 : distanceOnAxis);
}

vec3 lineOfSight(vec3 position) {
    return frame.parallel ? frame.forward : normalize(position);
}
