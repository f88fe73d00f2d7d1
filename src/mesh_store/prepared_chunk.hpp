// A chunk as it is to be uploaded. Making one needs no GL, and any thread may.
#pragma once

#include "mesh_store/vertex_format.hpp"

namespace terracull::detail {

struct PreparedSection {
    SectionDesc desc;  ///< Its origin, its bounds, and its posts in faces.
    std::uint32_t level = 0;
    bool overlaysLowerPass = false;
    // Within its mesh:
    std::uint32_t firstWord = 0;
    std::uint32_t headerWord = 0;
    std::uint32_t firstFace = 0;
};

struct PreparedMesh {
    Pass pass = Pass::Primary;
    std::uint32_t faces = 0;
    std::uint32_t gridFaces = 0;
    std::uint32_t inexactFaces = 0;
    std::size_t meshBytes = 0;
    std::vector<PreparedSection> sections;
    /// Each section starts a cluster. Its header lacks its first vertex, which follows from where the mesh is put.
    std::vector<std::uint32_t> words;
    std::vector<std::uint32_t> clusters;
    std::vector<std::byte> vertices;
};

struct PreparedChunk {
    [[nodiscard]] std::size_t bytes() const;

    std::uint64_t key = 0;
    bool removes = true;
    std::vector<PreparedMesh> meshes = {};  ///< Those that have faces.
};

/// Throws as MeshStore::set() does for bad input.
[[nodiscard]] PreparedChunk prepareChunk(const MeshChunk& chunk, const VertexFormat& format, std::uint32_t passCount);

}  // namespace terracull::detail
