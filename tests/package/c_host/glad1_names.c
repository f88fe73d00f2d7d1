/* Debian has no glad 1, so these stand in for the kinds of global that it defines. The link fails if the library
 * defines one too, and the frame fails if the library uses one. */
#include <stdlib.h>

struct gladGLversionStruct {
    int major;
    int minor;
} GLVersion = {0, 0};

int GLAD_GL_VERSION_4_5 = 0;
int GLAD_GL_ARB_indirect_parameters = 0;
void (*glad_glGetString)(void) = abort;
void (*glad_glDispatchCompute)(void) = abort;

int gladLoadGL(void) {
    abort();
}

int gladLoadGLLoader(void* (*load)(const char*)) {
    (void)load;
    abort();
}
