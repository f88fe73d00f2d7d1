#include "mesh/mesh_faces.hpp"

#include "mesh/mesh_strategy.hpp"

namespace viewer {
namespace {

class MeshFaces final : public CulledMeshStrategy {
public:
    MeshFaces(const MeshWorld& world, terracull::MeshStore& store)
        : CulledMeshStrategy(world, store.createView()), store_(store) {}

    void cullLate(const terracull::DepthSource& depth) override { store_.cullLate(view(), depth); }

private:
    void beginFrame(const terracull::Camera& camera) override {
        view().setCamera(camera);
        store_.cullEarly(view());
    }

    void drawPass(terracull::Pass pass, terracull::Phase phase) override {
        store_.draw(view(), pass, phase, [this](terracull::GlName buffer) { useVertices(buffer); });
    }

    terracull::MeshStore& store_;
};

}  // namespace

terracull::MeshStore makeMeshStore(const MeshWorld& world, const terracull::CullerDesc& desc) {
    terracull::MeshStoreDesc storeDesc{.culler = desc,
                                       .format = {.strideBytes = sizeof(MeshVertex), .quadIndices = kFaceIndices},
                                       .passCount = kMeshPasses.size()};
    for (std::size_t i = 0; i < kMeshPasses.size(); ++i) storeDesc.passes[i].doubleSided = kMeshPasses[i].doubleSided;
    terracull::MeshStore store(storeDesc);

    for (const MeshWorld::Section& section : world.sections) {
        std::array<PassVertices, kMeshPasses.size()> made;
        std::array<terracull::PassMesh, kMeshPasses.size()> meshes;
        for (std::size_t i = 0; i < kMeshPasses.size(); ++i) {
            made[i] = makeVertices(world, section, kMeshPasses[i]);
            meshes[i] = {kMeshPasses[i].pass, std::as_bytes(std::span(made[i].vertices))};
        }
        store.set({.key = section.key(), .meshes = meshes});
    }
    return store;
}

std::unique_ptr<Strategy> makeMeshFaces(const MeshWorld& world, terracull::MeshStore& store) {
    return std::make_unique<MeshFaces>(world, store);
}

}  // namespace viewer
