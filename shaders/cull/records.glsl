#include "uniforms.glsl"

layout(std430, binding = 1) restrict readonly buffer Records { Record records[]; };

// From the section's origin.
void boundsOf(uint slot, out ivec3 low, out ivec3 high) {
    ivec3 pairs = ivec3(records[slot].bounds[0], records[slot].bounds[1], records[slot].bounds[2]);
    ivec3 first = pairs << 16 >> 16;
    ivec3 second = pairs >> 16;
    low = ivec3(first.x, second.x, first.y);
    high = ivec3(second.y, first.z, second.z);
}
