#version 450
layout(binding = 0) uniform sampler2D atlas;
in vec2 uv;
in vec2 light;
in vec3 tint;
flat in uint data;
out vec4 fragment;
const vec2 kTiles = vec2(8.0, 1.0);
const float kHalfTexel = 0.5 / 16.0;

void main() {
    // fract() repeats the tile over a merged quad. Its jumps must not choose the mipmap, so the gradients are uv's.
    vec2 inTile = clamp(fract(uv), kHalfTexel, 1.0 - kHalfTexel);
    vec4 texel = textureGrad(atlas, (vec2(data & 0xFFu, 0.0) + inTile) / kTiles, dFdx(uv) / kTiles, dFdy(uv) / kTiles);
    if (texel.a < 0.5) discard;
    vec3 lit = light.x * light.x + light.y * light.y * vec3(1.6, 1.1, 0.55);
    fragment = vec4(texel.rgb * tint * max(lit, 0.05), texel.a);
}
