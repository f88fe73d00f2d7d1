#include "mesh/plain_draws.hpp"

#include "mesh/mesh_strategy.hpp"

namespace viewer {
namespace {

class PlainDraws final : public ViewlessMeshStrategy {
public:
    PlainDraws(const MeshWorld& world, const VertexBuffers& buffers, TranslucentOrder order)
        : ViewlessMeshStrategy(world), world_(world), buffers_(buffers), order_(order) {}

    void limitRange(float /*blocks*/) override {}
    [[nodiscard]] std::uint64_t quadsSubmitted(terracull::Pass pass) override {
        std::uint64_t faces = 0;
        for (const MeshWorld::Section& section : world_.sections)
            faces += section.mesh.layer(static_cast<terracull::Layer>(pass)).quads.size();
        return faces;
    }
    [[nodiscard]] terracull::ViewMemory memory() override { return {.tableBytes = ordered_.sizeBytes()}; }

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

    const MeshWorld& world_;
    const VertexBuffers& buffers_;
    TranslucentOrder order_;
    Buffer ordered_;
};

}  // namespace

std::unique_ptr<Strategy> makePlainDraws(const MeshWorld& world, const VertexBuffers& buffers, TranslucentOrder order) {
    return std::make_unique<PlainDraws>(world, buffers, order);
}

}  // namespace viewer
