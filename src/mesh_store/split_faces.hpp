// Parts a mesh's faces into sections. No face is cut, so a section's box may reach past its cell.
#pragma once

#include "mesh_store/face_set.hpp"

namespace terracull::detail {

/// With more, a thread's share of a section would pass the software driver's loop limit.
inline constexpr std::size_t kMostSectionFaces = 65536;

struct FaceGroup {
    glm::ivec3 cellOrigin{0};
    glm::ivec3 low{0};  ///< The box of its faces, rounded outward.
    glm::ivec3 high{0};
    std::vector<std::uint32_t> faces;  ///< In the mesh's order.
};

/// A face goes to the cell that holds the centre of its box, and one between two cells to the one behind it. With
/// `bordersApart`, the faces on each side of a cell are a group of their own. Throws LimitExceeded.
[[nodiscard]] std::vector<FaceGroup> splitFaces(std::span<const Face> faces, const glm::ivec3& cellSize,
                                                bool bordersApart);

/// The lowest level at which 16 cells reach so many blocks. Throws LimitExceeded.
[[nodiscard]] std::uint32_t levelToSpan(const glm::ivec3& blocks, const FaceGroup& group);

}  // namespace terracull::detail
