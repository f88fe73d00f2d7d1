// The sky, and the air between the eye and a surface. All colours are linear radiance.
#include "frame.glsl"
#include "noise.glsl"

const vec3 kSunlight = vec3(1.3, 1.08, 0.76);
const vec3 kZenith = vec3(0.07, 0.22, 0.72);
const vec3 kHorizon = vec3(0.5, 0.74, 1.15);
const vec3 kDeepWater = vec3(0.02, 0.1, 0.2);
const float kWaterClarityBlocks = 14.0;

vec3 clearSky(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float sunward = max(dot(direction, frame.toSun), 0.0);
    sunward *= sunward;
    return mix(kZenith, kHorizon, low * low * low * low) + kSunlight * (0.22 * sunward * sunward);
}

// The clouds are a sheet at a fixed height above the eye.
vec3 cloudySky(vec3 direction) {
    vec2 uv = direction.xz / (max(direction.y, 0.0) + 0.22) * 0.2 + frame.seconds / float(kTimePeriodSeconds);
    float density = textureLod(smoothNoise, uv, 0.0).r + 0.3 * (textureLod(smoothNoise, uv * 4.0, 0.0).r - 0.5);
    float towardSun = textureLod(smoothNoise, uv + 0.012 * frame.toSun.xz, 0.0).r;
    vec3 cloud = mix(vec3(1.9, 1.82, 1.72), vec3(0.72, 0.8, 0.98), smoothstep(0.52, 0.78, towardSun));
    float cover = smoothstep(0.52, 0.72, density) * smoothstep(0.015, 0.2, direction.y);
    return mix(clearSky(direction), cloud, cover);
}

// The share of a surface's light that reaches the eye. Haze gives depth; the last stretch hides the loaded edge.
float transmittance(vec3 position) {
    float range = length(position);
    if (frame.underwater) return exp(-range / kWaterClarityBlocks);
    if (frame.fogBlocks <= 0.0) return 1.0;
    float haze = exp(-range / (1800.0 + 1.5 * frame.fogBlocks));
    return haze * (1.0 - smoothstep(0.72, 1.0, length(position.xz) / frame.fogBlocks));
}

// `radiance` is premultiplied by `opacity`.
vec3 throughAir(vec3 radiance, vec3 opacity, vec3 position, float skyLevel) {
    vec3 sight = lineOfSight(position);
    float passed = transmittance(position);
    vec3 air = clearSky(sight);
    // A hill that has all but faded would otherwise cut its outline into the clouds.
    if (passed < 0.5 && sight.y > 0.0) air = mix(cloudySky(sight), air, 2.0 * passed);
#ifdef GAME_LOOK
    // The air of a cave is unlit. A dark place that is far off is seen through the open air, and fades into the sky.
    air *= max(skyLevel, smoothstep(0.65, 0.95, length(position.xz) / max(frame.fogBlocks, 1.0)));
#endif
    return mix((frame.underwater ? kDeepWater : air) * opacity, radiance, passed);
}
