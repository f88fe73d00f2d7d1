// Where a corner of the Terrain is drawn. Every program and every view must agree on it to the bit, so the wind
// depends on the time and the place in the world, and never on the camera.
#include "frame.glsl"
#include "looks.glsl"

#ifndef MESH_VERTICES
#ifdef SWAY
// No longer than 1. Each wave makes whole turns in kPatternPeriodBlocks and in kTimePeriodSeconds.
vec3 windAt(vec2 inPattern) {
    const mat3 kTurns = mat3(331.0, 97.0, 449.0, 173.0, 61.0, -587.0, -701.0, -211.0, 953.0);
    precise vec3 when = vec3(inPattern / float(kPatternPeriodBlocks), frame.seconds / float(kTimePeriodSeconds));
    precise vec3 wave = sin(6.2831853 * fract(kTurns * when));
    precise vec3 wind = vec3(wave.x * (0.7 + 0.2 * wave.y), 0.0, 0.4 * wave.z);
    return wind;
}
#endif

vec4 swayedPosition(TerracullCorner corner) {
#ifdef SWAY
    precise vec3 displacement = vec3(0.0);
    if ((corner.data & kDataSways) != 0u) {
        ivec2 section = (corner.sectionOrigin - frame.worldOffset).xz & int(kPatternPeriodBlocks - 1u);
        displacement = windAt(vec2(section) + corner.inSection.xz) * (kSwayBlocks * corner.uv.y);
    }
    return terracullPosition(corner, displacement);
#else
    return terracullPosition(corner);
#endif
}
#endif
