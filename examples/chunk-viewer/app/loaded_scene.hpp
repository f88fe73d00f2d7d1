// A scene that is loaded once, and all that its options' strategies keep beside its Terrain.
#pragma once

#include "bench/survey.hpp"
#include "mesh/vertex_buffers.hpp"

#include <terracull/mesh_store.hpp>

#include <optional>

namespace viewer {

class LoadedScene {
public:
    /// Loads `scene`, which must outlive it.
    explicit LoadedScene(Scene& scene);
    LoadedScene(const LoadedScene&) = delete;
    LoadedScene& operator=(const LoadedScene&) = delete;

    /// `name` is one of the options' strategies. What these two make must be destroyed first.
    [[nodiscard]] std::unique_ptr<Strategy> makeStrategy(std::string_view name);
    /// Makes what `verify` compares a strategy with. It is empty for those whose reference is the Terrain's.
    [[nodiscard]] StrategyFactory referenceOf(std::string_view name);

    /// The GPU memory that the world takes under a strategy that has been made.
    [[nodiscard]] terracull::MemoryStats memoryOf(std::string_view name) const;
    /// Of the viewer's own, which the baselines and `mesh-sections` share.
    [[nodiscard]] std::size_t vertexBufferBytes() const { return buffers_ ? buffers_->sizeBytes() : 0; }
    /// Empty until `mesh-faces` has been made.
    [[nodiscard]] const std::optional<terracull::MeshStore>& meshStore() const { return store_; }

private:
    [[nodiscard]] const VertexBuffers& buffers();

    Scene& scene_;
    MeshWorld meshes_;
    std::optional<VertexBuffers> buffers_;
    std::optional<Survey> survey_;
    std::optional<terracull::TerrainCuller> culler_;
    std::optional<terracull::MeshStore> store_;
};

}  // namespace viewer
