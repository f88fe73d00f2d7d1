#include "terrain/section_store.hpp"

#include "common/fail.hpp"
#include "common/section_key.hpp"
#include "mesh/mesh_builder.hpp"
#include "terrain/layouts.hpp"
#include "terrain/quad_drawer.hpp"

namespace terracull::detail {
namespace {

// So many more sections than lately can ask for their children in one frame.
constexpr std::uint32_t kSpareRequests = 4096;

Record recordAt(const SectionPos& pos, SectionDesc desc) {
    desc.origin = pos.origin();
    Record record = packRecord(desc);
    record.info |= static_cast<std::uint32_t>(pos.level) << layout::tcLevelShift;
    return record;
}

bool leavesNoQuads(const SectionStore::Change& change) {
    return change.mesh != nullptr ? change.mesh->quadCount() == 0 : change.removes();
}

template <typename Use>
void forEachNeed(const SectionStore::Change& change, Use use) {
    for (std::uint32_t layer = 0; change.mesh != nullptr && layer < kLayerCount; ++layer) {
        const std::size_t clusters = change.mesh->layer(static_cast<Layer>(layer)).clusters.size();
        if (clusters != 0) use(Need{static_cast<Pass>(layer), {static_cast<std::uint32_t>(clusters), 0}});
    }
}

}  // namespace

Layer layerOf(Pass pass) {
    if (indexOf(pass) >= kLayerCount) {
        fail(ErrorCode::InvalidArgument, "Terrain has no quads in pass ", indexOf(pass), "; its passes are 0 to 2");
    }
    return static_cast<Layer>(pass);
}

SectionStore::SectionStore(Pipeline& culler, FacePages& pages, Looks& looks, const Store& store,
                           const TerrainDesc& desc)
    : culler_(culler),
      pages_(pages),
      looks_(looks),
      residence_(culler, pages, *this, &looks.tables),
      maxLevel_(desc.maxLevel),
      isListed_(desc.submission == Submission::Immediate),
      tree_(desc.maxLevel, [this](std::uint64_t key, std::uint32_t bits) { setTreeBits(key, bits); }) {
    if (maxLevel_ < 0 || maxLevel_ > kMaxLevel) {
        fail(ErrorCode::InvalidArgument, "TerrainDesc::maxLevel is ", maxLevel_, "; it must be from 0 to ", kMaxLevel);
    }
    for (const Pass pass : {Pass::Primary, Pass::Second, Pass::Sorted}) {
        const bool sorted = pass == Pass::Sorted;
        std::function<void(std::uint64_t)> onFacingsSet;
        if (maxLevel_ > 0 && pass == Pass::Primary) onFacingsSet = [this](std::uint64_t key) { followFacings(key); };
        // Opaque quads are expanded to close cracks, by up to a part of their cell.
        culler.passes.at(pass).handOver({.submission = desc.submission,
                                         .sorted = sorted,
                                         .gridAligned = true,
                                         .padding = desc.padding[indexOf(pass)]},
                                        {.store = &store,
                                         .placedFromEye = true,
                                         .paddingPerCell = sorted ? 0.0F : layout::tcMaxExpansion,
                                         .keepsDisplacedEdgeOn = true,
                                         .keepsDisplacedBacks = desc.movingBits != 0,
                                         .onFacingsSet = onFacingsSet});
    }
    if (maxLevel_ > 0) {
        // As a sorted pass it has no early phase.
        requestsPass_ = culler.passes.add("terracull.requests", {});
        culler.passes.at(requestsPass_)
            .handOver(
                {.sorted = true},
                {.store = &store, .placedFromEye = true, .onlyTooCoarse = true, .reportedSections = kSpareRequests});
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
    if (change.mesh != nullptr) looks_.check(*change.mesh);
}

void SectionStore::stageLayer(const Change& change, Layer layer, Section& staged, SectionMetaBuffer::Edit& edit) {
    const SectionMesh::LayerMesh& mesh = change.mesh->layer(layer);
    if (mesh.quads.empty()) return;
    const auto pass = static_cast<Pass>(layer);
    StoredLayer& stored = staged.layers[indexOf(pass)];
    const Bounds bounds = looks_.measure(mesh, clusterWords_);
    stored.place = &residence_.nextPlace();
    stored.quads = static_cast<std::uint32_t>(mesh.quads.size());
    const bool marks = maxLevel_ > 0 && layer == Layer::Solid;
    if (marks) markWalls(*change.mesh, markedQuads_);
    pages_.fill(*stored.place, sectionKey(change.pos), std::as_bytes(std::span(marks ? markedQuads_ : mesh.quads)),
                clusterWords_);

    const auto cellSize = static_cast<float>(1 << change.pos.level);
    SectionDesc desc{.bounds = {bounds.min * cellSize, bounds.max * cellSize},
                     .base = stored.place->firstFace() * kVerticesPerQuad,
                     .buffer = stored.place->page};
    std::ranges::transform(mesh.posts, desc.posts.begin(), [](std::uint32_t post) { return post * kVerticesPerQuad; });
    if (layer == Layer::Translucent) {
        // It is drawn from the view's sorted list, which is one buffer, and the word says where to copy from.
        staged.sorted = pages_.addSorted(stored.quads);
        desc.base = staged.sorted.offset * kVerticesPerQuad;
        desc.buffer = 0;
    }
    Record record = recordAt(change.pos, desc);
    if (layer == Layer::Cutout) record.info |= layout::tcCutout;
    if (layer == Layer::Translucent) record.info |= layout::tcReordered;
    if (stored.shades) record.info |= layout::tcShaded;
    stored.slot = edit.put(pass, sectionKey(change.pos), record, stored.place->word());
}

void SectionStore::stage(const Change& change, Section& staged, SectionMetaBuffer::Edit& edit) {
    if (change.keepsMesh()) return;
    const std::uint64_t key = sectionKey(change.pos);
    const Section& old = sections_[key];
    tree_.makePlaceFor(change.pos);

    if (change.mesh != nullptr) {
        staged.resident = true;
        if (maxLevel_ > 0) staged.sides.cells = MeshBuilder::sideCellsOf(*change.mesh);
        if (staged.sides.cells) staged.sides.word = layout::tcWallsAreMarked;
        for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
            stageLayer(change, layer, staged, edit);
        }
        if (change.pos.level > 0 && !change.leaf) {
            const SectionDesc cube{.bounds = {.max = glm::vec3(static_cast<float>(kSectionSize << change.pos.level))},
                                   .posts = ungroupedPosts(0, kVerticesPerQuad)};
            staged.requestSlot = edit.put(requestsPass_, key, recordAt(change.pos, cube), 0);
        }
    }
    for (std::size_t layer = 0; layer < kLayerCount; ++layer) {
        if (old.layers[layer].quads != 0 && staged.layers[layer].quads == 0) edit.remove(old.layers[layer].slot);
    }
    if (old.requestSlot != layout::kNoSlot && staged.requestSlot == layout::kNoSlot) edit.remove(old.requestSlot);
}

void SectionStore::tidy(std::span<const Change> changes, std::span<Section> staged) noexcept {
    for (const Section& section : staged) {
        for (const StoredLayer& layer : section.layers) {
            if (layer.quads != 0) pages_.remove(*layer.place);
        }
        if (section.sorted.size != 0) pages_.removeSorted(section.sorted);
    }
    for (const Change& change : changes) {
        if (change.keepsMesh()) continue;
        const auto found = sections_.find(sectionKey(change.pos));
        if (found != sections_.end() && !found->second.resident) sections_.erase(found);
        tree_.prune(change.pos);
    }
}

void SectionStore::expect(const Change& change) {
    forEachNeed(change, [&](const Need& need) { residence_.placer.expect(need); });
}

void SectionStore::apply(std::span<const Change> changes) {
    for (const Change& change : changes) check(change);
    ++edits_;
    residence_.beginEdit();
    const Undo endEdit([&] {
        residence_.endEdit();
        staged_.clear();
        if (!looks_.tables.endEdit(culler_.tables.records.end())) return;
        for (const auto& [key, section] : sections_) describe(section);
    });
    takeTables(changes);
    for (const Change& change : changes) {
        forEachNeed(change, [&](const Need& need) { residence_.needs.push_back(need); });
        const Section* old = leavesNoQuads(change) ? find(change.pos) : nullptr;
        for (std::size_t layer = 0; old != nullptr && layer < kLayerCount; ++layer) {
            if (old->layers[layer].quads != 0) residence_.leaving.push_back(old->layers[layer].place);
        }
    }
    residence_.takePlaces([&] {
        std::vector<Change> removals;
        std::vector<Section> staged;
        for (std::size_t i = 0; i < changes.size(); ++i) {
            if (!leavesNoQuads(changes[i])) continue;
            removals.push_back(changes[i]);
            staged.push_back(staged_[i]);
        }
        stageAndCommit(removals, staged);
    });
    stageAndCommit(changes, staged_);
    warnOfGaps(changes);
}

void SectionStore::warnOfGaps(std::span<const Change> changes) noexcept {
    for (const auto& [pos, mesh, leaf, words] : changes) {
        if (warnedOfGap_ || mesh == nullptr || !tree_.isBesideAGap(pos)) continue;
        warnedOfGap_ = true;
        try {
            culler_.gl.log(LogLevel::Warning,
                           concat("section (", pos.x, ", ", pos.y, ", ", pos.z, ") of level ", pos.level,
                                  " has a missing level between it and another. The finer one is not drawn until every "
                                  "level between them is complete; load from the top down, as a Streamer does"));
        } catch (...) {
            // The edit has been made.
            return;
        }
    }
}

void SectionStore::takeTables(std::span<const Change> changes) {
    staged_.assign(changes.size(), {});
    looks_.tables.beginEdit();
    for (const Change& change : changes) {
        const Section* old = find(change.pos);
        if (old == nullptr) continue;
        if (change.removes() || change.words) looks_.tables.expectToFree(old->words);
        for (const StoredLayer& layer : old->layers) {
            if (!change.keepsMesh()) looks_.tables.expectToFree(layer.shades);
        }
    }
    std::uint32_t newSlots = 0;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const Change& change = changes[i];
        const Section* old = find(change.pos);
        if (change.removes() || (change.keepsMesh() && old == nullptr)) continue;
        staged_[i].words = change.words ? looks_.tables.addWords(*change.words) : old != nullptr ? old->words : nullptr;
        for (std::size_t layer = 0; change.mesh != nullptr && layer < kLayerCount; ++layer) {
            staged_[i].layers[layer].shades = looks_.tables.addShades(change.mesh->layer(static_cast<Layer>(layer)));
        }
        newSlots += kLayerCount + 1;
    }
    if (newSlots == 0) return;
    looks_.tables.reach(culler_.tables.records.end() + newSlots);
    if (maxLevel_ > 0) looks_.tables.reachSides(culler_.tables.records.end() + newSlots);
}

void SectionStore::describe(const Section& section) noexcept {
    for (const StoredLayer& layer : section.layers) {
        if (layer.quads != 0) looks_.tables.describe(layer.slot, layer.shades, section.words);
    }
    if (maxLevel_ > 0) describeSides(section);
}

void SectionStore::describeSides(const Section& section) noexcept {
    for (const StoredLayer& layer : section.layers) {
        if (layer.quads != 0) looks_.tables.setSides(layer.slot, section.sides.word);
    }
}

void SectionStore::stageAndCommit(std::span<const Change> changes, std::span<Section> staged) {
    // New quads go beside the old ones. Whichever are in `staged` at the end are freed: the new if anything throws,
    // and otherwise the old.
    const Undo freeTheUnused([&] { tidy(changes, staged); });
    SectionMetaBuffer::Edit edit(culler_.sections);
    for (std::size_t i = 0; i < changes.size(); ++i) stage(changes[i], staged[i], edit);
    edit.commit();

    // Nothing from here on can fail.
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const auto found = sections_.find(sectionKey(changes[i].pos));
        if (found == sections_.end()) continue;
        Section& section = found->second;
        if (changes[i].keepsMesh()) {
            std::swap(section.words, staged[i].words);
        } else {
            std::swap(section, staged[i]);
            section.sides.mayBeHidden = mayBeHidden(section);
            for (std::size_t layer = 0; layer < kLayerCount; ++layer) {
                quadCounts_[layer] = quadCounts_[layer] + section.layers[layer].quads - staged[i].layers[layer].quads;
            }
        }
        describe(section);
    }
    for (const Change& change : changes) {
        if (!change.keepsMesh()) tree_.setResident(change.pos, change.mesh != nullptr);
        if (change.removes() && maxLevel_ > 0) meetNeighbours(change.pos);
    }
}

void SectionStore::follow(const Place& from, const Place& to) {
    const std::uint32_t slot = sections_.at(from.key).layers[indexOf(from.pass)].slot;
    Record record = culler_.tables.records.record(slot);
    if (from.pass != Pass::Sorted) {
        record.base = to.firstFace() * kVerticesPerQuad;
        setBuffer(record, to.page);
    }
    culler_.sections.relocate(slot, record, to.word());
}

void SectionStore::renumber(std::uint32_t slot) noexcept {
    const Slot& moved = culler_.tables.records.slot(slot);
    Section& section = sections_.find(moved.key)->second;
    (indexOf(moved.pass) < kLayerCount ? section.layers[indexOf(moved.pass)].slot : section.requestSlot) = slot;
    describe(section);
}

void SectionStore::setTreeBits(std::uint64_t key, std::uint32_t bits) {
    Section& section = sections_.at(key);
    if (std::exchange(section.sides.treeBits, bits) != bits) meetNeighbours(sectionPos(key));
    for (const StoredLayer& layer : section.layers) {
        if (layer.quads != 0) culler_.sections.setInfo(layer.slot, LevelTree::kRecordBits, bits);
    }
    if (section.requestSlot != layout::kNoSlot)
        culler_.sections.setInfo(section.requestSlot, LevelTree::kRecordBits, bits);
}

bool SectionStore::mayBeHidden(const Section& section) const noexcept {
    const StoredLayer& solid = section.layers[indexOf(Pass::Primary)];
    return solid.quads != 0 && (isListed_ || culler_.tables.records.slot(solid.slot).facings != kAllFacings);
}

void SectionStore::followFacings(std::uint64_t key) noexcept {
    Section& section = sections_.find(key)->second;
    const bool hidden = mayBeHidden(section);
    if (std::exchange(section.sides.mayBeHidden, hidden) != hidden) meetNeighbours(sectionPos(key));
}

void SectionStore::meetNeighbours(const SectionPos& pos) noexcept {
    const auto sidesOf = [](const Section* section) { return section != nullptr ? &section->sides : nullptr; };
    const auto meetFiner = [&](Section& coarse, const SectionPos& at, int facing) {
        std::array<const SectionSides*, 4> finer{};
        std::ranges::transform(finerNeighboursOf(at, facing), finer.begin(),
                               [&](const SectionPos& each) { return sidesOf(residentAt(each)); });
        return meetFinerNeighbours(coarse.sides, facing, finer);
    };
    Section* own = residentAt(pos);
    for (int facing = 0; facing < 6; ++facing) {
        const int back = (facing + 3) % 6;
        const SectionPos across = neighbourOf(pos, facing);
        Section* neighbour = residentAt(across);
        if (own != nullptr) meetNeighbour(own->sides, facing, sidesOf(neighbour));
        if (own != nullptr && pos.level > 0) meetFiner(*own, pos, facing);
        if (neighbour != nullptr && meetNeighbour(neighbour->sides, back, sidesOf(own))) describeSides(*neighbour);
        Section* coarse = across.parent() != pos.parent() ? residentAt(across.parent()) : nullptr;
        if (coarse != nullptr && meetFiner(*coarse, across.parent(), back)) describeSides(*coarse);
    }
    if (own != nullptr) describeSides(*own);
}

SectionStore::Section* SectionStore::residentAt(const SectionPos& pos) noexcept {
    if (!hasKey(pos)) return nullptr;
    const auto found = sections_.find(sectionKey(pos));
    return found != sections_.end() && found->second.resident ? &found->second : nullptr;
}

const SectionStore::Section* SectionStore::find(const SectionPos& pos) const {
    const auto found = sections_.find(sectionKey(pos));
    return found == sections_.end() ? nullptr : &found->second;
}

QuadRange SectionStore::locate(const StoredLayer& layer, int level) {
    pages_.pin(*layer.place);
    culler_.tables.records.slot(layer.slot).knownToHost = true;
    const Record& record = culler_.tables.records.record(layer.slot);
    const IntBox box = boundsOf(record);
    const float expansion = layout::tcMaxExpansion * static_cast<float>(1 << level);
    QuadRange range{
        .page = layer.place->page,
        .baseInstance = layer.slot,
        .bounds = {glm::vec3(box.low - record.origin) - expansion, glm::vec3(box.high - record.origin) + expansion}};
    for (std::size_t i = 0; i < range.posts.size(); ++i) {
        range.posts[i] = layer.place->firstFace() + record.posts[i] / kVerticesPerQuad;
    }
    return range;
}

}  // namespace terracull::detail
