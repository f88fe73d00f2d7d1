// `mesh-faces`: a MeshStore keeps the viewer's vertices, and culls them down to single faces.
// Threads: the thread on which the context is current.
#pragma once

#include "mesh/vertices.hpp"
#include "render/strategy.hpp"

#include <terracull/mesh_store.hpp>

#include <memory>

namespace viewer {

/// A store that holds each section of `world` as a chunk, under the section's key.
terracull::MeshStore makeMeshStore(const MeshWorld& world, const terracull::CullerDesc& desc);

/// `store` must outlive it.
std::unique_ptr<Strategy> makeMeshFaces(const MeshWorld& world, terracull::MeshStore& store);

}  // namespace viewer
