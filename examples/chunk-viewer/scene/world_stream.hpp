#pragma once

#include "scene/mesh_workers.hpp"

#include <set>

namespace viewer {

/// Streams a World into a Terrain: terracull::Streamer says what to make, and workers make it.
/// Threads: the one on which the context is current.
class WorldStream {
public:
    /// `maker` reads `world`. That and the terrain must outlive it. It chooses `desc.maxTasks` itself.
    WorldStream(World& world, terracull::Terrain& terrain, const SectionMaker& maker, terracull::StreamerDesc desc,
                unsigned threads);

    /// Before each frame that `view` draws through `camera`. Rethrows what a worker threw.
    void update(terracull::View& view, const terracull::Camera& camera, std::size_t uploadBytes);
    /// The same, until all that is known to be needed has loaded. Returns whether anything had to be made.
    bool finish(terracull::View& view, const terracull::Camera& camera);

    /// Changes a block, unless it lies where nothing is ever loaded. The next update() shows it.
    bool setBlock(const glm::ivec3& block, BlockId id);

    /// As StreamStep::pending.
    [[nodiscard]] std::size_t pending() const { return pending_; }

private:
    using Block = std::array<int, 3>;

    World& world_;
    const terracull::StreamerDesc desc_;
    terracull::Streamer streamer_;
    MeshWorkers workers_;
    std::size_t pending_ = 0;
    std::size_t asked_ = 0;
    std::set<Block> changed_;
    bool metBudget_ = false;
};

}  // namespace viewer
