#version 330
layout(location = 0) in vec4 positionAndLight;
uniform mat4 clipFromWorld;
out vec3 colour;

const vec3 kValley = vec3(0.25, 0.55, 0.25);
const vec3 kPeak = vec3(0.85, 0.8, 0.65);
const float kColumnHeight = 64.0;

void main() {
    gl_Position = clipFromWorld * vec4(positionAndLight.xyz, 1.0);
    colour = mix(kValley, kPeak, positionAndLight.y / kColumnHeight) * positionAndLight.w;
}
