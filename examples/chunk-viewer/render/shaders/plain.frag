#version 450
#include "alpha_test.glsl"

in vec4 vColour;
#ifdef ALPHA_TEST
in vec2 vPatternUv;
flat in uint vLook;
#endif
layout(location = 0) out vec4 colour;

void main() {
#ifdef ALPHA_TEST
    testedTexel(vPatternUv, vLook);
#endif
    colour = vColour;
}
