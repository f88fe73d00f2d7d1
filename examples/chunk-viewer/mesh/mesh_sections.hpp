// `mesh-sections`: the viewer keeps its vertex buffers, and a TerrainCuller culls them down to facing ranges.
// Threads: the thread on which the context is current.
#pragma once

#include "mesh/vertex_buffers.hpp"
#include "render/strategy.hpp"

#include <memory>

namespace viewer {

/// A culler that knows every range of `buffers`.
terracull::TerrainCuller makeSectionCuller(const VertexBuffers& buffers, const terracull::CullerDesc& desc);

/// All three must outlive it.
std::unique_ptr<Strategy> makeMeshSections(const MeshWorld& world, const VertexBuffers& buffers,
                                           terracull::TerrainCuller& culler);

}  // namespace viewer
