// The order in which plain draws blend translucent faces, found on the CPU without terracull's culling or sorting.
// Threads: any.
#pragma once

#include "mesh/vertex_buffers.hpp"

#include <glm/vec4.hpp>

namespace viewer {

enum class TranslucentOrder {
    Sections,  ///< Sections go back to front, and the faces of each stay as they are stored.
    Faces,     ///< Every face goes back to front.
};

/// The indices of all faces of the sorted pass's `ranges`. `viewer` is MeshCameraBlock's.
std::vector<std::uint32_t> backToFront(std::span<const VertexBuffers::Range> ranges, const glm::vec4& viewer,
                                       TranslucentOrder order);

}  // namespace viewer
