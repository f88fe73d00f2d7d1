#include "constants.glsl"

// It repeats. Red is fractal noise about 0.5; green and blue are the slopes of a swell, about 0.5.
layout(binding = kNoiseUnit) uniform sampler2D smoothNoise;
