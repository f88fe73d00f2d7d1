// The pattern of a fragment of terrain.vert's.
#include "alpha_test.glsl"
#define VARYING in
#include "terrain_varyings.glsl"

vec4 patternTexel() {
    return testedTexel(vPatternUv, vLook);
}
