#version 450
layout(location = 0) uniform float seconds;
out vec2 uv;
out vec2 light;
out vec3 tint;
flat out uint data;
const uint kSways = 0x100u;

void main() {
    TerracullCorner corner = terracullCorner();
    // A plant's uv.y runs from its root to its tip. No corner may move further than TerrainDesc::padding.
    float bend = (corner.data & kSways) != 0u ? 0.2 * corner.uv.y : 0.0;
    float phase = 2.0 * seconds + 0.4 * (float(corner.sectionOrigin.x) + corner.inSection.x);
    gl_Position = terracullPosition(corner, vec3(0.6, 0.0, 0.8) * bend * sin(phase));

    // On a face along X it is u that runs upward.
    uv = corner.facing == 0u || corner.facing == 3u ? corner.atlasUv.yx : corner.atlasUv;
    light = corner.light.xy;
    float side = corner.shape != terracullNoShape ? 1.0 : 0.8 + 0.2 * corner.normal.y - 0.1 * abs(corner.normal.z);
    tint = corner.tint.rgb * side * (1.0 - 0.5 * corner.ambientOcclusion);
    data = corner.data;
}
