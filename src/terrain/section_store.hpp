// Terrain's sections: their quads in the pages, their records in the culler, and their place in the tree of levels.
#pragma once

#include "refine/residence.hpp"
#include "terrain/level_tree.hpp"

#include <terracull/terrain.hpp>

namespace terracull::detail {

/// Throws InvalidArgument for a pass that is not one of Terrain's three.
Layer layerOf(Pass pass);

class SectionStore final : private Tenant {
public:
    struct Change {
        SectionPos pos;
        const SectionMesh* mesh = nullptr;  ///< Null removes the section.
        bool leaf = false;
    };

    struct StoredLayer {
        std::uint32_t quads = 0;  ///< If 0, the rest means nothing.
        std::uint32_t slot = 0;
        Place* place = nullptr;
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
    /// As Placer's.
    void beginCall() noexcept { residence_.placer.beginCall(); }
    void expect(const Change& change);
    /// Applies all or, whatever it throws, none. No position may come twice.
    void apply(std::span<const Change> changes);

    [[nodiscard]] const Section* find(const SectionPos& pos) const;
    [[nodiscard]] const std::unordered_map<std::uint64_t, Section>& all() const { return sections_; }
    /// The layer then stays where it is until it changes.
    [[nodiscard]] QuadRange locate(const StoredLayer& layer, int level);
    [[nodiscard]] const FacePages& pages() const { return pages_; }
    [[nodiscard]] const std::array<std::size_t, kLayerCount>& quadCounts() const { return quadCounts_; }
    [[nodiscard]] int maxLevel() const { return maxLevel_; }

private:
    void follow(const Place& from, const Place& to) override;
    void renumber(std::uint32_t slot) noexcept override;

    /// Their places must have been taken.
    void stageAndCommit(std::span<const Change> changes);
    void stage(const Change& change, Section& staged, SectionMetaBuffer::Edit& edit);
    void stageLayer(const Change& change, Layer layer, Section& staged, SectionMetaBuffer::Edit& edit);
    /// Frees the quads that `staged_` holds, and what stage() made for sections that are not resident.
    void tidy(std::span<const Change> changes) noexcept;
    void setTreeBits(std::uint64_t key, std::uint32_t bits);

    Pipeline& culler_;
    FacePages& pages_;
    Residence residence_;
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
