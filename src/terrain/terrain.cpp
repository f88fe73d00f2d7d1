#include <terracull/terrain.hpp>

#include "common/fail.hpp"
#include "cull/multi_draw_batch.hpp"
#include "terrain/terrain_parts.hpp"
#include "terrain/unculled.hpp"

#include <unordered_set>

namespace terracull {

using detail::changeOf;
using detail::fail;
using detail::layerOf;
using detail::SectionStore;

namespace {

enum class ChosenBy { View, Host };

/// For draws that the culler has no part in, and that need only the view's camera.
template <typename Draw>
void drawThrough(detail::Pipeline& pipeline, const detail::QuadDrawer& drawer, const View& view, ChosenBy sections,
                 Draw draw) {
    detail::ViewFrame& frame = pipeline.views.stateOf(view).frame;
    detail::ErrorWatch errors(pipeline.gl);
    frame.camera.uploadIfChanged();
    pipeline.upload(false);
    const detail::IndirectDraw issue(pipeline.gl, detail::IndexType::Int);
    draw(detail::QuadDrawer::Scope(drawer, frame.camera, sections == ChosenBy::View ? &frame.camera : nullptr, issue),
         frame);
    errors.checkDraws();
}

}  // namespace

SectionStore::Change detail::changeOf(const SectionUpdate& update) {
    return {update.pos, update.mesh ? &*update.mesh : nullptr, update.leaf, update.words};
}

std::size_t detail::bytesOf(const SectionUpdate& update) {
    std::size_t bytes = update.words ? std::span(*update.words).size_bytes() : 0;
    for (int index = 0; update.mesh && index < kLayerCount; ++index) {
        const SectionMesh::LayerMesh& layer = update.mesh->layer(static_cast<Layer>(index));
        bytes += std::span(layer.quads).size_bytes() + std::span(layer.cornerShades).size_bytes() +
                 std::span(layer.shades).size_bytes();
    }
    return bytes;
}

detail::TerrainParts::TerrainParts(const TerrainDesc& desc)
    : culler(desc.culler),
      pipeline(detail::Pipeline::of(culler)),
      pages(pipeline.gl, pipeline.uploader,
            {.faceBytes = sizeof(Quad),
             .sortedFaceBytes = sizeof(Quad),
             .pageBytes = desc.pageBytes,
             .budgetBytes = desc.budgetBytes}),
      looks(pipeline, pages, desc),
      drawer(pipeline.gl, pipeline.ring, looks, desc.firstBinding),
      source(pipeline.gl, pipeline.ring, pages, looks, drawer),
      sections(pipeline, pages, looks, source, desc) {
    pipeline.views.addStore(source);
}

void detail::TerrainParts::apply(std::span<const SectionStore::Change> batch) {
    for (const SectionStore::Change& change : batch) {
        if (change.mesh == nullptr) continue;
        for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
            drawer.cover(change.mesh->layer(layer).quads.size());
        }
    }
    sections.apply(batch);
}

void detail::TerrainParts::apply(std::span<const SectionUpdate> batch) {
    changes.clear();
    for (const SectionUpdate& update : batch) changes.push_back(changeOf(update));
    apply(changes);
}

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
    impl().sections.beginCall();
    impl().apply(std::span(&change, 1));
}

bool Terrain::remove(const SectionPos& pos) {
    if (!contains(pos)) return false;
    const SectionStore::Change change{pos};
    impl().apply(std::span(&change, 1));
    return true;
}

bool Terrain::contains(const SectionPos& pos) const {
    return impl().sections.find(pos) != nullptr;
}

bool Terrain::setWords(const SectionPos& pos, std::span<const std::uint32_t> words) {
    if (!contains(pos)) return false;
    const SectionStore::Change change{.pos = pos, .words = words};
    impl().apply(std::span(&change, 1));
    return true;
}

std::uint32_t Terrain::addShapes(std::span<const Shape> shapes) {
    return impl().looks.addShapes(shapes);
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
    const auto expect = [&](const SectionUpdate& update) { self.sections.expect(changeOf(update)); };
    self.sections.beginCall();
    return self.queue.commit(uploadBytes, detail::bytesOf, expect,
                             [&](const std::vector<SectionUpdate>& batch) { self.apply(batch); });
}

bool Terrain::discardBatch() {
    return impl().queue.discard();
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
    const detail::ViewSet& views = impl().pipeline.views;
    detail::ViewState& state = views.stateOf(view);
    static_cast<void>(layerOf(pass));
    detail::ViewCamera* other = seenFrom != nullptr ? &views.stateOf(*seenFrom).frame.camera : nullptr;
    if (other != nullptr) other->uploadIfChanged();
    detail::MultiDrawBatch(state, pass).draw(phase, 0, other);
}

void Terrain::drawUnculled(const View& view, Pass pass) {
    Impl& self = impl();
    drawThrough(self.pipeline, self.drawer, view, ChosenBy::View,
                [&](const detail::QuadDrawer::Scope& scope, const detail::ViewFrame& frame) {
                    detail::drawUnculled(self.sections, scope, frame, layerOf(pass));
                });
}

std::optional<QuadRange> Terrain::locate(const SectionPos& pos, Pass pass) const {
    const auto layer = static_cast<std::size_t>(layerOf(pass));
    const SectionStore::Section* section = impl().sections.find(pos);
    if (section == nullptr || section->layers[layer].quads == 0) return std::nullopt;
    return impl().sections.locate(section->layers[layer], pos.level);
}

void Terrain::drawCommands(const View& view, std::uint32_t page, const IndirectCommands& commands) {
    Impl& self = impl();
    const auto pages = self.pages.pages();
    if (page >= pages.size() || pages[page].isEmpty()) fail(ErrorCode::StaleHandle, "page ", page, " holds no quads");
    drawThrough(self.pipeline, self.drawer, view, ChosenBy::Host,
                [&](const detail::QuadDrawer::Scope& scope, const detail::ViewFrame& frame) {
                    scope.draw(pages[page].faces(), frame.tables.records.records(), commands);
                });
}

std::span<const SectionPos> Terrain::wanted(View& view) {
    Impl& self = impl();
    return self.wanted.of(self.pipeline.views.stateOf(view), self.sections);
}

TerrainCuller& Terrain::culler() {
    return impl().culler;
}

TerrainStats Terrain::stats() const {
    const Impl& self = impl();
    TerrainStats stats{
        .sections = self.sections.all().size(), .quads = self.sections.quadCounts(), .memory = self.culler.memory()};
    for (const detail::FacePages::Page& page : self.pages.pages()) stats.pages += page.isEmpty() ? 0 : 1;
    detail::addTo(stats.memory, self.pages.memory());
    detail::addTo(stats.memory, self.looks.tables.memory());
    detail::addTo(stats.memory, {self.drawer.bytes(), self.drawer.bytes()});
    return stats;
}

}  // namespace terracull
