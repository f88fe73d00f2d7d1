#version 120
uniform bool cutOutBlades;
uniform float opacity;
varying vec3 faceColour;
varying vec2 faceUv;
varying float depth;

const vec3 kSky = vec3(0.55, 0.72, 0.92);
const float kFogDepth = 170.0;

void main() {
    // Three pointed blades stand in for a plant's texture.
    if (cutOutBlades && faceUv.y > 1.0 - abs(2.0 * fract(3.0 * faceUv.x) - 1.0)) discard;
    float fog = min(depth / kFogDepth, 1.0);
    gl_FragColor = vec4(mix(faceColour, kSky, fog * fog), opacity);
}
