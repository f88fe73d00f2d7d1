// The faces of one of a host's meshes: where each lies, and what kind it is.
#pragma once

#include "mesh_store/vertex_format.hpp"

#include <glm/vector_relational.hpp>

namespace terracull::detail {

enum class Outline : std::uint8_t {
    Triangle,
    Quad,   ///< The triangles 0, 1, 2 and 0, 2, 3.
    Apart,  ///< Two triangles with no common edge.
};

enum class Overlay : std::uint8_t { OfNothing, OfOwnPass, OfLowerPass };

struct Face {
    glm::dvec3 low;
    glm::dvec3 high;
    std::array<std::uint32_t, 4> corners;  ///< Vertices, anticlockwise from the front. A triangle's last comes twice.
    Outline outline;
    Facing facing;  ///< Unassigned unless it is flat across an axis, and all of it points one way.
    bool onGrid;    ///< Its corners are those of its box, and whole numbers.
    Overlay overlay = Overlay::OfNothing;
};

class FaceSet {
public:
    /// Throws as MeshStore::set() does for bad input.
    FaceSet(const VertexFormat& format, const PassMesh& mesh, const glm::ivec3& chunkOrigin);

    /// The vertex that comes at place `i` of the format's pattern.
    [[nodiscard]] std::uint32_t vertexOf(std::uint32_t face, std::size_t i) const {
        const std::uint32_t element = face * format_.verticesPerFace + format_.pattern()[i];
        return indices_.empty() ? element : indices_[element];
    }

    std::vector<glm::dvec3> positions;  ///< From the grid's own origin, as all else here is.
    std::vector<Face> faces;

private:
    void readIndices(const PassMesh& mesh);
    [[nodiscard]] Face readFace(std::uint32_t index) const;
    void findCorners(const std::array<std::uint32_t, 6>& vertices, Face& face) const;
    void classify(Face& face) const;

    const VertexFormat& format_;
    std::vector<std::uint32_t> indices_;
};

/// Rounds down, for what fits an int. std::floor() is a call on most targets.
inline glm::ivec3 floorOf(const glm::dvec3& value) {
    const glm::ivec3 truncated(value);
    return truncated - glm::ivec3(glm::lessThan(value, glm::dvec3(truncated)));
}

inline glm::ivec3 ceilOf(const glm::dvec3& value) {
    return -floorOf(-value);
}

}  // namespace terracull::detail
