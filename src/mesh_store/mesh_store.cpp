#include <terracull/mesh_store.hpp>

#include "common/fail.hpp"
#include "common/update_queue.hpp"
#include "cull/multi_draw_batch.hpp"
#include "mesh_store/chunk_table.hpp"
#include "mesh_store/mesh_source.hpp"

#include <unordered_set>

namespace terracull {

using detail::fail;
using detail::PreparedChunk;

namespace {

std::uint32_t checkedPassCount(const MeshStoreDesc& desc) {
    if (desc.passCount < 3 || desc.passCount > kMaxPasses) {
        fail(ErrorCode::InvalidArgument, "MeshStoreDesc::passCount is ", desc.passCount, "; it must be from 3 to ",
             kMaxPasses);
    }
    const DrawDataSlots& slots = desc.drawData;
    if (slots.offsetAttribute >= 0 && !desc.format.chunkRelative) {
        fail(ErrorCode::InvalidArgument, "drawData.offsetAttribute is set, but MeshFormat::chunkRelative is not");
    }
    return desc.passCount;
}

}  // namespace

struct MeshStore::Impl {
    explicit Impl(const MeshStoreDesc& desc)
        : format(desc.format),
          passCount(checkedPassCount(desc)),
          culler(desc.culler),
          pipeline(detail::Pipeline::of(culler)),
          pages(pipeline.gl, pipeline.uploader,
                {.faceBytes = sizeof(std::uint32_t),
                 .sortedFaceBytes = format.indicesPerFace() * sizeof(std::uint32_t),
                 .vertexUnitBytes = std::size_t{format.verticesPerUnit()} * format.strideBytes,
                 .pageBytes = desc.pageBytes,
                 .budgetBytes = desc.budgetBytes}),
          programs(pipeline.gl, pages, format, desc),
          source(pipeline.gl, pipeline.ring, pipeline.passes, programs),
          chunks(pipeline, pages, source, format, desc) {
        pipeline.views.addStore(source);
    }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl() { pipeline.views.clear(); }

    void apply(std::span<PreparedChunk> batch) {
        for (const PreparedChunk& chunk : batch) {
            for (const detail::PreparedMesh& mesh : chunk.meshes) {
                if (mesh.pass == Pass::Sorted) continue;
                for (const detail::PreparedSection& section : mesh.sections) programs.cover(section.desc.posts.back());
            }
        }
        chunks.apply(batch);
    }

    const detail::VertexFormat format;
    const std::uint32_t passCount;
    TerrainCuller culler;
    detail::Pipeline& pipeline;
    detail::FacePages pages;
    detail::MeshPrograms programs;
    detail::MeshSource source;
    detail::ChunkTable chunks;
    detail::UpdateQueue<PreparedChunk> queue;
    std::vector<GlName> vertexBuffers;
};

MeshStore::MeshStore(const MeshStoreDesc& desc) : impl_(std::make_unique<Impl>(desc)) {}
MeshStore::MeshStore(MeshStore&&) noexcept = default;
MeshStore& MeshStore::operator=(MeshStore&&) noexcept = default;
MeshStore::~MeshStore() = default;

MeshStore::Impl& MeshStore::impl() const {
    if (!impl_) fail(ErrorCode::StaleHandle, "the store was moved from");
    return *impl_;
}

void MeshStore::set(const MeshChunk& chunk) {
    Impl& self = impl();
    PreparedChunk prepared = detail::prepareChunk(chunk, self.format, self.passCount);
    self.chunks.beginCall();
    self.apply({&prepared, 1});
}

bool MeshStore::remove(std::uint64_t key) {
    if (!contains(key)) return false;
    set({.key = key});
    return true;
}

bool MeshStore::contains(std::uint64_t key) const {
    return impl().chunks.contains(key);
}

bool MeshStore::setHidden(std::uint64_t key, bool hidden) {
    return impl().chunks.setHidden(key, hidden);
}

void MeshStore::enqueue(std::span<const MeshChunk> batch) {
    Impl& self = impl();
    std::unordered_set<std::uint64_t> keys;
    std::vector<PreparedChunk> prepared;
    for (const MeshChunk& chunk : batch) {
        if (!keys.insert(chunk.key).second)
            fail(ErrorCode::InvalidArgument, "chunk ", chunk.key, " is in the batch twice");
        prepared.push_back(detail::prepareChunk(chunk, self.format, self.passCount));
    }
    self.queue.push(std::move(prepared));
}

CommitResult MeshStore::commit(std::size_t uploadBytes) {
    Impl& self = impl();
    self.chunks.beginCall();
    return self.queue.commit(
        uploadBytes, std::mem_fn(&PreparedChunk::bytes), [&](const PreparedChunk& chunk) { self.chunks.expect(chunk); },
        [&](std::vector<PreparedChunk>& batch) { self.apply(batch); });
}

bool MeshStore::discardBatch() {
    return impl().queue.discard();
}

View MeshStore::createView(const ViewSettings& settings) {
    return culler().createView(settings);
}

void MeshStore::cullEarly(View& view) {
    culler().cullEarly(view);
}

void MeshStore::cullLate(View& view, const DepthSource& depth) {
    culler().cullLate(view, depth);
}

void MeshStore::draw(const View& view, Pass pass, Phase phase, const BindVertices& bind) {
    Impl& self = impl();
    detail::ViewState& state = self.pipeline.views.stateOf(view);
    if (detail::indexOf(pass) >= self.passCount) {
        fail(ErrorCode::InvalidArgument, "the store has no pass ", detail::indexOf(pass), "; its passes are 0 to ",
             self.passCount - 1);
    }
    if (!bind) fail(ErrorCode::InvalidArgument, "draw() needs a function that binds the vertices");
    const detail::MultiDrawBatch batch(state, pass);
    // The pages are asked for afresh, since the host's function might edit the store. The draw then throws.
    for (std::uint32_t part = 0; part == 0 || part < self.pages.pages().size(); ++part) {
        if (!batch.hasDraws(phase, part)) continue;
        bind(self.pages.pages()[part].vertices().name());
        view.batch(pass).draw(phase, part);
    }
}

std::span<const GlName> MeshStore::vertexBuffers() const {
    Impl& self = impl();
    const auto pages = self.pages.pages();
    self.vertexBuffers.resize(pages.size());
    std::ranges::transform(pages, self.vertexBuffers.begin(), [](const auto& page) { return page.vertices().name(); });
    return self.vertexBuffers;
}

TerrainCuller& MeshStore::culler() {
    return impl().culler;
}

MeshStoreStats MeshStore::stats() const {
    const Impl& self = impl();
    MeshStoreStats stats = self.chunks.stats();
    stats.memory = self.culler.memory();
    detail::addTo(stats.memory, self.pages.memory());
    stats.memory.reservedBytes += self.programs.pattern.bytes();
    return stats;
}

}  // namespace terracull
