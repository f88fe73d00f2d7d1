#include "example_support.h"

#include <glad/gl.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "headless_context.h"

enum { kPixels = kExampleWidth * kExampleHeight, kMaxSamples = 4, kMaxShaderBytes = 16384 };

typedef struct Tally {
    unsigned long triangles;
    float depth[kPixels * kMaxSamples];
} Tally;

static Tally unculled;
static Tally culled;
static unsigned long coveredSamples;
static unsigned long wrongSamples;
static GLuint triangleQuery;

int exampleGroundHeight(int x, int z) {
    const double hills = sin(x * 0.05) * cos(z * 0.06) + 0.45 * sin(x * 0.11 + z * 0.09 + 1.0);
    return (int)(30.0 + 17.0 * hills + 2.0 * sin(x * 0.31) * sin(z * 0.27));
}

void exampleStop(const char* message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void stop(const char* what, const char* why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

/* An example may have another loader, and so leave this one empty. */
static void requireGl(void) {
    if (!GLAD_GL_VERSION_4_5 && !gladLoadGL(headlessGetProcAddress)) stop("OpenGL", "no context is current");
}

static void attachShader(GLuint program, GLenum stage, const char* path, const char* snippet) {
    char text[kMaxShaderBytes] = "";
    FILE* file = fopen(path, "rb");
    if (!file) stop(path, "cannot be opened");
    const size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    if (size == sizeof text - 1) stop(path, "is too long");

    const GLint versionLength = (GLint)strcspn(text, "\n") + 1;
    const char* parts[] = {text, snippet, text + versionLength};
    const GLint lengths[] = {versionLength, -1, -1};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, lengths);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof text, NULL, text);
    if (!compiled) stop(path, text);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint linkProgram(GLuint program, const char* name) {
    char log[kMaxShaderBytes] = "";
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked) stop(name, log);
    return program;
}

unsigned exampleProgram(const char* vertexPath, const char* snippet, const char* fragmentPath) {
    requireGl();
    const GLuint program = glCreateProgram();
    attachShader(program, GL_VERTEX_SHADER, vertexPath, snippet);
    attachShader(program, GL_FRAGMENT_SHADER, fragmentPath, "");
    return linkProgram(program, vertexPath);
}

static GLint integerState(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/* glReadPixels cannot read single samples, so a compute shader copies them out of the depth texture. */
static void readSamples(float* depth, int count) {
    static GLuint program;
    if (!program) {
        program = glCreateProgram();
        attachShader(program, GL_COMPUTE_SHADER, EXAMPLE_SUPPORT_DIR "/read_samples.comp", "");
        linkProgram(program, "read_samples.comp");
    }
    GLint texture = 0;
    GLuint buffer = 0;
    const GLsizeiptr bytes = count * (GLsizeiptr)sizeof(float);
    const GLint hostProgram = integerState(GL_CURRENT_PROGRAM);
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, bytes, NULL, 0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBindTextureUnit(0, (GLuint)texture);
    glUseProgram(program);
    glDispatchCompute(kExampleWidth / 8, kExampleHeight / 8, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(buffer, 0, bytes, depth);
    glUseProgram((GLuint)hostProgram);
    glBindTextureUnit(0, 0);
    glDeleteBuffers(1, &buffer);
}

static void beginDrawing(void) {
    requireGl();
    if (!triangleQuery) glGenQueries(1, &triangleQuery);
    glClearColor(0.55F, 0.72F, 0.92F, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBeginQuery(GL_PRIMITIVES_GENERATED, triangleQuery);
}

/* Returns how many samples it read. */
static int endDrawing(Tally* tally) {
    GLuint triangles = 0;
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(triangleQuery, GL_QUERY_RESULT, &triangles);
    tally->triangles += triangles;

    const int samples = integerState(GL_SAMPLES);
    if (samples > kMaxSamples) stop("the framebuffer", "has more than 4 samples");
    if (samples > 0) {
        readSamples(tally->depth, kPixels * samples);
        return kPixels * samples;
    }
    glReadPixels(0, 0, kExampleWidth, kExampleHeight, GL_DEPTH_COMPONENT, GL_FLOAT, tally->depth);
    return kPixels;
}

void exampleBeginUnculled(void) {
    beginDrawing();
}

void exampleBeginCulled(void) {
    endDrawing(&unculled);
    beginDrawing();
}

void exampleEndFrame(void) {
    const int count = endDrawing(&culled);
    float cleared = 0.0F;
    glGetFloatv(GL_DEPTH_CLEAR_VALUE, &cleared);
    for (int i = 0; i < count; ++i) {
        coveredSamples += unculled.depth[i] != cleared;
        wrongSamples += unculled.depth[i] != culled.depth[i];
    }
}

static void savePicture(const char* path) {
    static unsigned char pixels[kPixels * 3];
    const GLuint drawn = (GLuint)integerState(GL_DRAW_FRAMEBUFFER_BINDING);
    if (drawn != 0) {
        glBlitNamedFramebuffer(drawn, 0, 0, 0, kExampleWidth, kExampleHeight, 0, 0, kExampleWidth, kExampleHeight,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, kExampleWidth, kExampleHeight, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    if (!stbi_write_png(path, kExampleWidth, kExampleHeight, 3, pixels, 0)) stop(path, "cannot be written");
}

static int finish(const char* pngPath, int rightTriangles) {
    savePicture(pngPath);
    const GLenum error = glGetError();
    if (error != GL_NO_ERROR) fprintf(stderr, "GL error 0x%x\n", error);
    printf("%s: drew %lu of %lu triangles; %lu samples covered, %lu wrong\n", pngPath, culled.triangles,
           unculled.triangles, coveredSamples, wrongSamples);
    const int exact = coveredSamples > 0 && wrongSamples == 0;
    return exact && rightTriangles && error == GL_NO_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}

int exampleFinish(const char* pngPath) {
    return finish(pngPath, culled.triangles < unculled.triangles);
}

int exampleFinishWithoutCulling(const char* pngPath) {
    return finish(pngPath, culled.triangles == unculled.triangles);
}
