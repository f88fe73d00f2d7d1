#version 450
#include "sky.glsl"

layout(location = 0) out vec4 colour;

void main() {
    vec3 direction = lineOfSight(positionAt(gl_FragCoord.xy, 1.0));
    float sunward = dot(direction, frame.toSun);
    float sun = 12.0 * smoothstep(0.9994, 0.9996, sunward) + 0.8 * exp((sunward - 1.0) * 300.0);
    colour = vec4(frame.underwater ? kDeepWater : cloudySky(direction) + kSunlight * sun, 1.0);
}
