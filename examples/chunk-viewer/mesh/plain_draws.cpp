#include "mesh/plain_draws.hpp"

#include "mesh/mesh_strategy.hpp"

#include <stdexcept>

namespace viewer {
namespace {

class PlainDraws final : public MeshStrategy {
public:
    PlainDraws(const MeshWorld& world, const VertexBuffers& buffers, TranslucentOrder order)
        : MeshStrategy(world), buffers_(buffers), order_(order) {
        for (const MeshWorld::Section& section : world.sections) {
            solidFaces_ += section.mesh.layer(terracull::Layer::Solid).quads.size();
        }
    }

    void cullLate(const terracull::DepthSource& /*depth*/) override {}
    [[nodiscard]] bool readsDepth() const override { return false; }
    [[nodiscard]] std::uint64_t quadsSubmitted() override { return solidFaces_; }
    [[nodiscard]] terracull::View& view() override { throw std::logic_error("plain draws have no view"); }

private:
    void beginFrame(const terracull::Camera& /*camera*/) override {}

    void drawPass(terracull::Pass pass, terracull::Phase phase) override {
        if (phase == terracull::Phase::Early) return;
        for (const VertexBuffers::Page& page : buffers_.pagesOf(pass)) {
            useVertices(page.vertices.name());
            if (pass == terracull::Pass::Sorted) {
                drawBackToFront(page);
            } else {
                drawAsStored(page);
            }
        }
    }

    void drawAsStored(const VertexBuffers::Page& page) const {
        useIndices(buffers_.pattern.name());
        for (const VertexBuffers::Range& range : page.ranges) {
            const auto count = static_cast<GLsizei>(range.posts.back() / kFaceVertices * kFaceIndices.size());
            glDrawElementsBaseVertex(GL_TRIANGLES, count, GL_UNSIGNED_INT, nullptr, static_cast<GLint>(range.base));
        }
    }

    void drawBackToFront(const VertexBuffers::Page& page) {
        const std::vector<std::uint32_t> indices = backToFront(page.ranges, cameraBlock().viewer, order_);
        if (!ordered_) ordered_ = Buffer("ordered indices", indices.size() * sizeof(std::uint32_t));
        ordered_.write(std::span(indices));
        useIndices(ordered_.name());
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT, nullptr);
    }

    const VertexBuffers& buffers_;
    TranslucentOrder order_;
    std::uint64_t solidFaces_ = 0;
    Buffer ordered_;
};

}  // namespace

std::unique_ptr<Strategy> makePlainDraws(const MeshWorld& world, const VertexBuffers& buffers, TranslucentOrder order) {
    return std::make_unique<PlainDraws>(world, buffers, order);
}

}  // namespace viewer
