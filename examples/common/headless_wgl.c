/* A WGL pbuffer, for Windows. Unlike a hidden window, it owns its pixels, so what is drawn to it can be read back. */
#include "headless_context.h"

#define WIN32_LEAN_AND_MEAN
#include <stdint.h>
#include <stdlib.h>
#include <windows.h>

/* From WGL_ARB_pixel_format, WGL_ARB_pbuffer and WGL_ARB_create_context: the Windows SDK has no wglext.h. */
enum {
    kSupportOpenGl = 0x2010,
    kColorBits = 0x2014,
    kDepthBits = 0x2022,
    kStencilBits = 0x2023,
    kDrawToPbuffer = 0x202D,
    kMajorVersion = 0x2091,
    kMinorVersion = 0x2092,
    kContextFlags = 0x2094,
    kProfileMask = 0x9126,
    kDebugBit = 1,
    kCoreBit = 1,
    kCompatibilityBit = 2,
};
typedef BOOL(WINAPI* ChooseFormat)(HDC, const int*, const FLOAT*, UINT, int*, UINT*);
typedef HGLRC(WINAPI* CreateContext)(HDC, HGLRC, const int*);
typedef HANDLE(WINAPI* CreatePbuffer)(HDC, int, int, int, const int*);
typedef HDC(WINAPI* GetPbufferDc)(HANDLE);
typedef int(WINAPI* ReleasePbufferDc)(HANDLE, HDC);
typedef BOOL(WINAPI* DestroyPbuffer)(HANDLE);

struct HeadlessContext {
    HANDLE pbuffer;
    HDC surface;
    HGLRC context;
    /* Kept, since they cannot be looked up once no context is current. */
    ReleasePbufferDc releaseSurface;
    DestroyPbuffer destroyPbuffer;
};

/* Needs any context to be current on `device`. What it makes before failing is left in `out`. */
static int createPbufferContext(HDC device, const HeadlessDesc* desc, HeadlessContext* out) {
    const ChooseFormat chooseFormat = (ChooseFormat)headlessGetProcAddress("wglChoosePixelFormatARB");
    const CreateContext createContext = (CreateContext)headlessGetProcAddress("wglCreateContextAttribsARB");
    const CreatePbuffer createPbuffer = (CreatePbuffer)headlessGetProcAddress("wglCreatePbufferARB");
    const GetPbufferDc getSurface = (GetPbufferDc)headlessGetProcAddress("wglGetPbufferDCARB");
    out->releaseSurface = (ReleasePbufferDc)headlessGetProcAddress("wglReleasePbufferDCARB");
    out->destroyPbuffer = (DestroyPbuffer)headlessGetProcAddress("wglDestroyPbufferARB");
    if (!chooseFormat || !createContext || !createPbuffer) return 0;

    /* clang-format off */
    const int wanted[] = {kDrawToPbuffer, TRUE, kSupportOpenGl, TRUE, kColorBits, 24, kDepthBits, 24,
                          kStencilBits, desc->stencilBits, 0};
    /* clang-format on */
    const int noAttributes[] = {0};
    int format = 0;
    UINT formats = 0;
    if (!chooseFormat(device, wanted, NULL, 1, &format, &formats) || formats == 0) return 0;
    out->pbuffer = createPbuffer(device, format, desc->width, desc->height, noAttributes);
    if (out->pbuffer) out->surface = getSurface(out->pbuffer);

    for (int minor = 6; minor >= 5 && out->surface && !out->context; --minor) {
        /* clang-format off */
        const int version[] = {kMajorVersion, 4, kMinorVersion, minor,
                               kProfileMask, desc->compatibility ? kCompatibilityBit : kCoreBit,
                               kContextFlags, desc->debug ? kDebugBit : 0, 0};
        /* clang-format on */
        out->context = createContext(out->surface, NULL, version);
    }
    return out->context != NULL;
}

/* WGL gives its extensions only to a current context, so a legacy one comes first, on a window that is never shown. */
static int createThroughLegacyContext(const HeadlessDesc* desc, HeadlessContext* out) {
    const PIXELFORMATDESCRIPTOR format = {
        .nSize = sizeof format, .nVersion = 1, .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL, .cColorBits = 24};
    HWND window = CreateWindowA("STATIC", "terracull", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    if (!window) return 0;
    HDC device = GetDC(window);
    HGLRC legacy =
        SetPixelFormat(device, ChoosePixelFormat(device, &format), &format) ? wglCreateContext(device) : NULL;
    const int created = legacy && wglMakeCurrent(device, legacy) && createPbufferContext(device, desc, out);
    if (legacy) wglDeleteContext(legacy);
    ReleaseDC(window, device);
    DestroyWindow(window);
    return created;
}

HeadlessContext* headlessOpen(const HeadlessDesc* desc) {
    HDC oldSurface = wglGetCurrentDC();
    HGLRC oldContext = wglGetCurrentContext();
    HeadlessContext* context = calloc(1, sizeof *context);
    if (context && createThroughLegacyContext(desc, context) && wglMakeCurrent(context->surface, context->context)) {
        return context;
    }
    headlessDestroy(context);
    if (oldContext) wglMakeCurrent(oldSurface, oldContext);
    return NULL;
}

void headlessMakeCurrent(HeadlessContext* context) {
    wglMakeCurrent(context->surface, context->context);
}

void headlessDestroy(HeadlessContext* context) {
    if (!context) return;
    if (context->context) wglDeleteContext(context->context);
    if (context->surface) context->releaseSurface(context->pbuffer, context->surface);
    if (context->pbuffer) context->destroyPbuffer(context->pbuffer);
    free(context);
}

/* The functions of OpenGL 1.1 are in opengl32.dll alone. For them, drivers answer 0, 1, 2, 3 or -1. */
HeadlessFunction headlessGetProcAddress(const char* name) {
    PROC function = wglGetProcAddress(name);
    if ((intptr_t)function >= -1 && (intptr_t)function <= 3) {
        function = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    }
    return (HeadlessFunction)function;
}
