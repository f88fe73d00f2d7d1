// A MeshStore's chunks: their faces and vertices in the pages, and their sections' records in the culler.
#pragma once

#include "mesh_store/prepared_chunk.hpp"
#include "refine/residence.hpp"

#include <unordered_map>

namespace terracull::detail {

class ChunkTable final : private Tenant {
public:
    /// Takes over passes for `store`. Throws InvalidArgument.
    ChunkTable(Pipeline& culler, FacePages& pages, const Store& store, const VertexFormat& format,
               const MeshStoreDesc& desc);

    /// As Placer's.
    void beginCall() noexcept { residence_.placer.beginCall(); }
    void expect(const PreparedChunk& change);
    /// Applies all or, whatever it throws, none. No key may come twice. It fills in the sections' headers.
    void apply(std::span<PreparedChunk> changes);
    /// False if the chunk is not there.
    bool setHidden(std::uint64_t key, bool hidden);

    [[nodiscard]] bool contains(std::uint64_t key) const { return chunks_.contains(key); }
    /// All but its memory.
    [[nodiscard]] MeshStoreStats stats() const;

private:
    struct StoredSection {
        std::uint32_t slot = 0;
        std::uint32_t firstVertex = 0;  ///< Within its mesh.
    };

    struct StoredMesh {
        Place* place = nullptr;
        RangeAllocator::Range sorted;  ///< Where its translucent faces go in each view's sorted list.
        std::vector<StoredSection> sections;
        std::uint32_t faces = 0;
        std::uint32_t gridFaces = 0;
        std::uint32_t inexactFaces = 0;
        std::size_t meshBytes = 0;
    };

    struct Chunk {
        /// Its sections' keys are made of this, so that no two chunks' are alike. 0 only within apply(), for a chunk
        /// that is not there before or after.
        std::uint64_t number = 0;
        bool hidden = false;
        std::vector<StoredMesh> meshes;
    };

    void follow(const Place& from, const Place& to) override;
    void renumber(std::uint32_t slot) noexcept override;

    [[nodiscard]] Need needOf(const PreparedMesh& mesh) const;
    [[nodiscard]] StoredMesh& meshOf(std::uint64_t key, Pass pass);
    /// Their places must have been taken.
    void stageAndCommit(std::span<PreparedChunk> changes);
    void stage(PreparedChunk& change, Chunk& staged, SectionMetaBuffer::Edit& edit);
    void stageMesh(std::uint64_t key, PreparedMesh& mesh, Chunk& staged, SectionMetaBuffer::Edit& edit);
    /// Frees the faces that `staged_` holds, and what stage() made for chunks that are not there.
    void tidy(std::span<const PreparedChunk> changes) noexcept;
    /// Tells the culler the chunk's key, and whether it is hidden.
    void describe(std::uint64_t key, const Chunk& chunk);

    Pipeline& culler_;
    FacePages& pages_;
    Residence residence_;
    const VertexFormat& format_;
    std::unordered_map<std::uint64_t, Chunk> chunks_;
    std::uint64_t lastNumber_ = 0;
    MeshStoreStats totals_;
    std::vector<Chunk> staged_;
};

}  // namespace terracull::detail
