// What drawDataGlsl() returns. TC_DRAW_BINDING is defined before it.
#extension GL_ARB_shader_draw_parameters : require

struct TcDraw {
    vec3 offset;
    uint word;
};
layout(std430, binding = TC_DRAW_BINDING) readonly buffer TcDraws { TcDraw tcDraws[]; };

vec3 terracullDrawOffset() {
    return tcDraws[gl_BaseInstanceARB].offset;
}

uint terracullDrawWord() {
    return tcDraws[gl_BaseInstanceARB].word;
}
