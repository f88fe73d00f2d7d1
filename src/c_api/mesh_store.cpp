#include <terracull/mesh_store.hpp>

#include "c_api/handles.hpp"
#include "common/fail.hpp"

#include <algorithm>
#include <deque>

struct TcMeshStore {
    explicit TcMeshStore(const terracull::MeshStoreDesc& desc)
        : store(desc),
          strideBytes(desc.format.strideBytes),
          indexBits(desc.format.indexBits),
          passCount(desc.passCount) {
        culler.standFor(store.culler());
    }

    terracull::MeshStore store;
    const std::uint32_t strideBytes;
    const int indexBits;
    const std::uint32_t passCount;
    TcCuller culler;
};

namespace terracull::c_api {

template <>
struct Twin<TcMeshStoreDesc> {
    using Cpp = MeshStoreDesc;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.passCount, cpp.passCount);
        copy(c.budgetBytes, cpp.budgetBytes);
        copy(c.pageBytes, cpp.pageBytes);
        copy(c.strideBytes, cpp.format.strideBytes);
        copy(c.positionOffsetBytes, cpp.format.positionOffsetBytes);
        copy(c.positionType, cpp.format.positionType, PositionType::Uint16, "positionType");
        copy(c.chunkRelative, cpp.format.chunkRelative);
        copy(c.scale, cpp.format.scale);
        copy(c.offset, cpp.format.offset);
        copy(c.indexBits, cpp.format.indexBits);
        copy(c.verticesPerFace, cpp.format.verticesPerFace);
        copy(c.quadIndices, cpp.format.quadIndices);
        copy(c.clockwise, cpp.format.clockwise);
        copy(c.gridOffset, cpp.format.gridOffset);
        copy(c.sortCellSize, cpp.format.sortCellSize);
        for (std::uint32_t pass = 0; pass < kMaxPasses; ++pass) {
            copy(c.doubleSided[pass], cpp.passes[pass].doubleSided);
            copy(c.padding[pass], cpp.passes[pass].padding);
        }
    }
};

namespace {

// A later member must not begin in what was padding, which a program of today leaves unset.
static_assert(sizeof(void*) != 8 ||
              sizeof(TcMeshStoreDesc) == offsetof(TcMeshStoreDesc, reserved) + sizeof(std::uint32_t));

int drawDataSlot(const TcMeshStoreDesc& desc, std::uint32_t bit, std::int32_t slot, const char* name) {
    if ((desc.drawData & bit) != 0) return slot;
    if (slot > 0) {
        detail::fail(ErrorCode::InvalidArgument, name, " is ", slot, ", but drawData is ", desc.drawData,
                     ", which lacks its bit, ", bit);
    }
    return -1;
}

DrawDataSlots readDrawData(const TcMeshStoreDesc& desc) {
    constexpr std::uint32_t kAllBits =
        TC_DRAW_DATA_OFFSET_ATTRIBUTE | TC_DRAW_DATA_WORD_ATTRIBUTE | TC_DRAW_DATA_STORAGE_BINDING;
    if (desc.drawData > kAllBits) failEnum("drawData", desc.drawData, kAllBits);
    return {drawDataSlot(desc, TC_DRAW_DATA_OFFSET_ATTRIBUTE, desc.offsetAttribute, "offsetAttribute"),
            drawDataSlot(desc, TC_DRAW_DATA_WORD_ATTRIBUTE, desc.wordAttribute, "wordAttribute"),
            drawDataSlot(desc, TC_DRAW_DATA_STORAGE_BINDING, desc.storageBinding, "storageBinding")};
}

MeshStoreDesc readStoreDesc(const TcMeshStoreDesc* desc) {
    const TcMeshStoreDesc given = readStruct(desc, TcMeshStoreDesc{}, "desc");
    MeshStoreDesc result;
    Twin<TcMeshStoreDesc>::members(given, result, CopyToCppUnlessZero{});
    result.drawData = readDrawData(given);

    TcCullerDesc defaultCuller;
    tcCullerDescInit(&defaultCuller, sizeof defaultCuller);
    result.culler = readCullerDesc(given.culler ? given.culler : &defaultCuller, given.loadGl);

    if (given.readPosition) {
        result.format.readPosition = [read = given.readPosition,
                                      user = given.readPositionUser](const std::byte* vertex) {
            double position[3] = {};
            read(vertex, position, user);
            return glm::dvec3(position[0], position[1], position[2]);
        };
    }
    return result;
}

PassMesh readPassMesh(const TcPassMesh& given, Pass pass, std::uint32_t strideBytes, int indexBits) {
    const std::size_t most = PTRDIFF_MAX / std::max<std::size_t>(strideBytes, sizeof(std::uint32_t));
    if (given.vertexCount > most || given.indexCount > most) {
        detail::fail(ErrorCode::LimitExceeded, "a mesh has ", given.vertexCount, " vertices and ", given.indexCount,
                     " indices; memory has room for no more than ", most);
    }
    const auto* bytes = static_cast<const std::byte*>(given.vertices);
    return {.pass = pass,
            .vertices = needArray(bytes, given.vertexCount * strideBytes, "vertices"),
            .indices = readIndices(given.indices, given.indexCount, indexBits)};
}

/// What a MeshChunk's span points into.
using ChunkMeshes = std::array<PassMesh, kMaxPasses>;

MeshChunk readChunk(const TcMeshStore& store, const TcMeshChunk* chunk, ChunkMeshes& meshes) {
    const TcMeshChunk given = readStruct(chunk, TcMeshChunk{}, "a chunk");
    const int indexBits = given.indexBits != 0 ? given.indexBits : store.indexBits;
    std::size_t count = 0;
    for (std::uint32_t pass = 0; pass < kMaxPasses; ++pass) {
        const TcPassMesh& mesh = given.meshes[pass];
        if (mesh.vertexCount == 0 && mesh.indexCount == 0) continue;
        meshes[count++] = readPassMesh(mesh, Pass{pass}, store.strideBytes, indexBits);
    }
    MeshChunk result{.key = given.key, .meshes = {meshes.data(), count}, .word = given.word};
    assign(result.origin, given.origin);
    return result;
}

auto& storeOf(auto* store) {
    return need(store, "store").store;
}

struct Binder {
    Binder(TcBindVertices given, void* givenUser) : bind(given), user(givenUser) {
        if (!bind) failNull("bind");
    }

    // Two words of capture fit inside a std::function, so a draw allocates nothing.
    void draw(MeshStore& store, const View& view, TcPass pass, Phase phase) const {
        store.draw(view, Pass{pass}, phase, [this, pass](GlName buffer) { bind(pass, buffer, user); });
    }

    TcBindVertices bind;
    void* user;
};

}  // namespace
}  // namespace terracull::c_api

using namespace terracull;
using namespace terracull::c_api;

TcStatus tcMeshStoreDescInit(TcMeshStoreDesc* desc, size_t structSize) {
    return initStruct(desc, structSize, toC<TcMeshStoreDesc>());
}

TcStatus tcMeshChunkInit(TcMeshChunk* chunk, size_t structSize) {
    return initStruct(chunk, structSize, TcMeshChunk{});
}

TcStatus tcMeshStoreCreate(const TcMeshStoreDesc* desc, TcMeshStore** outStore) {
    return guarded([&] {
        TcMeshStore*& out = need(outStore, "outStore");
        out = new TcMeshStore(readStoreDesc(desc));
    });
}

void tcMeshStoreDestroy(TcMeshStore* store) {
    delete store;
}

TcStatus tcMeshStoreSet(TcMeshStore* store, const TcMeshChunk* chunk) {
    return guarded([&] {
        TcMeshStore& handle = need(store, "store");
        ChunkMeshes meshes;
        handle.store.set(readChunk(handle, chunk, meshes));
    });
}

TcStatus tcMeshStoreRemove(TcMeshStore* store, uint64_t key, TcBool* outRemoved) {
    return guarded([&] {
        const bool removed = storeOf(store).remove(key);
        if (outRemoved) *outRemoved = removed;
    });
}

TcStatus tcMeshStoreContains(const TcMeshStore* store, uint64_t key, TcBool* outContains) {
    return guarded([&] { need(outContains, "outContains") = storeOf(store).contains(key); });
}

TcStatus tcMeshStoreSetHidden(TcMeshStore* store, uint64_t key, TcBool hidden, TcBool* outFound) {
    return guarded([&] {
        const bool found = storeOf(store).setHidden(key, hidden != 0);
        if (outFound) *outFound = found;
    });
}

TcStatus tcMeshStoreEnqueue(TcMeshStore* store, const TcMeshChunk* batch, size_t count) {
    return guarded([&] {
        TcMeshStore& handle = need(store, "store");
        std::deque<ChunkMeshes> meshes;  // It never moves an element.
        std::vector<MeshChunk> chunks;
        forEachStruct(batch, count, "a chunk", [&](const TcMeshChunk* chunk) {
            chunks.push_back(readChunk(handle, chunk, meshes.emplace_back()));
        });
        handle.store.enqueue(chunks);
    });
}

TcStatus tcMeshStoreCommit(TcMeshStore* store, size_t uploadBytes, TcCommitResult* outResult) {
    return guarded([&] { commitStore(storeOf(store), uploadBytes, outResult); });
}

TcStatus tcMeshStoreDiscardBatch(TcMeshStore* store, TcBool* outDiscarded) {
    return guarded([&] {
        const bool discarded = storeOf(store).discardBatch();
        if (outDiscarded) *outDiscarded = discarded;
    });
}

TcStatus tcMeshStoreCreateView(TcMeshStore* store, const TcViewSettings* settings, TcView** outView) {
    return guarded([&] {
        TcView*& out = need(outView, "outView");
        out = new TcView{storeOf(store).createView(readSettingsOrDefaults(settings))};
    });
}

TcStatus tcMeshStoreCullEarly(TcMeshStore* store, TcView* view) {
    return guarded([&] { storeOf(store).cullEarly(need(view, "view").view); });
}

TcStatus tcMeshStoreCullLate(TcMeshStore* store, TcView* view, const TcDepthSource* depth) {
    return guarded([&] { storeOf(store).cullLate(need(view, "view").view, readDepthSource(depth)); });
}

TcStatus tcMeshStoreDraw(TcMeshStore* store, const TcView* view, TcPass pass, TcPhase phase, TcBindVertices bind,
                         void* user) {
    return guarded([&] { Binder(bind, user).draw(storeOf(store), need(view, "view").view, pass, phaseOf(phase)); });
}

TcStatus tcMeshStoreCullAndDraw(TcMeshStore* store, TcView* view, const TcDepthSource* depth, TcBindVertices bind,
                                void* user) {
    return guarded([&] {
        MeshStore& meshes = storeOf(store);
        View& seenFrom = need(view, "view").view;
        const DepthSource source = readDepthSource(depth);
        const Binder binder(bind, user);
        const auto drawOpaque = [&](Phase phase) {
            for (TcPass pass = 0; pass < store->passCount; ++pass) {
                if (pass != TC_PASS_SORTED) binder.draw(meshes, seenFrom, pass, phase);
            }
        };
        meshes.cullEarly(seenFrom);
        drawOpaque(Phase::Early);
        meshes.cullLate(seenFrom, source);
        drawOpaque(Phase::Late);
        if (store->passCount > TC_PASS_SORTED) binder.draw(meshes, seenFrom, TC_PASS_SORTED, Phase::Late);
    });
}

TcStatus tcMeshStoreVertexBuffers(const TcMeshStore* store, const uint32_t** outBuffers, size_t* outCount) {
    return guarded([&] {
        size_t& count = need(outCount, "outCount");
        const std::span<const GlName> buffers = storeOf(store).vertexBuffers();
        need(outBuffers, "outBuffers") = buffers.data();
        count = buffers.size();
    });
}

TcStatus tcMeshStoreCuller(TcMeshStore* store, TcCuller** outCuller) {
    return guarded([&] { need(outCuller, "outCuller") = &need(store, "store").culler; });
}

TcStatus tcMeshStoreStats(const TcMeshStore* store, TcMeshStoreStats* outStats) {
    return guarded([&] {
        const MeshStoreStats stats = storeOf(store).stats();
        Output(outStats, "outStats")
            .write({.chunks = stats.chunks,
                    .sections = stats.sections,
                    .gridFaces = stats.gridFaces,
                    .otherFaces = stats.otherFaces,
                    .inexactlyOrderedFaces = stats.inexactlyOrderedFaces,
                    .meshBytes = stats.meshBytes,
                    .liveBytes = stats.memory.liveBytes,
                    .reservedBytes = stats.memory.reservedBytes,
                    .stagingBytes = stats.memory.stagingBytes});
    });
}
