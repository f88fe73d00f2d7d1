// What the strategies that draw MeshVertex have in common: the camera, the vertex array and face culling.
// Threads: the thread on which the context is current.
#pragma once

#include "mesh/vertices.hpp"
#include "render/gl_objects.hpp"
#include "render/strategy.hpp"

#include <glm/mat4x4.hpp>

namespace viewer {

/// The uniform block of render/shaders/mesh_vertex.glsl. Positions count from MeshWorld::origin.
struct MeshCameraBlock {
    glm::mat4 clipFromWorld{0.0F};
    glm::vec4 eye{0.0F};
    /// The eye, with a w of 1. Under a parallel projection, the direction toward the viewer, with a w of 0.
    glm::vec4 viewer{0.0F};
};

/// The cameras that it is given have their eye as their origin, as makeCamera()'s do.
class MeshStrategy : public Strategy {
public:
    void cullEarly(const terracull::Camera& camera) final;
    void draw(terracull::Pass pass, terracull::Phase phase) final;
    void observeFrom(const terracull::Camera& camera) final;
    [[nodiscard]] bool drawsMeshVertices() const final { return true; }

protected:
    explicit MeshStrategy(const MeshWorld& world);

    /// `camera` has the very matrix that the vertex shader has, and its origin at zero.
    virtual void beginFrame(const terracull::Camera& camera) = 0;
    /// The vertex array is bound, and GL_CULL_FACE is as the pass needs.
    virtual void drawPass(terracull::Pass pass, terracull::Phase phase) = 0;

    void useVertices(GLuint buffer) const;
    void useIndices(GLuint buffer) const;
    [[nodiscard]] const MeshCameraBlock& cameraBlock() const { return block_; }

private:
    glm::dvec3 origin_;
    MeshCameraBlock block_;
    Buffer blockBuffer_{"mesh camera", sizeof(MeshCameraBlock)};
    VertexArray vertexArray_ = makeVertexArray();
};

/// One that calls no culler, and draws everything in the late phase.
class ViewlessMeshStrategy : public MeshStrategy {
public:
    void cullLate(const terracull::DepthSource& /*depth*/) final {}
    [[nodiscard]] bool readsDepth() const final { return false; }
    /// Throws std::logic_error.
    [[nodiscard]] terracull::View& view() final;

protected:
    using MeshStrategy::MeshStrategy;
};

/// One that terracull culls for.
class CulledMeshStrategy : public MeshStrategy {
public:
    [[nodiscard]] bool readsDepth() const final { return view_.settings().occlusion; }
    [[nodiscard]] std::uint64_t quadsSubmitted(terracull::Pass pass) final;
    [[nodiscard]] terracull::View& view() final { return view_; }

protected:
    CulledMeshStrategy(const MeshWorld& world, terracull::View view) : MeshStrategy(world), view_(std::move(view)) {}

private:
    terracull::View view_;
};

}  // namespace viewer
