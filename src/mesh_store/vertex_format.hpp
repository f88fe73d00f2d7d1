// A MeshFormat that has been checked, and the reading of positions through it.
#pragma once

#include <terracull/mesh_store.hpp>

#include <vector>

namespace terracull::detail {

class VertexFormat : public MeshFormat {
public:
    /// Throws InvalidArgument.
    explicit VertexFormat(const MeshFormat& format);

    /// Where each vertex is, from the grid's own origin. Throws InvalidBounds or CoordinateOutOfRange.
    [[nodiscard]] std::vector<glm::dvec3> readPositions(std::span<const std::byte> vertices,
                                                        const glm::ivec3& chunkOrigin) const;

    /// Which of a face's vertices, or indices, make its one or two triangles.
    [[nodiscard]] std::span<const std::uint8_t> pattern() const { return std::span(pattern_).first(indicesPerFace()); }
    [[nodiscard]] std::uint32_t indicesPerFace() const { return verticesPerFace == 3 ? 3 : 6; }
    /// Without own indices vertices are placed by whole faces, so gl_VertexID still tells a vertex's place in its face.
    [[nodiscard]] std::uint32_t verticesPerUnit() const { return indexBits == 0 ? verticesPerFace : 1; }

private:
    std::array<std::uint8_t, 6> pattern_{0, 1, 2, 3, 4, 5};
};

}  // namespace terracull::detail
