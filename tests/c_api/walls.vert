#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 offsetAttribute;
layout(location = 2) in uint wordAttribute;
layout(location = 0) uniform mat4 clipFromWorld;
layout(location = 1) uniform float scale = 1.0;
layout(location = 2) uniform float offset = 0.0;

void main() {
    vec3 world = position * scale + offset;
#ifdef FROM_ATTRIBUTES
    if (wordAttribute == 7u) world += offsetAttribute;
#endif
#ifdef FROM_STORAGE
    if (terracullDrawWord() == 7u) world += terracullDrawOffset();
#endif
    gl_Position = clipFromWorld * vec4(world, 1.0);
}
