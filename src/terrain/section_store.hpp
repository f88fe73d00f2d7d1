// Terrain's sections: their quads in the store, their records in the culler, and their place in the tree of levels.
#pragma once

#include "cull/core.hpp"
#include "terrain/level_tree.hpp"
#include "terrain/quad_store.hpp"

#include <terracull/terrain.hpp>

namespace terracull::detail {

constexpr std::uint32_t kVerticesPerQuad = 4;
constexpr std::uint32_t kIndicesPerQuad = 6;

/// Throws InvalidArgument for a pass that is not one of Terrain's three.
Layer layerOf(Pass pass);

class SectionStore {
public:
    struct Change {
        SectionPos pos;
        const SectionMesh* mesh = nullptr;  ///< Null removes the section.
        bool leaf = false;
    };

    struct StoredLayer {
        std::uint32_t quads = 0;  ///< If 0, the rest means nothing.
        std::uint32_t slot = 0;
        QuadStore::Place place;
    };

    struct Section {
        std::array<StoredLayer, kLayerCount> layers;
        RangeAllocator::Range ordered;  ///< Where its translucent quads go in each view's sorted list.
        /// A record of its whole cube that draws nothing, and asks for children when it is seen.
        std::uint32_t requestSlot = layout::kNoSlot;
    };

    /// Takes over the default passes. Throws InvalidArgument.
    SectionStore(Core& core, const TerrainDesc& desc);

    /// Throws for a change that can never be applied. Any thread may call it.
    void check(const Change& change) const;
    /// Applies all or, if it throws, none. No position may come twice.
    void apply(std::span<const Change> changes);

    [[nodiscard]] const Section* find(const SectionPos& pos) const;
    [[nodiscard]] const std::unordered_map<std::uint64_t, Section>& all() const { return sections_; }
    [[nodiscard]] QuadRange rangeOf(const StoredLayer& layer, int level) const;
    [[nodiscard]] const QuadStore& quads() const { return quads_; }
    [[nodiscard]] std::uint32_t orderedQuads() const { return ordered_.end(); }
    [[nodiscard]] const std::array<std::size_t, kLayerCount>& quadCounts() const { return quadCounts_; }
    [[nodiscard]] int maxLevel() const { return maxLevel_; }

private:
    /// How to take back one record that has been put.
    struct Undo {
        std::uint32_t slot;
        std::optional<SectionTable::Snapshot> before;
    };

    void stage(const Change& change, Section& staged);
    void stageLayer(const Change& change, Layer layer, Section& staged);
    std::uint32_t put(Pass pass, const SectionPos& pos, Record record, std::uint32_t word);
    void commit(const Change& change, const Section& staged);
    void freeQuads(const Section& section);
    void setTreeBits(std::uint64_t key, std::uint32_t bits);

    Core& core_;
    int maxLevel_;
    std::size_t shapeCount_;
    Pass requestsPass_{};
    QuadStore quads_;
    RangeAllocator ordered_;
    LevelTree tree_;
    std::unordered_map<std::uint64_t, Section> sections_;
    std::array<std::size_t, kLayerCount> quadCounts_{};
    std::vector<Section> staged_;
    std::vector<Undo> undo_;
};

}  // namespace terracull::detail
