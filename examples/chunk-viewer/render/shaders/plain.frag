#version 450

in vec4 vColour;
layout(location = 0) out vec4 colour;

void main() {
    colour = vColour;
}
