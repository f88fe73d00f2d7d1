/* A hidden GLFW window, for systems without EGL. It needs a display server, and contexts are made and destroyed on the
 * main thread. A driver may drop what is drawn to a hidden window, though not to a framebuffer object. */
#include "headless_context.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stddef.h>

/* A HeadlessContext is the window itself. */
HeadlessContext* headlessOpen(const HeadlessDesc* desc) {
    if (!glfwInit()) return NULL;
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_DECORATED, GLFW_FALSE); /* A title bar would give it a least width. */
    glfwWindowHint(GLFW_DEPTH_BITS, 24);
    glfwWindowHint(GLFW_STENCIL_BITS, desc->stencilBits);
    glfwWindowHint(GLFW_OPENGL_PROFILE, desc->compatibility ? GLFW_OPENGL_COMPAT_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, desc->debug ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);

    GLFWwindow* window = NULL;
    for (int minor = 6; minor >= 5 && !window; --minor) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        window = glfwCreateWindow(desc->width, desc->height, "terracull", NULL, NULL);
    }
    glfwDefaultWindowHints(); /* They are global, and the program may open a window of its own. */
    if (window) glfwMakeContextCurrent(window);
    return (HeadlessContext*)window;
}

void headlessMakeCurrent(HeadlessContext* context) {
    glfwMakeContextCurrent((GLFWwindow*)context);
}

/* GLFW stays initialised, since other contexts of the process share it. */
void headlessDestroy(HeadlessContext* context) {
    if (context) glfwDestroyWindow((GLFWwindow*)context);
}

HeadlessFunction headlessGetProcAddress(const char* name) {
    return glfwGetProcAddress(name);
}
