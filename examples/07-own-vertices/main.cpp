// An engine's own vertices and shaders, in all three passes, culled to single faces by a MeshStore.
#include <terracull/mesh_store.hpp>

#include "mesher.hpp"

#include <glad/gl.h>
#include <headless_context.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iostream>

using namespace terracull;

namespace {

GLuint program = 0;

void useStateOf(Pass pass) {
    glUniform1i(glGetUniformLocation(program, "cutout"), pass == Pass::Second ? 1 : 0);
    (pass == Pass::Second ? glDisable : glEnable)(GL_CULL_FACE);
    (pass == Pass::Sorted ? glEnable : glDisable)(GL_BLEND);
}

void bindVertices(GlName buffer) {
    glBindVertexBuffer(0, buffer, 0, sizeof(Vertex));
}

void setUpGl() {
    program = exampleProgram(EXAMPLE_DIR "/chunks.vert", "", EXAMPLE_DIR "/chunks.frag");
    glUseProgram(program);
    GLuint vertexArray = 0;
    glCreateVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, position));
    glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Vertex, colour));
    for (const GLuint attribute : {0, 1}) {
        glVertexAttribBinding(attribute, 0);
        glEnableVertexAttribArray(attribute);
    }
    glEnable(GL_DEPTH_TEST);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

/// How the engine would draw without terracull, for the comparison alone.
struct PlainDraws {
    void add(Pass pass, const std::vector<Vertex>& quads) {
        for (std::size_t first = 0; first < quads.size(); first += 4) {
            for (const int corner : {0, 1, 2, 0, 2, 3}) triangles[int(pass)].push_back(quads[first + corner]);
        }
    }

    void draw(Pass pass) const {
        const std::span vertices(triangles[int(pass)]);
        GLuint buffer = 0;
        glCreateBuffers(1, &buffer);
        glNamedBufferStorage(buffer, GLsizeiptr(vertices.size_bytes()), vertices.data(), 0);
        useStateOf(pass);
        bindVertices(buffer);
        glDrawArrays(GL_TRIANGLES, 0, GLsizei(vertices.size()));
        glDeleteBuffers(1, &buffer);
    }

    std::array<std::vector<Vertex>, 3> triangles;
};

}  // namespace

int main() try {
    constexpr int kWidth = kExampleWidth, kHeight = kExampleHeight;
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(headlessCreate(kWidth, kHeight, 0),
                                                                               headlessDestroy);
    const auto getProcAddress = headlessGetProcAddress;
    if (!context || !gladLoadGL(getProcAddress)) throw std::runtime_error("no OpenGL 4.5 context");
    setUpGl();

    MeshStoreDesc desc{.culler = {.loadGl = getProcAddress}, .format = {.strideBytes = sizeof(Vertex)}};
    desc.passes[int(Pass::Second)].doubleSided = true;
    MeshStore store(desc);
    View view = store.createView();

    PlainDraws plain;
    for (std::uint64_t chunkId = 0; chunkId < 144; ++chunkId) {
        const Chunk chunk = meshChunk(int(chunkId % 12) - 6, int(chunkId / 12) - 6);
        const PassMesh meshes[] = {{Pass::Primary, std::as_bytes(std::span(chunk.solid))},
                                   {Pass::Second, std::as_bytes(std::span(chunk.plants))},
                                   {Pass::Sorted, std::as_bytes(std::span(chunk.water))}};
        store.set({.key = chunkId, .meshes = meshes});
        plain.add(Pass::Primary, chunk.solid);
        plain.add(Pass::Second, chunk.plants);
        plain.add(Pass::Sorted, chunk.water);
    }

    for (int frame = 0; frame < kExampleFrames; ++frame) {
        const glm::dvec3 eye(-90.3 + frame, 58.6, -80.7);
        const glm::mat4 clipFromWorld = glm::perspective(1.2, kExampleAspect, 0.1, 500.0) *
                                        glm::lookAt(eye, eye + glm::dvec3(1, -0.4, 0.4 + 0.1 * frame), {0, 1, 0});
        glUniformMatrix4fv(glGetUniformLocation(program, "clipFromWorld"), 1, GL_FALSE, &clipFromWorld[0][0]);
        exampleBeginUnculled();
        for (const Pass pass : {Pass::Primary, Pass::Second, Pass::Sorted}) plain.draw(pass);

        exampleBeginCulled();
        const auto draw = [&](Pass pass, Phase phase) {
            useStateOf(pass);
            store.draw(view, pass, phase, bindVertices);
        };
        view.setCamera({.clipFromOrigin = clipFromWorld, .viewport = {0, 0, kWidth, kHeight}});
        store.cullEarly(view);
        for (const Pass pass : {Pass::Primary, Pass::Second}) draw(pass, Phase::Early);
        store.cullLate(view, DepthSource::framebuffer(0));
        for (const Pass pass : {Pass::Primary, Pass::Second, Pass::Sorted}) draw(pass, Phase::Late);
        exampleEndFrame();
    }
    return exampleFinish("07-own-vertices.png");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
