/* A pbuffer on the first EGL device that has the context. It needs no display server. */
#include "headless_context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

enum { kMaxDevices = 16 };

struct HeadlessContext {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
};

static int openOn(EGLDeviceEXT device, const HeadlessDesc* desc, HeadlessContext* out) {
    /* clang-format off */
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_DEPTH_SIZE, 24,
                             EGL_STENCIL_SIZE, desc->stencilBits, EGL_NONE};
    /* clang-format on */
    const EGLint size[] = {EGL_WIDTH, desc->width, EGL_HEIGHT, desc->height, EGL_NONE};
    const EGLint profile =
        desc->compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    EGLConfig config = NULL;
    EGLint configs = 0;

    out->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(out->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return 0;
    if (!eglChooseConfig(out->display, wanted, &config, 1, &configs) || configs == 0) return 0;

    out->context = EGL_NO_CONTEXT;
    for (EGLint minor = 6; minor >= 5 && out->context == EGL_NO_CONTEXT; --minor) {
        /* clang-format off */
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, minor,
                                  EGL_CONTEXT_OPENGL_PROFILE_MASK, profile,
                                  EGL_CONTEXT_OPENGL_DEBUG, desc->debug ? EGL_TRUE : EGL_FALSE, EGL_NONE};
        /* clang-format on */
        out->context = eglCreateContext(out->display, config, EGL_NO_CONTEXT, version);
    }
    if (out->context == EGL_NO_CONTEXT) return 0;

    out->surface = eglCreatePbufferSurface(out->display, config, size);
    if (out->surface != EGL_NO_SURFACE && eglMakeCurrent(out->display, out->surface, out->surface, out->context)) {
        return 1;
    }
    eglDestroySurface(out->display, out->surface);
    eglDestroyContext(out->display, out->context);
    return 0;
}

HeadlessContext* headlessOpen(const HeadlessDesc* desc) {
    PFNEGLQUERYDEVICESEXTPROC queryDevices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[kMaxDevices];
    EGLint count = 0;
    if (!queryDevices || !queryDevices(kMaxDevices, devices, &count)) return NULL;

    HeadlessContext* context = malloc(sizeof *context);
    for (EGLint i = 0; context && i < count; ++i) {
        if (openOn(devices[i], desc, context)) return context;
    }
    free(context);
    return NULL;
}

void headlessMakeCurrent(HeadlessContext* context) {
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(context->display, context->surface, context->surface, context->context);
}

/* The display stays initialised, since other contexts of the process share it. */
void headlessDestroy(HeadlessContext* context) {
    if (!context) return;
    if (eglGetCurrentContext() == context->context) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroySurface(context->display, context->surface);
    eglDestroyContext(context->display, context->context);
    free(context);
}

HeadlessFunction headlessGetProcAddress(const char* name) {
    return eglGetProcAddress(name);
}
