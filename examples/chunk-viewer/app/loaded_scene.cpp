#include "app/loaded_scene.hpp"

#include "app/strategy_by_name.hpp"
#include "bench/baselines.hpp"
#include "mesh/mesh_faces.hpp"
#include "mesh/mesh_sections.hpp"
#include "mesh/plain_draws.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace viewer {

LoadedScene::LoadedScene(Scene& scene)
    : scene_(scene),
      meshes_{.origin = glm::ivec3(glm::floor(scene.path().at(0).eye)) & -terracull::kSectionSize,
              .shapes = scene.world().blocks().palette().shapes} {
    const std::vector<std::string>& strategies = scene.options().strategies;
    const bool searches = std::ranges::count(strategies, "cpu-graph") > 0;
    std::mutex mutex;
    std::vector<Survey::Found> found;
    const SectionObserver collect = [&](const terracull::SectionPos& pos, const auto* cells, const auto& mesh) {
        const glm::ivec3 place(pos.x, pos.y, pos.z);
        const bool floods = searches && cells != nullptr;
        const SolidCells solid = floods ? findSolidCells(*cells, scene.world().blocks().palette()) : SolidCells{};
        const Connectivity joined = floods ? findConnectivity(solid) : kOpenAir;
        const std::scoped_lock lock(mutex);
        if (floods) found.push_back({place, joined, solid});
        if (mesh.quadCount() != 0) meshes_.sections.push_back({place * terracull::kSectionSize - meshes_.origin, mesh});
    };
    const SectionBox box = scene.load(std::ranges::any_of(strategies, drawsVertices) ? collect : SectionObserver{});

    // Workers finish in any order, and a run should not depend on it.
    std::ranges::sort(meshes_.sections, {}, [](const MeshWorld::Section& section) {
        return std::tuple(section.origin.z, section.origin.x, section.origin.y);
    });
    if (std::ranges::any_of(strategies, isBaseline)) survey_.emplace(meshes_, buffers(), box, found);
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
    if (!survey_ || !isBaseline(name)) return viewer::makeStrategy(name, scene_);
    if (name == "cpu-frustum") return makeCpuFrustum(*survey_);
    if (name == "cpu-graph") return makeCpuGraph(*survey_);
    return makeGpuFrustum(*survey_, scene_.terrain().culler().driver().indirectCount);
}

StrategyFactory LoadedScene::referenceOf(std::string_view name) {
    if (!drawsVertices(name)) return {};
    const TranslucentOrder order = name == kMeshFaces ? TranslucentOrder::Faces : TranslucentOrder::Sections;
    return [this, order] { return makePlainDraws(meshes_, buffers(), order); };
}

terracull::MemoryStats LoadedScene::memoryOf(std::string_view name) const {
    if (name == kMeshFaces && store_) return store_->stats().memory;
    if (!drawsVertices(name)) return scene_.terrain().stats().memory;
    terracull::MemoryStats memory = name == kMeshSections && culler_ ? culler_->memory() : terracull::MemoryStats{};
    memory.liveBytes += vertexBufferBytes();
    memory.reservedBytes += vertexBufferBytes();
    return memory;
}

}  // namespace viewer
