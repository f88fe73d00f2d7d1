/* An OpenGL context without a window, for the examples, the viewer and the tests. It includes no GL header.
 * A program links one of headless_egl.c, headless_wgl.c and headless_glfw.c. */
#ifndef EXAMPLES_HEADLESS_CONTEXT_H
#define EXAMPLES_HEADLESS_CONTEXT_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HeadlessContext HeadlessContext;
typedef void (*HeadlessFunction)(void);

typedef struct HeadlessDesc {
    int width; /* Of the default framebuffer, which has 24 bits of depth. */
    int height;
    int debug;
    int compatibility; /* Not 0: a compatibility profile instead of a core one. */
    int stencilBits;
} HeadlessDesc;

/* Makes a 4.6 context, or else a 4.5 one, current. Returns null if there is none. */
HeadlessContext* headlessOpen(const HeadlessDesc* desc);
/* The same, for a core profile without stencil. */
static inline HeadlessContext* headlessCreate(int width, int height, int debug) {
    const HeadlessDesc desc = {width, height, debug, 0, 0};
    return headlessOpen(&desc);
}
void headlessMakeCurrent(HeadlessContext* context);
void headlessDestroy(HeadlessContext* context);
/* Resolves any function of the current context, those of OpenGL 1.1 included. */
HeadlessFunction headlessGetProcAddress(const char* name);

#ifdef __cplusplus
}
#endif

#endif
