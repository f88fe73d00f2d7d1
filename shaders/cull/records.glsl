#include "uniforms.glsl"

layout(std430, binding = 1) restrict readonly buffer Records { Record records[]; };
