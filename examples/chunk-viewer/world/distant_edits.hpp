// Carries edits up the levels of detail.
#pragma once

#include "world/halved_cells.hpp"

#include <functional>

namespace viewer {

struct Edit {
    glm::ivec3 block{0};
    BlockId id = kAir;
};

/// Whether a block lies in a section's cells, or within `margin` cells of them.
bool liesIn(const terracull::SectionPos& pos, const glm::ivec3& block, int margin);

struct DistantEdits {
    /// Writes every cell of a section, with ids as levels of detail have them. Only at level 0 is `edited` ever set.
    using Fill = std::function<void(const terracull::SectionPos& pos, bool edited, const LevelTarget& target)>;

    const BlockTable& table;
    std::span<const Edit> edits;
    Fill fill;

    /// Takes a section above level 0 as it was before any edit. Its children are halved with the edits and without,
    /// and only what differs is written: a level need not have come from halving, and the rest must not jump.
    void apply(const terracull::SectionPos& pos, const LevelTarget& target) const;
};

}  // namespace viewer
