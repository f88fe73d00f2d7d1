#include "mesh_store/chunk_table.hpp"

#include "common/fail.hpp"
#include "mesh_store/layouts.hpp"

namespace terracull::detail {
namespace {

constexpr int kSectionNumberBits = std::bit_width(layout::tcSlotMask);
// A vertex shader may scale a position and add its chunk's offset, in sums of about this size.
constexpr float kVertexReach = 64.0F;

}  // namespace

ChunkTable::ChunkTable(Pipeline& culler, FacePages& pages, const Store& store, const VertexFormat& format,
                       const MeshStoreDesc& desc)
    : culler_(culler), pages_(pages), residence_(culler, pages, *this), format_(format) {
    for (std::uint32_t index = 0; index < desc.passCount; ++index) {
        const auto pass = static_cast<Pass>(index);
        const bool sorted = pass == Pass::Sorted;
        if (pass > Pass::Sorted) culler.passes.add(concat("terracull.mesh", index), {});
        // An opaque section's posts count its proxies. A translucent one's are places in the view's sorted list.
        culler.passes.at(pass).handOver({.indexing = sorted ? Indexing::Own : Indexing::Shared,
                                         .verticesPerPrimitive = 1,
                                         .indicesPerPrimitive = static_cast<int>(format.indicesPerFace()),
                                         .sorted = sorted,
                                         .doubleSided = desc.passes[index].doubleSided,
                                         .gridAligned = true,
                                         .padding = desc.passes[index].padding,
                                         .sectionSize = sorted ? format.sortCellSize : glm::ivec3(kSectionSize),
                                         .drawData = desc.drawData,
                                         .keepEdgeOn = true},
                                        {.store = &store,
                                         .sortsToCommands = true,
                                         .sortsBorders = true,
                                         .gridOffset = format.gridOffset,
                                         .vertexReach = kVertexReach});
    }
}

void ChunkTable::stageMesh(std::uint64_t key, PreparedMesh& mesh, Chunk& staged, SectionMetaBuffer::Edit& edit) {
    const std::uint32_t verticesPerUnit = format_.verticesPerUnit();
    Place& place = residence_.nextPlace();
    StoredMesh& stored = staged.meshes.emplace_back(StoredMesh{.place = &place,
                                                               .faces = mesh.faces,
                                                               .gridFaces = mesh.gridFaces,
                                                               .inexactFaces = mesh.inexactFaces,
                                                               .meshBytes = mesh.meshBytes});
    if (mesh.pass == Pass::Sorted) stored.sorted = pages_.addSorted(mesh.faces);

    stored.sections.reserve(mesh.sections.size());
    for (const PreparedSection& section : mesh.sections) {
        const std::uint32_t inMesh = format_.indexBits == 0 ? section.firstFace * verticesPerUnit : 0;
        const std::uint32_t firstVertex = place.ranges[kVertices].offset * verticesPerUnit + inMesh;
        mesh.words[section.headerWord + layout::kHeaderFirstVertex] = firstVertex;
        SectionDesc desc = section.desc;
        desc.buffer = place.page;
        desc.base = place.firstFace() + section.firstWord;
        if (mesh.pass == Pass::Sorted) {
            desc.base = firstVertex;
            for (std::uint32_t& post : desc.posts)
                post = (stored.sorted.offset + section.firstFace + post) * format_.indicesPerFace();
        }
        Record record = packRecord(desc);
        record.info |=
            section.level << layout::tcLevelShift | (section.overlaysLowerPass ? layout::kOverlaysLowerPass : 0U);
        const std::uint64_t sectionKey = staged.number << kSectionNumberBits | stored.sections.size();
        stored.sections.push_back(
            {edit.put(mesh.pass, sectionKey, record, place.firstFace() + section.headerWord), inMesh});
    }
    pages_.fill(place, key, std::as_bytes(std::span(mesh.words)), mesh.clusters, mesh.vertices);
}

void ChunkTable::stage(PreparedChunk& change, Chunk& staged, SectionMetaBuffer::Edit& edit) {
    const Chunk& old = chunks_[change.key];
    if (!change.removes) staged.number = old.number != 0 ? old.number : ++lastNumber_;
    staged.hidden = old.hidden;
    // So that a mesh is noted as soon as it has a place.
    staged.meshes.reserve(change.meshes.size());
    for (PreparedMesh& mesh : change.meshes) stageMesh(change.key, mesh, staged, edit);

    // The new sections have taken the slots of as many old ones, and with those their history.
    for (const StoredMesh& mesh : old.meshes) {
        const auto heir = std::ranges::find(change.meshes, mesh.place->pass, &PreparedMesh::pass);
        for (std::size_t i = heir != change.meshes.end() ? heir->sections.size() : 0; i < mesh.sections.size(); ++i) {
            edit.remove(mesh.sections[i].slot);
        }
    }
}

void ChunkTable::tidy(std::span<const PreparedChunk> changes) noexcept {
    for (const Chunk& chunk : staged_) {
        for (const StoredMesh& mesh : chunk.meshes) {
            pages_.remove(*mesh.place);
            if (mesh.sorted.size != 0) pages_.removeSorted(mesh.sorted);
        }
    }
    staged_.clear();
    for (const PreparedChunk& change : changes) {
        const auto found = chunks_.find(change.key);
        if (found != chunks_.end() && found->second.number == 0) chunks_.erase(found);
    }
}

Need ChunkTable::needOf(const PreparedMesh& mesh) const {
    const std::size_t vertexUnits = mesh.vertices.size() / format_.strideBytes / format_.verticesPerUnit();
    return {mesh.pass, {static_cast<std::uint32_t>(mesh.clusters.size()), static_cast<std::uint32_t>(vertexUnits)}};
}

void ChunkTable::expect(const PreparedChunk& change) {
    for (const PreparedMesh& mesh : change.meshes) residence_.placer.expect(needOf(mesh));
}

void ChunkTable::apply(std::span<PreparedChunk> changes) {
    residence_.beginEdit();
    const Undo endEdit([&] { residence_.endEdit(); });
    for (const PreparedChunk& change : changes) {
        for (const PreparedMesh& mesh : change.meshes) residence_.needs.push_back(needOf(mesh));
        if (!change.meshes.empty() || !contains(change.key)) continue;
        for (const StoredMesh& mesh : chunks_.at(change.key).meshes) residence_.leaving.push_back(mesh.place);
    }
    residence_.takePlaces([&] {
        std::vector<PreparedChunk> removals;
        std::ranges::copy_if(changes, std::back_inserter(removals),
                             [](const PreparedChunk& each) { return each.meshes.empty(); });
        stageAndCommit(removals);
    });
    stageAndCommit(changes);
}

void ChunkTable::stageAndCommit(std::span<PreparedChunk> changes) {
    staged_.resize(changes.size());

    // New faces go beside the old ones. Whichever are in staged_ at the end are freed: the new if anything throws,
    // and otherwise the old.
    const Undo freeTheUnused([&] { tidy(changes); });
    SectionMetaBuffer::Edit edit(culler_.sections);
    for (std::size_t i = 0; i < changes.size(); ++i) stage(changes[i], staged_[i], edit);
    edit.commit();

    // Nothing from here on can fail.
    const auto count = [&](const Chunk& chunk, auto change) {
        for (const StoredMesh& mesh : chunk.meshes) {
            totals_.sections = change(totals_.sections, mesh.sections.size());
            totals_.gridFaces = change(totals_.gridFaces, mesh.gridFaces);
            totals_.otherFaces = change(totals_.otherFaces, mesh.faces - mesh.gridFaces);
            totals_.inexactlyOrderedFaces = change(totals_.inexactlyOrderedFaces, mesh.inexactFaces);
            totals_.meshBytes = change(totals_.meshBytes, mesh.meshBytes);
        }
    };
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Chunk& chunk = chunks_.at(changes[i].key);
        std::swap(chunk, staged_[i]);
        count(staged_[i], std::minus());
        count(chunk, std::plus());
        describe(changes[i].key, chunk);
    }
}

void ChunkTable::describe(std::uint64_t key, const Chunk& chunk) {
    for (const StoredMesh& mesh : chunk.meshes) {
        for (const StoredSection& section : mesh.sections) {
            Slot& slot = culler_.tables.records.slot(section.slot);
            slot.seenAs = key;
            culler_.passes.at(mesh.place->pass)
                .setFacings({section.slot, slot.generation}, chunk.hidden ? 0 : kAllFacings);
        }
    }
}

ChunkTable::StoredMesh& ChunkTable::meshOf(std::uint64_t key, Pass pass) {
    auto& meshes = chunks_.find(key)->second.meshes;
    return *std::ranges::find_if(meshes, [&](const StoredMesh& mesh) { return mesh.place->pass == pass; });
}

void ChunkTable::follow(const Place& from, const Place& to) {
    const RecordTable& records = culler_.tables.records;
    for (const StoredSection& section : meshOf(from.key, from.pass).sections) {
        const std::uint32_t firstVertex = to.ranges[kVertices].offset * format_.verticesPerUnit() + section.firstVertex;
        const std::uint32_t header = records.word(section.slot) - from.firstFace() + to.firstFace();
        Record record = records.record(section.slot);
        record.base = from.pass == Pass::Sorted ? firstVertex : record.base - from.firstFace() + to.firstFace();
        setBuffer(record, to.page);
        culler_.sections.relocate(section.slot, record, header);
        culler_.ring.upload(pages_.pages()[to.page].faces(), header + layout::kHeaderFirstVertex,
                            std::span(&firstVertex, 1));
    }
}

void ChunkTable::renumber(std::uint32_t slot) noexcept {
    const Slot& moved = culler_.tables.records.slot(slot);
    meshOf(moved.seenAs, moved.pass).sections[moved.key & layout::tcSlotMask].slot = slot;
}

bool ChunkTable::setHidden(std::uint64_t key, bool hidden) {
    const auto found = chunks_.find(key);
    if (found == chunks_.end()) return false;
    found->second.hidden = hidden;
    culler_.tables.endFrames();
    describe(key, found->second);
    return true;
}

MeshStoreStats ChunkTable::stats() const {
    MeshStoreStats stats = totals_;
    stats.chunks = chunks_.size();
    return stats;
}

}  // namespace terracull::detail
