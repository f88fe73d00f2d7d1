/* An OpenGL core context without a window, for the examples, the viewer and the tests. It includes no GL header. */
#ifndef EXAMPLES_HEADLESS_CONTEXT_H
#define EXAMPLES_HEADLESS_CONTEXT_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HeadlessContext HeadlessContext;
typedef void (*HeadlessFunction)(void);

/* Makes a 4.6 context, or else a 4.5 one, current on the first EGL device that has one. Its default framebuffer is
 * `width` by `height`, with 24 bits of depth. Returns null if there is none. */
HeadlessContext* headlessCreate(int width, int height, int debug);
void headlessMakeCurrent(HeadlessContext* context);
void headlessDestroy(HeadlessContext* context);
HeadlessFunction headlessGetProcAddress(const char* name);

#ifdef __cplusplus
}
#endif

#endif
