// Terrain's sections: their quads in the pages, their records in the culler, and their place in the tree of levels.
#pragma once

#include "cull/pipeline.hpp"
#include "refine/face_pages.hpp"
#include "terrain/level_tree.hpp"

#include <terracull/terrain.hpp>

namespace terracull::detail {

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
        FacePages::Place place;
    };

    struct Section {
        std::array<StoredLayer, kLayerCount> layers;
        RangeAllocator::Range sorted;  ///< Where its translucent quads go in each view's sorted list.
        /// A record of its whole cube that draws nothing, and asks for children when it is seen.
        std::uint32_t requestSlot = layout::kNoSlot;
        bool resident = false;  ///< False only within apply(), for one that is not there before or after.
    };

    /// Takes over the default passes for `store`. Throws InvalidArgument.
    SectionStore(Pipeline& culler, FacePages& pages, const Store& store, const TerrainDesc& desc);

    /// Throws for a change that can never be applied. Any thread may call it.
    void check(const Change& change) const;
    /// Applies all or, whatever it throws, none. No position may come twice.
    void apply(std::span<const Change> changes);

    [[nodiscard]] const Section* find(const SectionPos& pos) const;
    [[nodiscard]] const std::unordered_map<std::uint64_t, Section>& all() const { return sections_; }
    [[nodiscard]] QuadRange rangeOf(const StoredLayer& layer, int level) const;
    [[nodiscard]] const FacePages& pages() const { return pages_; }
    [[nodiscard]] const std::array<std::size_t, kLayerCount>& quadCounts() const { return quadCounts_; }
    [[nodiscard]] int maxLevel() const { return maxLevel_; }

private:
    void stage(const Change& change, Section& staged, SectionMetaBuffer::Edit& edit);
    void stageLayer(const Change& change, Layer layer, Section& staged, SectionMetaBuffer::Edit& edit);
    /// Frees the quads that `staged_` holds, and what stage() made for sections that are not resident.
    void tidy(std::span<const Change> changes) noexcept;
    void setTreeBits(std::uint64_t key, std::uint32_t bits);

    Pipeline& culler_;
    FacePages& pages_;
    int maxLevel_;
    std::size_t shapeCount_;
    Pass requestsPass_{};
    LevelTree tree_;
    std::unordered_map<std::uint64_t, Section> sections_;
    std::array<std::size_t, kLayerCount> quadCounts_{};
    std::vector<Section> staged_;
    std::vector<std::uint32_t> clusterWords_;
};

}  // namespace terracull::detail
