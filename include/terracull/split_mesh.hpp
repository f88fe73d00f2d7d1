// Sorts a host's finished mesh by section and by facing, which is all that the culler asks of a mesh. Needs no GL.
// Threads: any.
#pragma once

#include <terracull/section.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <variant>
#include <vector>

namespace terracull {

struct SplitMeshDesc {
    /// Required. Called on the caller's thread, with numbers below `vertexCount`, perhaps several times for each.
    std::function<glm::vec3(std::uint32_t vertex)> readPosition = nullptr;
    std::uint32_t vertexCount = 0;
    /// Without indices, the vertices are taken in order.
    std::variant<std::monostate, std::span<const std::uint16_t>, std::span<const std::uint32_t>> indices = {};
    /// How many vertices, or indices, in a row stay together: 3 for a triangle, 6 for two, or 4 for a quad that is
    /// drawn as triangles (0, 1, 2) and (0, 2, 3).
    int elementsPerPrimitive = 3;
    glm::ivec3 sectionSize{kSectionSize};
    bool clockwise = false;  ///< True if front faces wind clockwise, seen from outside in right-handed coordinates.
};

struct SplitMesh {
    struct Section {
        glm::ivec3 origin{0};  ///< A multiple of the section size, in the mesh's coordinates.
        Bounds bounds;         ///< Relative to the origin. Primitives are never cut, so it may reach past the section.
        Posts posts{};         ///< Positions in `indices`.
    };

    std::vector<Section> sections;  ///< Those that hold a primitive, ascending by origin: X first, then Y, then Z.
    /// The mesh's vertex numbers in their new order. Use them as the index buffer; or, for a mesh without indices,
    /// make vertex `i` of the new buffer a copy of vertex `indices[i]` of the old.
    std::vector<std::uint32_t> indices;
};

/// A primitive goes to the section that holds the centre of its box; a face between two goes to the one behind it.
/// It gets a facing only if all its triangles point exactly that way, not counting those of no area. Within a facing,
/// primitives keep their order. Leave double-sided geometry out, or register its sections with ungroupedPosts().
///
/// Throws InvalidBounds for a position that is not finite, RangePastBuffer for an index of `vertexCount` or more,
/// CoordinateOutOfRange for a section whose origin does not fit 32 bits, LimitExceeded for 2^32 indices or more, and
/// InvalidArgument for any other bad field, such as a count that ends inside a primitive.
TERRACULL_API SplitMesh splitMesh(const SplitMeshDesc& desc);

}  // namespace terracull
