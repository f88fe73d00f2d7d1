#version 330
in vec4 colour;
in vec3 inWorld;
uniform bool cutout;
out vec4 pixel;

void main() {
    // Blades of grass, which narrow toward their tips.
    if (cutout && abs(fract(3.0 * inWorld.x) - 0.5) < 0.5 * fract(inWorld.y)) discard;
    pixel = colour;
}
