// One section of a mesh, arranged for the GPU; see mesh_layout.glsl.
#pragma once

#include "mesh_store/split_faces.hpp"

namespace terracull::detail {

struct SectionLayout {
    glm::ivec3 origin{0};
    std::uint32_t level = 0;
    Posts posts{};  ///< In faces.
    bool overlaysLowerPass = false;
    std::uint32_t gridFaces = 0;
    std::uint32_t inexactFaces = 0;  ///< Translucent ones that can be out of order.

    std::vector<std::uint32_t> faces;  ///< In the order in which they are stored.
    std::vector<std::uint32_t> beforeHeader;
    std::vector<std::uint32_t> afterHeader;
    std::vector<std::uint32_t> clusters;
};

/// Groups the faces by facing, orders each group in space, and makes their proxies. Throws LimitExceeded.
[[nodiscard]] SectionLayout layOutOpaque(const FaceSet& set, const FaceGroup& group);

/// Builds the tree that orders the faces. Throws LimitExceeded.
[[nodiscard]] SectionLayout layOutTranslucent(const FaceSet& set, const FaceGroup& group);

}  // namespace terracull::detail
