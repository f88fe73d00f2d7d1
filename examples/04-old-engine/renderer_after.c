/* Draws the columns as an engine of 2010 would: GLSL 120, no vertex array object, and a buffer for each column. */
#include <example_support.h>
#include <glad/gl.h>
#include <stddef.h>
#include <stdio.h>
#include <terracull/terracull.h>

#include "camera.h"
#include "renderer.h"

typedef struct Column {
    GLuint buffer; /* 0 in a free slot. It holds the layers one after another. */
    GLint starts[kLayerCount + 1];
    int x;
    int z;
} Column;

static GLuint program;
static Column columns[kSlotCount];
static TcMeshStore* store; /* Null where the driver cannot run it. */
static TcView* view;

static void check(TcStatus status) {
    if (status != TC_OK) exampleStop(tcLastError());
}

static void start(GetProcAddress getProcAddress) {
    if (!gladLoadGL(getProcAddress)) exampleStop("OpenGL did not load");
    printf("Rendering on %s\n", (const char*)glGetString(GL_RENDERER));
    program = exampleProgram(EXAMPLE_DIR "/blocks.vert", "", EXAMPLE_DIR "/blocks.frag");
    glEnable(GL_DEPTH_TEST);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    const TcMeshStoreDesc desc = {.structSize = sizeof desc,
                                  .loadGl = getProcAddress,
                                  .strideBytes = sizeof(Vertex),
                                  .verticesPerFace = 6,
                                  .gridOffset = {-0.5F, -0.5F, -0.5F},
                                  .doubleSided[kPlantLayer] = 1};
    if (tcMeshStoreCreate(&desc, &store) != TC_OK) printf("Drawing without terracull: %s\n", tcLastError());
    if (store) check(tcMeshStoreCreateView(store, NULL, &view));
}

static void setColumn(int slot, const ColumnMesh* mesh) {
    if (store) {
        TcMeshChunk chunk = {.structSize = sizeof chunk, .key = slot};
        for (int i = 0; i < kLayerCount; ++i) chunk.meshes[i] = (TcPassMesh){mesh->vertices[i], mesh->counts[i]};
        check(tcMeshStoreSet(store, &chunk));
        return;
    }
    Column* column = &columns[slot];
    column->x = mesh->x;
    column->z = mesh->z;
    for (int i = 0; i < kLayerCount; ++i) column->starts[i + 1] = column->starts[i] + mesh->counts[i];

    const GLsizeiptr stride = sizeof(Vertex);
    if (!column->buffer) glGenBuffers(1, &column->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, column->buffer);
    glBufferData(GL_ARRAY_BUFFER, column->starts[kLayerCount] * stride, NULL, GL_STATIC_DRAW);
    for (int i = 0; i < kLayerCount; ++i) {
        glBufferSubData(GL_ARRAY_BUFFER, column->starts[i] * stride, mesh->counts[i] * stride, mesh->vertices[i]);
    }
}

static void dropColumn(int slot) {
    if (store) check(tcMeshStoreRemove(store, slot, NULL));
    glDeleteBuffers(1, &columns[slot].buffer);
    columns[slot].buffer = 0;
}

static void setEnabled(GLenum capability, int enabled) {
    if (enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

static void useLayer(unsigned layer) {
    setEnabled(GL_CULL_FACE, layer != kPlantLayer);
    setEnabled(GL_BLEND, layer == kWaterLayer);
    glUniform1i(glGetUniformLocation(program, "cutOutBlades"), layer == kPlantLayer);
    glUniform1f(glGetUniformLocation(program, "opacity"), layer == kWaterLayer ? 0.7F : 1.0F);
}

static void pointAttribute(const char* name, GLint floats, size_t offsetBytes) {
    const GLuint location = (GLuint)glGetAttribLocation(program, name);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Vertex), (const void*)offsetBytes);
}

static void useBuffer(GLuint buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    pointAttribute("position", 3, offsetof(Vertex, position));
    pointAttribute("colour", 3, offsetof(Vertex, colour));
    pointAttribute("uv", 2, offsetof(Vertex, uv));
}

static void useLayerAndBuffer(TcPass layer, uint32_t buffer, void* user) {
    (void)user;
    useLayer(layer);
    useBuffer(buffer);
}

static void draw(const float clipFromWorld[16], int width, int height) {
    glViewport(0, 0, width, height);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "clipFromWorld"), 1, GL_FALSE, clipFromWorld);
    if (store) {
        const TcDepthSource window = {.structSize = sizeof window, .kind = TC_DEPTH_FRAMEBUFFER};
        check(tcViewSetMatrix(view, clipFromWorld, width, height));
        check(tcMeshStoreCullAndDraw(store, view, &window, useLayerAndBuffer, NULL));
        return;
    }
    for (unsigned layer = 0; layer < kLayerCount; ++layer) {
        useLayer(layer);
        for (const Column* column = columns; column < columns + kSlotCount; ++column) {
            if (!column->buffer || !cameraSeesColumn(clipFromWorld, column->x, column->z)) continue;
            useBuffer(column->buffer);
            glDrawArrays(GL_TRIANGLES, column->starts[layer], column->starts[layer + 1] - column->starts[layer]);
        }
    }
}

static void stop(void) {
    for (int slot = 0; slot < kSlotCount; ++slot) dropColumn(slot);
    glDeleteProgram(program);
    tcViewDestroy(view);
    tcMeshStoreDestroy(store);
}

const Renderer kRendererAfter = {start, setColumn, dropColumn, draw, stop};
