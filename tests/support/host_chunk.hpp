// A chunk's faces as the vertices and indices of some engine. Needs no GL.
#pragma once

#include "support/faces.hpp"

#include <terracull/mesh_store.hpp>

#include <string_view>

namespace terracull::test {

/// What a vertex's position counts from, and how the vertex shader learns of that.
enum class Space {
    World,            ///< Camera::origin is zero, and the camera is one float matrix.
    WorldFromCamera,  ///< The shader subtracts Camera::origin.
    ChunkByAttribute,
    ChunkByStorage,
};

/// An engine. The tests describe worlds and cameras with Y up and corners on whole numbers, whatever it says here.
struct MeshSetup {
    std::string_view name = "Plain";
    Space space = Space::ChunkByAttribute;
    PositionType positionType = PositionType::Float;
    bool packed = false;  ///< Ten bits to a coordinate instead, which only a callback can read.
    double scale = 1;
    glm::dvec3 offset{0.0};
    std::uint32_t leadingBytes = 0;  ///< Of rubbish, before the position.
    std::uint32_t trailingBytes = 0;
    int indexBits = 0;
    bool welded = false;  ///< Indexed faces share vertices, and so have no ids of their own.
    int verticesPerFace = 4;
    std::array<std::uint8_t, 6> quadIndices{0, 1, 2, 0, 2, 3};
    bool clockwise = false;
    float gridOffset = 0;
    int upAxis = 1;
    glm::ivec3 chunkSize{kSectionSize};  ///< Multiples of 16.
    glm::ivec3 sortCellSize{kSectionSize};
    bool merged = true;             ///< Otherwise each side of a block is a face.
    bool doubleSidedCutout = true;  ///< Otherwise a double-sided face is two faces.
    float padding = 0;
    std::uint32_t passCount = 3;  ///< With more, dirt is in pass 3.
    bool indirectCount = true;
    std::size_t pageBytes = std::size_t{1} << 30;
    std::size_t budgetBytes = SIZE_MAX;

    friend bool operator==(const MeshSetup&, const MeshSetup&) = default;

    [[nodiscard]] bool chunkRelative() const { return space >= Space::ChunkByAttribute; }
    [[nodiscard]] std::uint32_t tagsOffsetBytes() const;
    [[nodiscard]] MeshFormat format() const;
    /// Turns the axes so that Y becomes `upAxis`.
    template <typename Vector>
    [[nodiscard]] Vector turned(const Vector& v) const {
        return {v[(4 - upAxis) % 3], v[(5 - upAxis) % 3], v[(6 - upAxis) % 3]};
    }
};

/// What follows the position in each vertex.
struct VertexTags {
    std::uint32_t word = 0;  ///< The chunk's.
    std::uint32_t face = 0;  ///< Its number in the chunk, below 2^24; and above that, its layerValue() less one.
};

/// Faces by pass, relative to a chunk's origin.
using ChunkFaces = std::vector<std::vector<Face>>;

struct HostChunk {
    struct Part {
        std::vector<std::byte> vertices;
        std::vector<std::uint16_t> narrowIndices;
        std::vector<std::uint32_t> wideIndices;
        std::vector<std::uint32_t> triangles;  ///< The indices of a plain draw.
        std::uint32_t firstFace = 0;
    };

    HostChunk(const MeshSetup& setup, std::uint64_t chunkKey, const glm::ivec3& chunkOrigin, const ChunkFaces& faces,
              std::uint32_t chunkWord = 0);
    HostChunk(HostChunk&&) = default;
    HostChunk& operator=(HostChunk&&) = default;

    /// It points into this object.
    [[nodiscard]] MeshChunk desc() const { return {key, meshes, origin, word}; }
    [[nodiscard]] std::size_t bytes() const;

    std::uint64_t key;
    glm::ivec3 origin;  ///< In the engine's axes, as is all that follows.
    std::uint32_t word;
    std::vector<Part> parts;  ///< By pass.
    std::vector<PassMesh> meshes;
    /// The corners of each face, by its number, as the vertices hold them.
    std::vector<std::array<glm::dvec3, 4>> corners;
};

}  // namespace terracull::test
