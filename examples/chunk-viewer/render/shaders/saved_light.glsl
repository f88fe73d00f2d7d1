// What the two levels of light that a world stores are worth. Each runs from 0 to 1.

const vec3 kFlamelight = vec3(2.5, 1.5, 0.65);
const vec3 kCavelight = vec3(0.05, 0.056, 0.07);  // So that a cave without lamps still has a shape.

// The share of the sky's light that arrives.
float skyShare(float level) {
    return level * level * (0.45 + 0.55 * level);
}

// Direct sun ends a few blocks under a roof, where the sky's light goes on around corners.
float sunShare(float level) {
    float square = level * level;
    return square * square;
}

// From torches and lava. It reddens as it fades, and is faint by day, when the eye has adapted to the sun.
vec3 lamplight(float level, float skyLevel, vec3 normal) {
    vec3 colour = kFlamelight * mix(vec3(1.0, 0.8, 0.6), vec3(1.0), level) * (level * level * (0.3 + 0.7 * level));
    float byFacing = 0.8 + 0.2 * normal.y + 0.08 * abs(normal.x);
    return (colour * (1.0 - 0.8 * sunShare(skyLevel)) + kCavelight * (1.0 - skyLevel)) * byFacing;
}
