#include "terrain/section_store.hpp"

#include "common/fail.hpp"

namespace terracull::detail {

Layer layerOf(Pass pass) {
    if (indexOf(pass) >= kLayerCount) {
        fail(ErrorCode::InvalidArgument, "Terrain has no quads in pass ", indexOf(pass), "; its passes are 0 to 2");
    }
    return static_cast<Layer>(pass);
}

SectionStore::SectionStore(Core& core, const TerrainDesc& desc)
    : core_(core),
      maxLevel_(desc.maxLevel),
      shapeCount_(desc.shapes.size()),
      quads_(core.gl, core.ring, desc.pageBytes, desc.budgetBytes),
      ordered_(static_cast<std::uint32_t>(core.gl.info.maxStorageBlockBytes / sizeof(Quad))),
      tree_(desc.maxLevel, [this](std::uint64_t key, std::uint32_t bits) { setTreeBits(key, bits); }) {
    if (maxLevel_ < 0 || maxLevel_ > kMaxLevel) {
        fail(ErrorCode::InvalidArgument, "TerrainDesc::maxLevel is ", maxLevel_, "; it must be from 0 to ", kMaxLevel);
    }
    for (const Pass pass : {Pass::Primary, Pass::Second, Pass::Sorted}) {
        const bool sorted = pass == Pass::Sorted;
        core.passes.at(pass).configure({.submission = desc.submission,
                                        .sorted = sorted,
                                        .gridAligned = true,
                                        .padding = desc.padding[indexOf(pass)]});
        core.passes.at(pass).adopt(sorted ? PassRole::Ordered : PassRole::Refined);
    }
    if (maxLevel_ > 0) {
        requestsPass_ = core.passes.add("terracull.requests", {.sorted = true});
        core.passes.at(requestsPass_).adopt(PassRole::Requests);
    }
}

void SectionStore::check(const Change& change) const {
    const SectionPos& pos = change.pos;
    static_cast<void>(sectionKey(pos));
    if (pos.level > maxLevel_) {
        fail(ErrorCode::CoordinateOutOfRange, "a section of level ", pos.level, "; TerrainDesc::maxLevel is ",
             maxLevel_);
    }
    // Whatever lies under it must have a key too.
    static_cast<void>(sectionKey({pos.x << pos.level, pos.y << pos.level, pos.z << pos.level}));
    if (change.mesh == nullptr && change.leaf) {
        fail(ErrorCode::InvalidArgument, "a leaf has no mesh, which would remove it; give it an empty one");
    }
    if (change.mesh != nullptr && change.mesh->shapesNeeded() > shapeCount_) {
        fail(ErrorCode::InvalidArgument, "the mesh uses shape ", change.mesh->shapesNeeded() - 1,
             "; TerrainDesc::shapes holds ", shapeCount_);
    }
}

std::uint32_t SectionStore::put(Pass pass, const SectionPos& pos, Record record, std::uint32_t word) {
    const std::uint64_t key = sectionKey(pos);
    Undo undo{};
    if (const auto old = core_.sections.find(pass, key)) undo.before = core_.sections.snapshot(old->slot);
    record.info |= static_cast<std::uint32_t>(pos.level) << layout::kLevelShift;
    undo.slot = core_.sections.put(core_.passes.at(pass), key, record, word);
    undo_.push_back(undo);
    return undo.slot;
}

void SectionStore::stageLayer(const Change& change, Layer layer, Section& staged) {
    const SectionMesh::LayerMesh& mesh = change.mesh->layer(layer);
    if (mesh.quads.empty()) return;
    StoredLayer& stored = staged.layers[static_cast<std::size_t>(layer)];
    stored.place = quads_.add(layer, mesh);
    stored.quads = static_cast<std::uint32_t>(mesh.quads.size());

    const auto cellSize = static_cast<float>(1 << change.pos.level);
    SectionDesc desc{.origin = originOf(change.pos),
                     .bounds = {mesh.bounds.min * cellSize, mesh.bounds.max * cellSize},
                     .base = stored.place.firstQuad() * kVerticesPerQuad,
                     .buffer = stored.place.page};
    std::ranges::transform(mesh.posts, desc.posts.begin(), [](std::uint32_t post) { return post * kVerticesPerQuad; });
    if (layer == Layer::Translucent) {
        // Its commands point into the view's sorted list, which is one buffer, and the word says where to copy from.
        const auto ordered = ordered_.allocate(stored.quads);
        if (!ordered) fail(ErrorCode::LimitExceeded, "the sorted pass holds at most ", ordered_.capacity(), " quads");
        staged.ordered = *ordered;
        desc.base = ordered->offset * kVerticesPerQuad;
        desc.buffer = 0;
    }
    Record record = packRecord(desc);
    if (layer == Layer::Translucent) record.info |= layout::kReordered;
    stored.slot = put(static_cast<Pass>(layer), change.pos, record,
                      stored.place.page << layout::kPageShift | stored.place.clusters.offset);
}

void SectionStore::stage(const Change& change, Section& staged) {
    if (change.mesh == nullptr) return;
    for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) stageLayer(change, layer, staged);
    if (change.pos.level == 0 || change.leaf) return;
    const SectionDesc cube{.origin = originOf(change.pos),
                           .bounds = {.max = glm::vec3(static_cast<float>(kSectionSize << change.pos.level))},
                           .posts = ungroupedPosts(0, kVerticesPerQuad)};
    staged.requestSlot = put(requestsPass_, change.pos, packRecord(cube), 0);
}

void SectionStore::freeQuads(const Section& section) {
    for (const StoredLayer& layer : section.layers) {
        if (layer.quads != 0) quads_.remove(layer.place);
    }
    if (section.ordered.size != 0) ordered_.free(section.ordered);
}

void SectionStore::commit(const Change& change, const Section& staged) {
    const std::uint64_t key = sectionKey(change.pos);
    const Section old = std::exchange(sections_[key], staged);
    freeQuads(old);
    for (std::size_t layer = 0; layer < kLayerCount; ++layer) {
        quadCounts_[layer] = quadCounts_[layer] + staged.layers[layer].quads - old.layers[layer].quads;
        if (old.layers[layer].quads != 0 && staged.layers[layer].quads == 0)
            core_.sections.erase(old.layers[layer].slot);
    }
    if (old.requestSlot != layout::kNoSlot && staged.requestSlot == layout::kNoSlot)
        core_.sections.erase(old.requestSlot);
    tree_.setResident(change.pos, change.mesh != nullptr);
    if (change.mesh == nullptr) sections_.erase(key);
}

void SectionStore::apply(std::span<const Change> changes) {
    for (const Change& change : changes) check(change);
    core_.endFrames();
    staged_.assign(changes.size(), {});
    undo_.clear();
    // New quads go beside the old ones, which are freed only when nothing more can fail.
    try {
        for (std::size_t i = 0; i < changes.size(); ++i) stage(changes[i], staged_[i]);
    } catch (const Error&) {
        for (const Section& section : staged_) freeQuads(section);
        for (auto undo = undo_.rbegin(); undo != undo_.rend(); ++undo) {
            const std::optional<SectionTable::Snapshot>& before = undo->before;
            before ? core_.sections.restore(undo->slot, *before) : core_.sections.erase(undo->slot);
        }
        throw;
    }
    for (std::size_t i = 0; i < changes.size(); ++i) commit(changes[i], staged_[i]);
}

void SectionStore::setTreeBits(std::uint64_t key, std::uint32_t bits) {
    const Section& section = sections_.at(key);
    for (const StoredLayer& layer : section.layers) {
        if (layer.quads != 0) core_.sections.setInfo(layer.slot, LevelTree::kRecordBits, bits);
    }
    if (section.requestSlot != layout::kNoSlot)
        core_.sections.setInfo(section.requestSlot, LevelTree::kRecordBits, bits);
}

const SectionStore::Section* SectionStore::find(const SectionPos& pos) const {
    const auto found = sections_.find(sectionKey(pos));
    return found == sections_.end() ? nullptr : &found->second;
}

QuadRange SectionStore::rangeOf(const StoredLayer& layer, int level) const {
    const Record& record = core_.sections.record(layer.slot);
    const IntBox box = boundsOf(record);
    const float expansion = layout::kMaxExpansion * static_cast<float>(1 << level);
    QuadRange range{
        .page = layer.place.page,
        .baseInstance = layer.slot,
        .bounds = {glm::vec3(box.low - record.origin) - expansion, glm::vec3(box.high - record.origin) + expansion}};
    for (std::size_t i = 0; i < range.posts.size(); ++i) {
        range.posts[i] = layer.place.firstQuad() + record.posts[i] / kVerticesPerQuad;
    }
    return range;
}

}  // namespace terracull::detail
