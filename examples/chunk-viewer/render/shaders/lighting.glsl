// The lighting of every render path. They differ only in which point lights they offer a surface:
// ALL_LIGHTS, TILED_LIGHTS, or none here and one at a time in additive.frag.
#include "lights.glsl"
#include "saved_light.glsl"
#include "shadows.glsl"
#include "sky.glsl"
#include "surface.glsl"

const vec3 kSkylight = vec3(0.25, 0.34, 0.52);
const vec3 kGroundlight = vec3(0.16, 0.15, 0.13);
const float kDielectricReflectance = 0.03;

// Lambert's diffuse term and a GGX highlight, for unit irradiance.
vec3 reflectance(Surface s, vec3 toLight) {
    vec3 halfway = normalize(toLight - lineOfSight(s.position));
    float alignment = max(dot(s.normal, halfway), 0.0);
    float alpha2 = s.roughness * s.roughness * s.roughness * s.roughness;
    float spread = alignment * alignment * (alpha2 - 1.0) + 1.0;
    vec3 highlight = mix(vec3(kDielectricReflectance), s.albedo, s.metallic) * (0.25 * alpha2 / (spread * spread));
    return (s.albedo * (1.0 - s.metallic) + highlight) * max(dot(s.normal, toLight), 0.0);
}

vec3 pointLight(Surface s, uint index) {
    vec4 sphere = lights[index].sphere;
    vec3 toLight = sphere.xyz - s.position;
    float range2 = dot(toLight, toLight);
    if (range2 >= sphere.w * sphere.w) return vec3(0.0);
    float window = 1.0 - range2 / (sphere.w * sphere.w);
    float falloff = window * window / (1.0 + 0.25 * range2);
    return lights[index].intensity.rgb * falloff * reflectance(s, toLight * inversesqrt(range2 + 1e-6));
}

#ifdef TILED_LIGHTS
layout(std430, binding = kTileMasksBinding) readonly buffer TileMasks {
    uint tileMasks[];
};
// For each slice of the view axis, the first light that reaches it and one past the last. This bounds a tile's lights
// in depth without reading the depth buffer, which would interrupt the pass, and it serves translucent surfaces too.
layout(std430, binding = kDepthSlicesBinding) readonly buffer DepthSlices {
    uvec2 depthSlices[];
};
#endif

vec3 pointLights(Surface s) {
    vec3 sum = vec3(0.0);
#if defined(ALL_LIGHTS)
    for (uint index = 0u; index < frame.lightCount; ++index) sum += pointLight(s, index);
#elif defined(TILED_LIGHTS)
    float slice = clamp(dot(s.position, frame.forward) * frame.slicesPerBlock, 0.0, float(kDepthSlices - 1u));
    uvec2 span = depthSlices[uint(slice)];
    uint firstWord = firstMaskWord(uvec2(gl_FragCoord.xy) / kTilePixels);
    for (uint first = span.x - span.x % kLightsPerWord; first < span.y; first += kLightsPerWord) {
        uint mask = tileMasks[firstWord + first / kLightsPerWord];
        mask &= ~0u << (max(span.x, first) - first);
        mask &= ~0u >> (first + kLightsPerWord - min(span.y, first + kLightsPerWord));
        for (; mask != 0u; mask &= mask - 1u) sum += pointLight(s, first + uint(findLSB(mask)));
    }
#endif
    return sum;
}

// Schlick's approximation, for smooth surfaces only.
float mirrorShare(Surface s, vec3 sight) {
    float grazing = 1.0 - clamp(-dot(sight, s.normal), 0.0, 1.0);
    float grazing2 = grazing * grazing;
    return mix(kDielectricReflectance, 1.0, grazing2 * grazing2 * grazing) * (1.0 - s.roughness);
}

// What the eye sees of a surface, premultiplied by `opacity`, which reflections add to.
vec3 shade(Surface s, inout vec3 opacity) {
    float open = 1.0 - 0.72 * s.occlusion;
    vec3 sun = kSunlight * mix(open, 1.0, 0.45) * reflectance(s, frame.toSun);
#ifdef SHADOWS
    sun *= sunVisibility(s.position, s.normal);
#endif
    vec3 ambient = s.albedo * open * mix(kGroundlight, kSkylight, 0.55 + 0.45 * s.normal.y);

    vec3 sight = lineOfSight(s.position);
    float mirror = mirrorShare(s, sight);
    vec3 mirrored = clearSky(reflect(sight, s.normal));
#ifdef GAME_LOOK
    // Falling water, seen from above, mirrors the ground.
    mirrored = mix(kGroundlight, mirrored, smoothstep(-0.4, -0.1, reflect(sight, s.normal).y));
#endif
    vec3 daylight = mix(ambient, mirrored, mirror) * skyShare(s.skyLevel) + sun * sunShare(s.skyLevel);
    vec3 radiance = daylight + s.emission * kEmissionRadiance + pointLights(s);
    opacity = mix(opacity, vec3(1.0), mirror);
    return throughAir(radiance, opacity, s.position, s.skyLevel);
}
