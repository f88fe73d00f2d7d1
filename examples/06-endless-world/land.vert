#version 450
out vec3 colour;
const vec3 kToSun = normalize(vec3(-0.5, 0.8, -0.3)), kSky = vec3(0.55, 0.72, 0.92);

void main() {
    TerracullCorner corner = terracullCorner();
    gl_Position = terracullPosition(corner);
    float light = (0.55 + 0.55 * max(dot(corner.normal, kToSun), 0.0)) * (1.0 - 0.3 * corner.ambientOcclusion);
    colour = mix(unpackUnorm4x8(corner.data).rgb * light, kSky, smoothstep(0.0, 5000.0, gl_Position.w));
}
