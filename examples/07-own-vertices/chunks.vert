#version 330
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertexColour;
uniform mat4 clipFromWorld;
out vec4 colour;
out vec3 inWorld;

void main() {
    gl_Position = clipFromWorld * vec4(position, 1.0);
    colour = vertexColour;
    inWorld = position;
}
