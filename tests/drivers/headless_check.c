/* What headless_context.h promises, for whichever backend this is linked with. It uses no test framework, so that it
 * builds with a bare cross compiler. */
#include <glad/gl.h>
#include <headless_context.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) require(condition, #condition)

static void require(int holds, const char* condition) {
    if (holds) return;
    fprintf(stderr, "FAILED: %s\n", condition);
    exit(EXIT_FAILURE);
}

static GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static GLint windowBits(GLenum attachment, GLenum size) {
    GLint type = GL_NONE;
    GLint bits = 0;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type != GL_NONE) glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, size, &bits);
    return bits;
}

static void checkCurrent(const HeadlessDesc* desc) {
    GLint viewport[4] = {0};
    REQUIRE(gladLoadGL(headlessGetProcAddress) && GLAD_GL_VERSION_4_5);
    REQUIRE(glClear && glDispatchCompute);
    glGetIntegerv(GL_VIEWPORT, viewport);
    REQUIRE(viewport[2] == desc->width && viewport[3] == desc->height);
    REQUIRE(integer(GL_CONTEXT_PROFILE_MASK) ==
            (desc->compatibility ? GL_CONTEXT_COMPATIBILITY_PROFILE_BIT : GL_CONTEXT_CORE_PROFILE_BIT));
    REQUIRE(!(integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_DEBUG_BIT) == !desc->debug);
    REQUIRE(windowBits(GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) >= 24);
    REQUIRE(windowBits(GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) >= desc->stencilBits);

    GLubyte corner[4] = {0};
    glClearColor(1, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glReadPixels(desc->width - 1, desc->height - 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, corner);
    REQUIRE(corner[0] == 255 && corner[1] == 0 && corner[2] == 255);
    REQUIRE(glGetError() == GL_NO_ERROR);
}

int main(void) {
    const HeadlessDesc plain = {.width = 1, .height = 1};
    const HeadlessDesc full = {.width = 70, .height = 30, .debug = 1, .compatibility = 1, .stencilBits = 8};

    HeadlessContext* first = headlessCreate(plain.width, plain.height, plain.debug);
    REQUIRE(first != NULL);
    checkCurrent(&plain);
    HeadlessContext* second = headlessOpen(&full);
    REQUIRE(second != NULL);
    checkCurrent(&full);

    headlessMakeCurrent(first);
    checkCurrent(&plain);
    headlessDestroy(second);
    checkCurrent(&plain);
    printf("Both contexts are as asked for, on %s\n", (const char*)glGetString(GL_RENDERER));
    headlessDestroy(first);
    headlessDestroy(NULL);
    return EXIT_SUCCESS;
}
