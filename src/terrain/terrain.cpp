#include <terracull/terrain.hpp>

#include "common/fail.hpp"
#include "terrain/quad_drawer.hpp"
#include "terrain/quad_refiner.hpp"
#include "terrain/unculled.hpp"
#include "terrain/update_queue.hpp"

#include <glm/geometric.hpp>

#include <unordered_set>

namespace terracull {

using namespace detail;

namespace {

SectionStore::Change changeOf(const SectionUpdate& update) {
    return {update.pos, update.mesh ? &*update.mesh : nullptr, update.leaf};
}

IndirectCommands quadListCommands(const ViewState& view, const PassData& pass, std::size_t phase) {
    const QuadLists::ForPass& list = QuadLists::of(view).passes[indexOf(pass.index())];
    return {.buffer = list.commands.name(),
            .offsetBytes = phase * list.commandsPerPhase() * sizeof(layout::Command),
            .maxCount = list.commandsPerPhase(),
            .countBuffer = view.core.gl.info.indirectCount ? view.control.name() : 0,
            .countOffsetBytes =
                tallyOffset(pass.index()) + offsetof(layout::PassTally, listCommands) + phase * sizeof(std::uint32_t)};
}

}  // namespace

struct Terrain::Impl {
    explicit Impl(const TerrainDesc& desc)
        : culler(desc.culler),
          core(culler.core()),
          sections(core, desc),
          drawer(core, desc),
          refiner(core.gl, sections, drawer.shapes()) {
        core.refiner = &refiner;
    }

    void apply(std::span<const SectionStore::Change> batch) {
        for (const SectionStore::Change& change : batch) {
            if (change.mesh == nullptr) continue;
            for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
                drawer.cover(change.mesh->layer(layer).quads.size());
            }
        }
        sections.apply(batch);
    }

    TerrainCuller culler;
    Core& core;
    SectionStore sections;
    QuadDrawer drawer;
    QuadRefiner refiner;
    UpdateQueue queue;
    std::vector<SectionStore::Change> changes;
    std::vector<SectionPos> wanted;
};

Terrain::Terrain(const TerrainDesc& desc) : impl_(std::make_unique<Impl>(desc)) {}
Terrain::Terrain(Terrain&&) noexcept = default;
Terrain& Terrain::operator=(Terrain&&) noexcept = default;
Terrain::~Terrain() = default;

Terrain::Impl& Terrain::impl() const {
    if (!impl_) fail(ErrorCode::StaleHandle, "the terrain was moved from");
    return *impl_;
}

void Terrain::set(const SectionPos& pos, const SectionMesh& mesh, bool leaf) {
    const SectionStore::Change change{pos, &mesh, leaf};
    impl().apply({&change, 1});
}

bool Terrain::remove(const SectionPos& pos) {
    if (!contains(pos)) return false;
    const SectionStore::Change change{pos};
    impl().apply({&change, 1});
    return true;
}

bool Terrain::contains(const SectionPos& pos) const {
    return impl().sections.find(pos) != nullptr;
}

void Terrain::enqueue(std::vector<SectionUpdate> batch) {
    std::unordered_set<std::uint64_t> keys;
    for (const SectionUpdate& update : batch) {
        impl().sections.check(changeOf(update));
        if (const SectionPos& pos = update.pos; !keys.insert(sectionKey(pos)).second) {
            fail(ErrorCode::InvalidArgument, "section (", pos.x, ", ", pos.y, ", ", pos.z, ") is in the batch twice");
        }
    }
    impl().queue.push(std::move(batch));
}

CommitResult Terrain::commit(std::size_t uploadBytes) {
    Impl& self = impl();
    CommitResult result;
    // Only what is queued now, so that busy workers cannot keep the caller here.
    const std::size_t queued = self.queue.size();
    for (std::size_t done = 0; done < queued; ++done) {
        const UpdateQueue::Batch& batch = *self.queue.front();
        std::size_t bytes = 0;
        self.changes.clear();
        for (const SectionUpdate& update : batch) {
            self.changes.push_back(changeOf(update));
            bytes += update.mesh ? update.mesh->quadCount() * sizeof(Quad) : 0;
        }
        if (done > 0 && result.bytes + bytes > uploadBytes) break;
        self.apply(self.changes);
        result.sections += batch.size();
        result.bytes += bytes;
        self.queue.pop();
    }
    result.batchesLeft = self.queue.size();
    return result;
}

bool Terrain::discardBatch() {
    if (impl().queue.front() == nullptr) return false;
    impl().queue.pop();
    return true;
}

View Terrain::createView(const ViewSettings& settings) {
    return culler().createView(settings);
}

void Terrain::cullEarly(View& view) {
    culler().cullEarly(view);
}

void Terrain::cullLate(View& view, const DepthSource& depth) {
    culler().cullLate(view, depth);
}

std::string Terrain::vertexGlsl() const {
    return impl().drawer.glsl();
}

void Terrain::draw(const View& view, Pass pass, Phase phase, const View* seenFrom) {
    Impl& self = impl();
    ViewState& state = self.core.stateOf(view);
    const Layer layer = layerOf(pass);
    const PassData& data = self.core.passes.at(pass);
    state.requireCulled(phase == Phase::Early ? kEarly : kLate, "a draw");

    const QuadDrawer::Scope scope(self.drawer, seenFrom != nullptr ? self.core.stateOf(*seenFrom) : state);
    const QuadLists& lists = QuadLists::of(state);
    forEachPhase(phase, [&](std::size_t each) {
        if (!state.isActive(data, each)) return;
        if (layer == Layer::Translucent) return scope.draw(lists.ordered, commandsOf(state, data, each, 0));
        if (state.refines(data)) scope.draw(lists.passes[indexOf(pass)].quads, quadListCommands(state, data, each));
        for (std::uint32_t page = 0; page < state.of(data).batches.size(); ++page) {
            scope.draw(self.sections.quads().pages()[page].quads, commandsOf(state, data, each, page));
        }
    });
}

void Terrain::drawUnculled(const View& view, Pass pass) {
    Impl& self = impl();
    ViewState& state = self.core.stateOf(view);
    const QuadDrawer::Scope scope(self.drawer, state);
    detail::drawUnculled(self.sections, scope, state, layerOf(pass));
}

std::optional<QuadRange> Terrain::locate(const SectionPos& pos, Pass pass) const {
    const auto layer = static_cast<std::size_t>(layerOf(pass));
    const SectionStore::Section* section = impl().sections.find(pos);
    if (section == nullptr || section->layers[layer].quads == 0) return std::nullopt;
    return impl().sections.rangeOf(section->layers[layer], pos.level);
}

void Terrain::drawCommands(const View& view, std::uint32_t page, const IndirectCommands& commands) {
    Impl& self = impl();
    const auto pages = self.sections.quads().pages();
    if (page >= pages.size() || pages[page].allocator.used() == 0)
        fail(ErrorCode::StaleHandle, "page ", page, " holds no quads");
    QuadDrawer::Scope(self.drawer, self.core.stateOf(view)).draw(pages[page].quads, commands);
}

std::span<const SectionPos> Terrain::wanted(View& view) {
    Impl& self = impl();
    ViewState& state = self.core.stateOf(view);
    state.reports.poll(state);
    self.wanted.clear();
    for (const std::uint64_t key : state.reports.requests()) {
        for (int i = 0; i < kChildren; ++i) {
            const SectionPos child = childOf(sectionPos(key), i);
            if (!contains(child)) self.wanted.push_back(child);
        }
    }
    // Siblings stay together, since none of them shows until all are there.
    const glm::dvec3 eye = state.frustum ? state.frustum->eye() : glm::dvec3(0.0);
    std::ranges::sort(self.wanted, {}, [&](const SectionPos& pos) {
        const glm::dvec3 centre = glm::dvec3(originOf(parentOf(pos)) + (kSectionSize << pos.level));
        return std::tuple(-pos.level, glm::dot(centre - eye, centre - eye), sectionKey(parentOf(pos)), sectionKey(pos));
    });
    return self.wanted;
}

TerrainCuller& Terrain::culler() {
    return impl().culler;
}

TerrainStats Terrain::stats() const {
    const Impl& self = impl();
    TerrainStats stats{
        .sections = self.sections.all().size(), .quads = self.sections.quadCounts(), .memory = self.core.memory()};
    for (const QuadStore::Page& page : self.sections.quads().pages())
        stats.pages += page.allocator.capacity() != 0 ? 1 : 0;
    stats.memory.liveBytes += self.sections.quads().memory().liveBytes + self.drawer.bytes();
    stats.memory.reservedBytes += self.sections.quads().memory().reservedBytes + self.drawer.bytes();
    return stats;
}

}  // namespace terracull
