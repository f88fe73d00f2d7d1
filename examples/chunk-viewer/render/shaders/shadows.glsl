#include "frame.glsl"

layout(binding = kShadowUnit) uniform sampler2DArrayShadow shadowMaps;

// 0 in shadow and 1 in the sun, from the finest cascade that holds the point.
float sunVisibility(vec3 position, vec3 normal) {
    vec4 lookUp = vec4(0.0);
    float toEdge = 1.0;
    for (int cascade = int(kCascades) - 1; cascade >= 0; --cascade) {
        // Stepping off the surface by the filter's reach keeps it from shadowing itself.
        vec3 lifted = position + normal * (1.8 * frame.shadowTexelBlocks[cascade]);
        vec3 ndc = (frame.shadowFromEye[cascade] * vec4(lifted, 1.0)).xyz;
        float extent = max(max(abs(ndc.x), abs(ndc.y)), abs(ndc.z));
        if (extent < 0.98) {
            lookUp = vec4(ndc.xy * 0.5 + 0.5, float(cascade), ndc.z * 0.5 + 0.5);
            toEdge = cascade == int(kCascades) - 1 ? smoothstep(0.8, 0.98, extent) : 0.0;
        }
    }
    vec4 halfTexel = vec4(0.5 / vec2(textureSize(shadowMaps, 0).xy), 0.0, 0.0);
    vec4 mirrored = vec4(-halfTexel.x, halfTexel.yzw);
    float lit = texture(shadowMaps, lookUp + halfTexel) + texture(shadowMaps, lookUp - halfTexel) +
                texture(shadowMaps, lookUp + mirrored) + texture(shadowMaps, lookUp - mirrored);
    return mix(0.25 * lit, 1.0, toEdge);
}
