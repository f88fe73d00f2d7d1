#version 120
attribute vec3 position;
attribute vec3 colour;
attribute vec2 uv;
uniform mat4 clipFromWorld;
varying vec3 faceColour;
varying vec2 faceUv;
varying float depth;

void main() {
    gl_Position = clipFromWorld * vec4(position, 1.0);
    faceColour = colour;
    faceUv = uv;
    depth = gl_Position.w;
}
