#version 450
#include "pattern.glsl"

void main() {
#ifdef ALPHA_TEST
    patternTexel();
#endif
}
