// A MeshStore's chunks: their faces and vertices in the pages, and their sections' records in the culler.
#pragma once

#include "cull/pipeline.hpp"
#include "mesh_store/prepared_chunk.hpp"
#include "refine/face_pages.hpp"

#include <unordered_map>

namespace terracull::detail {

class ChunkTable {
public:
    /// Takes over passes for `store`. Throws InvalidArgument.
    ChunkTable(Pipeline& culler, FacePages& pages, const Store& store, const VertexFormat& format,
               const MeshStoreDesc& desc);

    /// Applies all or, whatever it throws, none. No key may come twice. It fills in the sections' headers.
    void apply(std::span<PreparedChunk> changes);
    /// False if the chunk is not there.
    bool setHidden(std::uint64_t key, bool hidden);

    [[nodiscard]] bool contains(std::uint64_t key) const { return chunks_.contains(key); }
    /// All but its memory.
    [[nodiscard]] MeshStoreStats stats() const;

private:
    struct StoredMesh {
        FacePages::Place place;
        RangeAllocator::Range sorted;  ///< Where its translucent faces go in each view's sorted list.
        std::vector<std::uint32_t> slots;
        std::uint32_t faces = 0;
        std::uint32_t gridFaces = 0;
        std::uint32_t inexactFaces = 0;
        std::size_t hostBytes = 0;
    };

    struct Chunk {
        /// Its sections' keys are made of this, so that no two chunks' are alike. 0 only within apply(), for a chunk
        /// that is not there before or after.
        std::uint64_t number = 0;
        bool hidden = false;
        std::vector<StoredMesh> meshes;
    };

    void stage(PreparedChunk& change, Chunk& staged, SectionMetaBuffer::Edit& edit);
    void stageMesh(PreparedMesh& mesh, Chunk& staged, SectionMetaBuffer::Edit& edit);
    /// Frees the faces that `staged_` holds, and what stage() made for chunks that are not there.
    void tidy(std::span<const PreparedChunk> changes) noexcept;
    /// Tells the culler the chunk's key, and whether it is hidden.
    void describe(std::uint64_t key, const Chunk& chunk);

    Pipeline& culler_;
    FacePages& pages_;
    const VertexFormat& format_;
    std::unordered_map<std::uint64_t, Chunk> chunks_;
    std::uint64_t lastNumber_ = 0;
    MeshStoreStats totals_;
    std::vector<Chunk> staged_;
};

}  // namespace terracull::detail
