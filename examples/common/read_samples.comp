#version 450
// Copies every sample of a multisampled depth texture into a buffer.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DMS depth;
layout(binding = 0, std430) writeonly buffer Samples { float samples[]; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    int count = textureSamples(depth);
    int first = (pixel.y * textureSize(depth).x + pixel.x) * count;
    for (int i = 0; i < count; ++i) samples[first + i] = texelFetch(depth, pixel, i).r;
}
