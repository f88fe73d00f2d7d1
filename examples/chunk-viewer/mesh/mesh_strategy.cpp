#include "mesh/mesh_strategy.hpp"

#include "render/shader_constants.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

#include <stdexcept>

namespace viewer {
namespace {

constexpr GLuint kVertexBinding = 0;

}  // namespace

MeshStrategy::MeshStrategy(const MeshWorld& world) : origin_(world.origin) {
    const GLuint array = vertexArray_.name();
    glVertexArrayAttribFormat(array, glsl::kPositionAttribute, 3, GL_FLOAT, GL_FALSE, offsetof(MeshVertex, position));
    glVertexArrayAttribIFormat(array, glsl::kWordAttribute, 1, GL_UNSIGNED_INT, offsetof(MeshVertex, word));
    for (const GLuint attribute : {glsl::kPositionAttribute, glsl::kWordAttribute}) {
        glVertexArrayAttribBinding(array, attribute, kVertexBinding);
        glEnableVertexArrayAttrib(array, attribute);
    }
}

void MeshStrategy::cullEarly(const terracull::Camera& camera) {
    observeFrom(camera);
    beginFrame({.clipFromOrigin = block_.clipFromWorld, .viewport = camera.viewport, .clip = camera.clip});
}

void MeshStrategy::observeFrom(const terracull::Camera& camera) {
    const auto row = [&](int index) { return glm::dvec3(glm::row(camera.clipFromOrigin, index)); };
    const glm::dvec3 eye = camera.origin - origin_;
    const bool parallel = row(3) == glm::dvec3(0.0);
    block_ = {.clipFromWorld = glm::translate(camera.clipFromOrigin, -eye),
              .eye = glm::dvec4(eye, 1.0),
              .viewer = parallel ? glm::dvec4(glm::normalize(glm::cross(row(0), row(1))), 0.0) : glm::dvec4(eye, 1.0)};
    blockBuffer_.write(std::span(&block_, 1));
}

void MeshStrategy::draw(terracull::Pass pass, terracull::Phase phase) {
    glBindVertexArray(vertexArray_.name());
    glBindBufferBase(GL_UNIFORM_BUFFER, glsl::kMeshCameraBinding, blockBuffer_.name());
    for (const MeshPass& meshPass : kMeshPasses) {
        if (meshPass.drawnWith != pass) continue;
        if (!meshPass.doubleSided) glEnable(GL_CULL_FACE);
        drawPass(meshPass.pass, phase);
        glDisable(GL_CULL_FACE);
    }
}

void MeshStrategy::useVertices(GLuint buffer) const {
    glVertexArrayVertexBuffer(vertexArray_.name(), kVertexBinding, buffer, 0, sizeof(MeshVertex));
}

void MeshStrategy::useIndices(GLuint buffer) const {
    glVertexArrayElementBuffer(vertexArray_.name(), buffer);
}

terracull::View& ViewlessMeshStrategy::view() {
    throw std::logic_error("this strategy has no view");
}

std::uint64_t CulledMeshStrategy::quadsSubmitted(terracull::Pass pass) {
    const terracull::ViewReport& report = view_.report();
    std::uint64_t faces = 0;
    for (const MeshPass& meshPass : kMeshPasses) {
        const auto& byPhase = report.passes[static_cast<std::size_t>(meshPass.pass)].primitives;
        if (meshPass.drawnWith == pass) faces += std::uint64_t{byPhase[0]} + byPhase[1];
    }
    return faces;
}

}  // namespace viewer
