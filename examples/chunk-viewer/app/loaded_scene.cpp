#include "app/loaded_scene.hpp"

#include "app/strategy_by_name.hpp"
#include "mesh/mesh_faces.hpp"
#include "mesh/mesh_sections.hpp"
#include "mesh/plain_draws.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace viewer {

LoadedScene::LoadedScene(Scene& scene)
    : scene_(scene),
      meshes_{.origin = glm::ivec3(glm::floor(scene.path().at(0).eye)) & -terracull::kSectionSize,
              .shapes = scene.world().blocks().palette().shapes},
      survey_(scene, meshCollector()) {
    // Workers finish in any order, and a run should not depend on it.
    std::ranges::sort(meshes_.sections, {}, [](const MeshWorld::Section& section) {
        return std::tuple(section.origin.z, section.origin.x, section.origin.y);
    });
}

SectionObserver LoadedScene::meshCollector() {
    if (std::ranges::none_of(scene_.options().strategies, isMeshStrategy)) return {};
    return [this](const terracull::SectionPos& pos, const auto* /*cells*/, const terracull::SectionMesh& mesh) {
        if (mesh.quadCount() == 0) return;
        const std::scoped_lock lock(loading_);
        meshes_.sections.push_back({glm::ivec3(pos.x, pos.y, pos.z) * terracull::kSectionSize - meshes_.origin, mesh});
    };
}

const VertexBuffers& LoadedScene::buffers() {
    return buffers_ ? *buffers_ : buffers_.emplace(meshes_);
}

std::unique_ptr<Strategy> LoadedScene::makeStrategy(std::string_view name) {
    if (name == kMeshSections) {
        if (!culler_) culler_ = makeSectionCuller(buffers(), scene_.cullerDesc());
        return makeMeshSections(meshes_, buffers(), *culler_);
    }
    if (name == kMeshFaces) {
        if (!store_) store_ = makeMeshStore(meshes_, scene_.cullerDesc());
        return makeMeshFaces(meshes_, *store_);
    }
    return viewer::makeStrategy(name, scene_, &survey_);
}

StrategyFactory LoadedScene::referenceOf(std::string_view name) {
    if (!isMeshStrategy(name)) return {};
    const TranslucentOrder order = name == kMeshFaces ? TranslucentOrder::Faces : TranslucentOrder::Sections;
    return [this, order] { return makePlainDraws(meshes_, buffers(), order); };
}

terracull::MemoryStats LoadedScene::memoryOf(std::string_view name) const {
    if (name == kMeshFaces && store_) return store_->stats().memory;
    if (name == kMeshSections && culler_ && buffers_) {
        terracull::MemoryStats memory = culler_->memory();
        memory.liveBytes += buffers_->sizeBytes();
        memory.reservedBytes += buffers_->sizeBytes();
        return memory;
    }
    return scene_.terrain().stats().memory;
}

}  // namespace viewer
