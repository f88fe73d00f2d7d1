// From a terrain fragment to a Surface.
#include "colour.glsl"
#include "frame.glsl"
#include "hash.glsl"
#include "noise.glsl"
#include "pattern.glsl"
#include "saved_light.glsl"
#include "surface.glsl"

const vec3 kWaterPasses = vec3(0.15, 0.7, 0.75);

bool looksLike(uint flag) {
    return (vLook & flag) != 0u;
}

// No two blocks are quite the same shade. It fades out before blocks get smaller than pixels.
float blockShade(vec3 inPattern) {
    uvec3 block = uvec3(ivec3(floor(inPattern - 0.01 * vNormal))) % kPatternPeriodBlocks;
    float strength = (looksLike(kLookFoliage) ? 0.3 : 0.14) * clamp(1.0 - length(vPosition) / 400.0, 0.0, 1.0);
    return 1.0 + strength * (float(hash(block) & 0xFFu) / 255.0 - 0.5);
}

// Without biomes, grass and leaves drift from lush to dry across the land.
vec3 foliageTint(vec3 inPattern) {
    float dryness = smoothstep(0.3, 0.7, textureLod(smoothNoise, inPattern.xz / 1024.0, 0.0).r);
    return mix(vec3(0.78, 0.95, 0.95), vec3(1.25, 1.08, 0.8), dryness);
}

// Mipmaps calm the water with distance. The speeds are whole turns in kTimePeriodSeconds.
vec3 waveNormal(vec3 inPattern) {
    vec2 ripple = texture(smoothNoise, inPattern.xz / 16.0 + frame.seconds * vec2(3.0, 2.0) / 128.0).gb;
    vec2 swell = texture(smoothNoise, inPattern.xz / vec2(64.0, 128.0) - frame.seconds * vec2(2.0, 1.0) / 256.0).gb;
    vec2 slope = 0.26 * (ripple + swell - 1.0);
    return normalize(vec3(slope.x, 1.0, slope.y));
}

// Cooler patches drift over lava, in texels of the size that other blocks have.
vec3 lavaCrust(vec3 inPattern) {
    vec3 texel = floor(inPattern * 16.0 - 0.25 * vNormal);
    vec2 uv = (texel.xz + texel.y) / 256.0 + frame.seconds / 256.0;
    float heat = smoothstep(0.3, 0.65, textureLod(smoothNoise, uv, 0.0).r);
    return mix(vec3(0.32, 0.14, 0.1), vec3(1.0), heat);
}

// Opacity is by channel, so that glass and water tint what lies behind them. Albedo is multiplied by its grey part.
Surface terrainSurface(out vec3 opacity) {
    vec4 texel = patternTexel();
    vec3 inPattern = vPosition + frame.eyeInPattern;
    bool water = looksLike(kLookWater);

    Surface s;
    s.position = vPosition;
    s.normal = gl_FrontFacing ? vNormal : -vNormal;
    // Blades of grass are lit as the ground that they stand on.
    if (looksLike(kLookPlant)) s.normal = vec3(0.0, 1.0, 0.0);

#ifdef GAME_LOOK
    vec3 colour = vColour.rgb * linearFromSrgb(clamp(vTint, 0.0, 1.0));
    s.albedo = mix(colour, vAccent, texel.g);
#else
    vec3 colour = vColour.rgb;
    vec3 tint = foliageTint(inPattern);
    s.albedo = mix(looksLike(kLookFoliage) ? colour * tint : colour, vAccent * tint, texel.g);
#endif
    s.albedo = min(s.albedo * 2.0 * texel.r * (water ? 0.45 : blockShade(inPattern)), 1.0);
#ifdef GAME_LOOK
    if (looksLike(kLookLava)) s.albedo = colour * lavaCrust(inPattern);
#endif
    s.metallic = 0.0;  // The block table has no metals.
    s.roughness = water || looksLike(kLookGlass) ? 0.2 : 1.0;
    s.emission = looksLike(kLookEmissive) ? s.albedo : vec3(0.0);
    // Under MSAA a varying can be extrapolated past its quad.
    s.occlusion = clamp(vOcclusion, 0.0, 1.0);

    opacity = vec3(1.0);
#ifdef TRANSLUCENT
    vec3 waves = waveNormal(inPattern);
#ifdef GAME_LOOK
    // Flowing water slopes, and each of its two triangles in a way of its own.
    vec3 plane = cross(dFdx(vPosition), dFdy(vPosition));
    if (abs(plane.y) > 0.0) waves = normalize(waves + vec3(plane.x, 0.0, plane.z) / plane.y);
#endif
    if (water && vNormal.y > 0.5) s.normal = gl_FrontFacing ? waves : -waves;
    float cover = mix(vColour.a, 0.9, texel.b);
    vec3 hue = colour / max(max(colour.r, colour.g), max(colour.b, 1e-3));
    opacity = 1.0 - (1.0 - cover) * (water ? kWaterPasses : sqrt(hue));
    s.albedo *= cover;
#endif

    s.skyLevel = 1.0;
#ifdef GAME_LOOK
    vec2 levels = clamp(vLight, 0.0, 1.0);
    s.skyLevel = levels.x;
    vec3 lamps = lamplight(levels.y, levels.x, s.normal) * (1.0 - 0.6 * s.occlusion);
    s.emission = max(s.emission, s.albedo * lamps / kEmissionRadiance);
#endif
    return s;
}
