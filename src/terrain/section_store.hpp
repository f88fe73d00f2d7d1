// Terrain's sections: their quads in the pages, their records in the culler, and their place in the tree of levels.
#pragma once

#include "refine/residence.hpp"
#include "terrain/level_tree.hpp"
#include "terrain/looks.hpp"
#include "terrain/section_sides.hpp"

#include <terracull/terrain.hpp>

namespace terracull::detail {

/// Throws InvalidArgument for a pass that is not one of Terrain's three.
Layer layerOf(Pass pass);

class SectionStore final : private Tenant {
public:
    struct Change {
        SectionPos pos;
        const SectionMesh* mesh = nullptr;
        bool leaf = false;
        std::optional<std::span<const std::uint32_t>> words = std::nullopt;  ///< None keeps them.

        [[nodiscard]] bool removes() const { return mesh == nullptr && !words; }
        [[nodiscard]] bool keepsMesh() const { return mesh == nullptr && words; }
    };

    struct StoredLayer {
        std::uint32_t quads = 0;  ///< If 0, the rest means nothing.
        std::uint32_t slot = 0;
        Place* place = nullptr;
        QuadTables::Handle shades;
    };

    struct Section {
        std::array<StoredLayer, kLayerCount> layers;
        QuadTables::Handle words;
        SectionSides sides;            ///< Only with levels.
        RangeAllocator::Range sorted;  ///< Where its translucent quads go in each view's sorted list.
        /// A record of its whole cube that draws nothing, and asks for children when it is seen.
        std::uint32_t requestSlot = layout::kNoSlot;
        bool resident = false;  ///< False only within apply(), for one that is not there before or after.
    };

    /// Takes over the default passes for `store`. Throws InvalidArgument.
    SectionStore(Pipeline& culler, FacePages& pages, Looks& looks, const Store& store, const TerrainDesc& desc);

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
    /// As LevelTree's.
    [[nodiscard]] std::uint32_t residentChildren(const SectionPos& pos) const { return tree_.residentChildren(pos); }
    /// How many calls of apply() there have been.
    [[nodiscard]] std::uint64_t edits() const { return edits_; }

private:
    void follow(const Place& from, const Place& to) override;
    void renumber(std::uint32_t slot) noexcept override;

    /// Makes `staged_` a section for each change, with only its shades and words.
    void takeTables(std::span<const Change> changes);
    /// Their places must have been taken. `staged` has a section for each.
    void stageAndCommit(std::span<const Change> changes, std::span<Section> staged);
    void stage(const Change& change, Section& staged, SectionMetaBuffer::Edit& edit);
    void stageLayer(const Change& change, Layer layer, Section& staged, SectionMetaBuffer::Edit& edit);
    /// Frees the quads that `staged` holds, and what stage() made for sections that are not resident.
    void tidy(std::span<const Change> changes, std::span<Section> staged) noexcept;
    void describe(const Section& section) noexcept;
    void warnOfGaps(std::span<const Change> changes) noexcept;
    void setTreeBits(std::uint64_t key, std::uint32_t bits);
    [[nodiscard]] bool mayBeHidden(const Section& section) const noexcept;
    void followFacings(std::uint64_t key) noexcept;
    /// Renews the sides of a section that has come, gone, been hidden or changed in the tree, and those that face it.
    void meetNeighbours(const SectionPos& pos) noexcept;
    void describeSides(const Section& section) noexcept;
    /// Null unless it is resident. `pos` need not have a key.
    [[nodiscard]] Section* residentAt(const SectionPos& pos) noexcept;

    Pipeline& culler_;
    FacePages& pages_;
    Looks& looks_;
    Residence residence_;
    int maxLevel_;
    bool isListed_;
    Pass requestsPass_{};
    LevelTree tree_;
    std::uint64_t edits_ = 0;
    bool warnedOfGap_ = false;
    std::unordered_map<std::uint64_t, Section> sections_;
    std::array<std::size_t, kLayerCount> quadCounts_{};
    std::vector<Section> staged_;  // Kept so that a steady stream of edits allocates nothing for it.
    std::vector<std::uint32_t> clusterWords_;
    std::vector<Quad> markedQuads_;
};

}  // namespace terracull::detail
