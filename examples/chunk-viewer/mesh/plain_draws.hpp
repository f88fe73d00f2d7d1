// The reference of the two mesh strategies: every face of the same vertices, in plain GL draws.
// Threads: the thread on which the context is current.
#pragma once

#include "mesh/translucent_order.hpp"
#include "render/strategy.hpp"

#include <memory>

namespace viewer {

/// `buffers` must outlive it. It calls no culler, so it has no View, and view() throws std::logic_error.
std::unique_ptr<Strategy> makePlainDraws(const MeshWorld& world, const VertexBuffers& buffers, TranslucentOrder order);

}  // namespace viewer
