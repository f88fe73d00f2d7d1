#include "mesh/mesh_sections.hpp"

#include "mesh/mesh_strategy.hpp"

#include <string>

namespace viewer {
namespace {

class MeshSections final : public CulledMeshStrategy {
public:
    MeshSections(const MeshWorld& world, const VertexBuffers& buffers, terracull::TerrainCuller& culler)
        : CulledMeshStrategy(world, culler.createView()), buffers_(buffers), culler_(culler) {
        useIndices(buffers.pattern.name());
    }

    void cullLate(const terracull::DepthSource& depth) override { culler_.cullLate(view(), depth); }

private:
    void beginFrame(const terracull::Camera& camera) override {
        view().setCamera(camera);
        culler_.cullEarly(view());
    }

    void drawPass(terracull::Pass pass, terracull::Phase phase) override {
        for (std::uint32_t part = 0; const VertexBuffers::Page& page : buffers_.pagesOf(pass)) {
            useVertices(page.vertices.name());
            view().batch(pass).draw(phase, part++);
        }
    }

    const VertexBuffers& buffers_;
    terracull::TerrainCuller& culler_;
};

}  // namespace

terracull::TerrainCuller makeSectionCuller(const VertexBuffers& buffers, const terracull::CullerDesc& desc) {
    terracull::TerrainCuller culler(desc);
    for (const auto& [pass, drawnWith, doubleSided] : kMeshPasses) {
        const terracull::PassDesc passDesc{.sorted = pass == terracull::Pass::Sorted,
                                           .doubleSided = doubleSided,
                                           .gridAligned = true,
                                           .keepEdgeOn = !doubleSided};
        if (pass == drawnWith) {
            culler.passState(pass).configure(passDesc);
        } else {
            // It takes the lowest free index, which is the one that kMeshPasses gives it.
            culler.passes().add("double-sided " + std::to_string(static_cast<int>(drawnWith)), passDesc);
        }
        for (std::uint32_t part = 0; const VertexBuffers::Page& page : buffers.pagesOf(pass)) {
            for (const auto& [section, bounds, posts, base] : page.ranges) {
                culler.sections().set(
                    pass, section->key(),
                    {.origin = section->origin, .bounds = bounds, .posts = posts, .base = base, .buffer = part});
            }
            ++part;
        }
    }
    return culler;
}

std::unique_ptr<Strategy> makeMeshSections(const MeshWorld& world, const VertexBuffers& buffers,
                                           terracull::TerrainCuller& culler) {
    return std::make_unique<MeshSections>(world, buffers, culler);
}

}  // namespace viewer
