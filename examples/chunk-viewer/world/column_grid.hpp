// Puts a source's columns in their places, tiled and offset, and cuts sections of any level out of them.
// Threads: any.
#pragma once

#include "world/cache.hpp"
#include "world/halved_cells.hpp"

namespace viewer {

/// Buried or Surface, for cells that hold a block; otherwise `ifEmpty`.
Content classify(const terracull::SectionCells& cells, const terracull::Palette& palette, Content ifEmpty);

class ColumnGrid {
public:
    struct Placed {
        std::shared_ptr<const Column> column;  ///< Null where there is no block.
        glm::bvec2 mirrored{false};
    };

    /// Tiling decodes every column, to find those that are complete; it throws WorldError if none is.
    ColumnGrid(const ColumnSource& source, const BlockTable& table, bool tile, glm::ivec3 offsetSections,
               std::size_t cacheBytes);

    [[nodiscard]] const Extent& extent() const { return extent_; }
    [[nodiscard]] const glm::ivec3& offsetSections() const { return offset_; }
    /// The repeated rectangle, after the offset.
    [[nodiscard]] std::optional<ColumnRect> tile() const;
    /// The column's own Y does not include the offset.
    [[nodiscard]] Placed column(glm::ivec2 pos, int level, Ids ids = Ids::Plain) const;
    [[nodiscard]] BlockId blockAt(const glm::ivec3& block) const;

    /// Returns false, perhaps leaving the cells unwritten, if no block of any level lies in the section.
    bool fill(const terracull::SectionPos& pos, terracull::SectionCells& cells) const;
    /// The same above level 0, with ids of the look palette and their light.
    bool fillLit(const terracull::SectionPos& pos, terracull::SectionCells& cells,
                 terracull::SectionChannels& light) const;
    /// Writes the cells whatever they hold. For levels up to kMaxColumnLevel.
    void gather(const terracull::SectionPos& pos, terracull::SectionCells& cells) const { gatherTarget(pos, {cells}); }

private:
    struct WideSection : LevelCells {
        Light open = kDaylight;
        [[nodiscard]] std::size_t bytes() const {
            return (blocks ? sizeof(*blocks) : 0) + (light ? sizeof(*light) : 0);
        }
    };
    /// One cache a level, so that large fine columns cannot push out the small coarse ones that cost more to remake.
    struct CoarseCaches {
        CoarseCaches();
        std::array<Cache<Column>, kMaxColumnLevel> columns;  ///< From level 1.
        std::array<Cache<WideSection>, terracull::kMaxLevel - kMaxColumnLevel> wide;
    };

    /// These return the light of the open air. The first gives none where the public ones return false.
    std::optional<Light> fillTarget(const terracull::SectionPos& pos, const LevelTarget& target) const;
    Light gatherTarget(const terracull::SectionPos& pos, const LevelTarget& target) const;

    void findTile();
    [[nodiscard]] std::shared_ptr<const Column> sourceColumn(glm::ivec2 pos, int level, Ids ids) const;
    [[nodiscard]] bool mayHold(const terracull::SectionPos& pos) const;
    [[nodiscard]] bool holdsBlocks(const terracull::SectionPos& pos, Ids ids) const;
    [[nodiscard]] WideSection halveChildren(const terracull::SectionPos& pos, Ids ids) const;

    const ColumnSource& source_;
    const BlockTable& table_;
    glm::ivec3 offset_;
    Extent extent_;
    std::optional<ColumnRect> tile_;
    mutable Cache<Column> columns_;
    mutable std::array<CoarseCaches, 2> coarse_;  // By Ids.
};

}  // namespace viewer
