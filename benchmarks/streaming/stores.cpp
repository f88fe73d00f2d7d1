#include "stores.hpp"

#include "mesh/vertices.hpp"

#include <terracull/mesh_store.hpp>

#include <glad/gl.h>
#include <glm/ext/matrix_transform.hpp>

#include <numeric>
#include <stdexcept>

namespace benchmarks {
namespace {

using namespace terracull;
using viewer::kMeshPasses;

GLuint linkDepthOnly(const std::string& vertexGlsl) {
    const std::string text = "#version 450\n" + vertexGlsl;
    const char* characters = text.c_str();
    const GLuint program = glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &characters);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) throw std::runtime_error("the benchmark's vertex shader did not link");
    return program;
}

class Quads final : public StreamedStore {
public:
    explicit Quads(const TerrainDesc& desc)
        : terrain_(desc),
          program_(linkDepthOnly(terrain_.vertexGlsl() +
                                 "\nvoid main() { gl_Position = terracullPosition(terracullCorner()); }")) {}

    void enqueue(std::vector<SectionUpdate> batch) override { terrain_.enqueue(std::move(batch)); }
    CommitResult commit(std::size_t uploadBytes) override { return terrain_.commit(uploadBytes); }
    TerrainCuller& culler() override { return terrain_.culler(); }
    [[nodiscard]] MemoryStats memory() const override { return terrain_.stats().memory; }

    void draw(const View& view, const Camera& /*camera*/, Phase phase) override {
        glUseProgram(program_);
        for (const Pass pass : {Pass::Primary, Pass::Second}) terrain_.draw(view, pass, phase);
    }

    [[nodiscard]] std::size_t faces() const override {
        const auto quads = terrain_.stats().quads;
        return std::reduce(quads.begin(), quads.end());
    }

private:
    Terrain terrain_;
    GLuint program_;
};

class Vertices final : public StreamedStore {
public:
    Vertices(const MeshStoreDesc& desc, std::span<const Shape> shapes)
        : store_(desc),
          world_{.shapes = shapes},
          program_(
              linkDepthOnly("layout(location = 0) in vec4 position; layout(location = 0) uniform mat4 clipFromWorld;"
                            "void main() { gl_Position = clipFromWorld * position; }")) {
        glCreateVertexArrays(1, &array_);
        glEnableVertexArrayAttrib(array_, 0);
        glVertexArrayAttribFormat(array_, 0, 3, GL_FLOAT, GL_FALSE, 0);
    }

    void enqueue(std::vector<SectionUpdate> batch) override {
        std::vector<std::array<viewer::PassVertices, kMeshPasses.size()>> made(batch.size());
        std::vector<std::array<PassMesh, kMeshPasses.size()>> meshes(batch.size());
        std::vector<MeshChunk> chunks;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            auto& [pos, mesh, leaf, words] = batch[i];
            chunks.push_back({.key = sectionKey(pos)});
            if (!mesh) continue;
            const viewer::MeshWorld::Section section{glm::ivec3(pos.x, pos.y, pos.z) * kSectionSize, std::move(*mesh)};
            for (std::size_t pass = 0; pass < kMeshPasses.size(); ++pass) {
                made[i][pass] = viewer::makeVertices(world_, section, kMeshPasses[pass]);
                meshes[i][pass] = {kMeshPasses[pass].pass, std::as_bytes(std::span(made[i][pass].vertices))};
            }
            chunks.back().meshes = meshes[i];
        }
        store_.enqueue(chunks);
    }

    CommitResult commit(std::size_t uploadBytes) override { return store_.commit(uploadBytes); }
    TerrainCuller& culler() override { return store_.culler(); }
    [[nodiscard]] MemoryStats memory() const override { return store_.stats().memory; }
    [[nodiscard]] std::size_t faces() const override { return store_.stats().gridFaces + store_.stats().otherFaces; }

    void draw(const View& view, const Camera& camera, Phase phase) override {
        const glm::mat4 clipFromWorld(glm::translate(camera.clipFromOrigin, -camera.origin));
        glUseProgram(program_);
        glUniformMatrix4fv(0, 1, GL_FALSE, &clipFromWorld[0][0]);
        glBindVertexArray(array_);
        for (const viewer::MeshPass& pass : kMeshPasses) {
            if (pass.pass == Pass::Sorted) continue;
            (pass.doubleSided ? glDisable : glEnable)(GL_CULL_FACE);
            store_.draw(view, pass.pass, phase,
                        [](GlName buffer) { glBindVertexBuffer(0, buffer, 0, sizeof(viewer::MeshVertex)); });
        }
    }

private:
    MeshStore store_;
    viewer::MeshWorld world_;
    GLuint program_;
    GLuint array_ = 0;
};

}  // namespace

std::unique_ptr<StreamedStore> makeStreamedStore(bool ofVertices, const CullerDesc& culler,
                                                 std::span<const Shape> shapes, std::size_t budgetBytes) {
    if (!ofVertices)
        return std::make_unique<Quads>(TerrainDesc{.culler = culler, .shapes = shapes, .budgetBytes = budgetBytes});
    MeshStoreDesc desc{.culler = culler,
                       .format = {.strideBytes = sizeof(viewer::MeshVertex), .quadIndices = viewer::kFaceIndices},
                       .passCount = kMeshPasses.size(),
                       .budgetBytes = budgetBytes};
    for (std::size_t i = 0; i < kMeshPasses.size(); ++i) desc.passes[i].doubleSided = kMeshPasses[i].doubleSided;
    return std::make_unique<Vertices>(desc, shapes);
}

}  // namespace benchmarks
