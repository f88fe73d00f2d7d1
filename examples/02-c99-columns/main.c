/* A C99 host on GLEW. Its meshes are whole columns of unindexed triangles in world space, and its only depth buffer is
 * the window's. The split helper sorts each column for the culler, and all of them share one vertex buffer. */
#include <terracull/terracull.h>

#ifdef EXAMPLE_WITHOUT_GLEW
#include <glad/gl.h>
#else
#include <GL/glew.h>
#endif
#include <example_support.h>
#include <headless_context.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "column_mesher.h"

enum { kRadiusColumns = 7, kBufferVertices = 1 << 20, kRingBytes = 1 << 20 };

typedef struct Host {
    GLuint vertexBuffer;
    TcCuller* culler;
    TcAllocator* allocator;
    TcUploadRing* ring;
} Host;

static void stop(const char* message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void check(TcStatus status) {
    if (status != TC_OK) stop(tcLastError());
}

static TcGlFunction loadGl(const char* name, void* user) {
    (void)user;
    return headlessGetProcAddress(name);
}

static void startHostLoader(void) {
#ifdef EXAMPLE_WITHOUT_GLEW
    if (!gladLoadGL(headlessGetProcAddress)) stop("OpenGL did not load");
#else
    /* GLEW loads GL first, and only then finds that an EGL context has no GLX display. */
    const GLenum glew = glewInit();
    if (glew != GLEW_OK && glew != GLEW_ERROR_NO_GLX_DISPLAY) stop((const char*)glewGetErrorString(glew));
#endif
}

static Host createHost(void) {
    Host host = {0};
    TcCullerDesc desc;
    check(tcCullerDescInit(&desc, sizeof desc));
    desc.loadGl = loadGl;
    check(tcCullerCreate(&desc, &host.culler));

    TcPassDesc pass;
    check(tcPassDescInit(&pass, sizeof pass));
    pass.indexing = TC_INDEXING_NONE;
    pass.gridAligned = 1;
    check(tcPassConfigure(host.culler, TC_PASS_PRIMARY, &pass));
    check(tcPassSetBufferSize(host.culler, TC_PASS_PRIMARY, 0, kBufferVertices, UINT32_MAX));

    check(tcAllocatorCreate(kBufferVertices, &host.allocator));
    check(tcUploadRingCreate(loadGl, NULL, kRingBytes, &host.ring));
    glGenBuffers(1, &host.vertexBuffer);
    glBindBuffer(GL_ARRAY_BUFFER, host.vertexBuffer);
    glBufferData(GL_ARRAY_BUFFER, kBufferVertices * sizeof(Vertex), NULL, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), NULL);
    glEnableVertexAttribArray(0);
    return host;
}

static void readPosition(uint32_t vertex, float* outPosition, void* vertices) {
    memcpy(outPosition, ((const Vertex*)vertices)[vertex].position, sizeof(float[3]));
}

/* A key names the column and the part's number, and not the part's place. A face on a column's edge can fall in a
 * neighbour's section, and then two columns have parts in one place: under one key, the second would replace the first.
 * A host that meshes a column again must also remove the numbers that it no longer has. */
static uint64_t partKey(uint32_t column, size_t part) {
    return (uint64_t)column << 32 | part;
}

static void addSection(const Host* host, uint64_t key, const TcSplitSection* part, uint32_t firstVertex) {
    TcSectionDesc section;
    check(tcSectionDescInit(&section, sizeof section));
    memcpy(section.origin, part->origin, sizeof section.origin);
    memcpy(section.posts, part->posts, sizeof section.posts);
    section.bounds = part->bounds;
    section.base = firstVertex;
    check(tcSectionSet(host->culler, TC_PASS_PRIMARY, key, &section, NULL));
}

/* `column` is any number that no other loaded column has, such as its place in the host's table. */
static void addColumn(const Host* host, uint32_t column, int x, int z) {
    static Vertex meshed[kMaxColumnVertices];
    static Vertex sorted[kMaxColumnVertices];

    TcSplitMeshDesc desc;
    check(tcSplitMeshDescInit(&desc, sizeof desc));
    desc.vertexCount = meshColumn(x, z, meshed);
    desc.readPosition = readPosition;
    desc.readPositionUser = meshed;
    TcSplitMesh* split = NULL;
    check(tcSplitMeshCreate(&desc, &split));

    const uint32_t* order = NULL;
    size_t count = 0;
    check(tcSplitMeshIndices(split, &order, &count));
    for (size_t i = 0; i < count; ++i) sorted[i] = meshed[order[i]];

    TcBool found = 0;
    TcRange range;
    check(tcAllocatorAllocate(host->allocator, desc.vertexCount, &found, &range));
    if (!found) stop("the vertex buffer is full");
    check(tcUploadRingUpload(host->ring, host->vertexBuffer, range.offset * sizeof(Vertex), sorted,
                             range.size * sizeof(Vertex)));

    const TcSplitSection* sections = NULL;
    check(tcSplitMeshSections(split, &sections, &count));
    for (size_t i = 0; i < count; ++i) addSection(host, partKey(column, i), &sections[i], range.offset);
    tcSplitMeshDestroy(split);
}

/* A level camera at `eye`, turned `yaw` radians from -Z toward +X, with a 90 degree view from side to side. */
static void makeClipFromWorld(const float eye[3], float yaw, float matrix[16]) {
    const float nearPlane = 0.1F;
    const float up = (float)kExampleAspect;
    const float c = cosf(yaw);
    const float s = sinf(yaw);
    const float right = -(c * eye[0] + s * eye[2]);
    const float ahead = -(s * eye[0] - c * eye[2]);
    const float columns[4][4] = {
        {c, 0, s, s}, {0, up, 0, 0}, {s, 0, -c, -c}, {right, -up * eye[1], ahead - 2 * nearPlane, ahead}};
    memcpy(matrix, columns, sizeof columns);
}

static void drawCulled(const Host* host, TcView* view, const float clipFromWorld[16]) {
    TcCamera camera; /* Its origin stays at zero, because the vertices are in world space. */
    check(tcCameraInit(&camera, sizeof camera));
    for (int i = 0; i < 16; ++i) camera.clipFromOrigin[i] = clipFromWorld[i];
    camera.viewportWidth = kExampleWidth;
    camera.viewportHeight = kExampleHeight;
    check(tcViewSetCamera(view, &camera));

    TcDepthSource depth;
    check(tcDepthSourceInit(&depth, sizeof depth));
    depth.kind = TC_DEPTH_FRAMEBUFFER;
    depth.name = 0;

    check(tcCullerCullEarly(host->culler, view));
    check(tcBatchDraw(view, TC_PASS_PRIMARY, TC_PHASE_EARLY, 0));
    check(tcCullerCullLate(host->culler, view, &depth));
    check(tcBatchDraw(view, TC_PASS_PRIMARY, TC_PHASE_LATE, 0));
}

/* No range is ever freed here, so the buffer has no gaps and one call draws it all. */
static void drawUnculled(const Host* host) {
    TcAllocatorStats stats = {.structSize = sizeof stats};
    check(tcAllocatorStats(host->allocator, &stats));
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)stats.end);
}

int main(void) {
    HeadlessContext* context = headlessCreate(kExampleWidth, kExampleHeight, 0);
    if (!context) stop("no OpenGL 4.5 context");
    startHostLoader();

    GLuint vertexArray = 0;
    glGenVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    const GLuint program = exampleProgram(EXAMPLE_DIR "/columns.vert", "", EXAMPLE_DIR "/columns.frag");
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    const Host host = createHost();
    uint32_t columns = 0;
    for (int z = -kRadiusColumns; z < kRadiusColumns; ++z) {
        for (int x = -kRadiusColumns; x < kRadiusColumns; ++x) addColumn(&host, columns++, x, z);
    }
    TcView* view = NULL;
    check(tcCullerCreateView(host.culler, NULL, &view));

    for (int frame = 0; frame < kExampleFrames; ++frame) {
        const float eye[3] = {-30.4F + (float)frame, 41.6F, 100.3F};
        float clipFromWorld[16];
        makeClipFromWorld(eye, 0.07F * (float)frame, clipFromWorld);
        glUniformMatrix4fv(glGetUniformLocation(program, "clipFromWorld"), 1, GL_FALSE, clipFromWorld);
        exampleBeginUnculled();
        drawUnculled(&host);
        exampleBeginCulled();
        drawCulled(&host, view, clipFromWorld);
        exampleEndFrame();
    }
    const int status = exampleFinish("02-c99-columns.png");

    tcViewDestroy(view);
    tcUploadRingDestroy(host.ring);
    tcAllocatorDestroy(host.allocator);
    tcCullerDestroy(host.culler);
    headlessDestroy(context);
    return status;
}
