// The reference of the strategies that draw vertices: every face of the same vertices, in plain GL draws.
// Threads: the thread on which the context is current.
#pragma once

#include "mesh/translucent_order.hpp"
#include "render/strategy.hpp"

#include <memory>

namespace viewer {

/// `world` and `buffers` must outlive it.
std::unique_ptr<Strategy> makePlainDraws(const MeshWorld& world, const VertexBuffers& buffers, TranslucentOrder order);

}  // namespace viewer
