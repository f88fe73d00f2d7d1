#include "world/look_cells.hpp"

namespace viewer {

Surroundings::Surroundings(const ColumnGrid& grid, const terracull::SectionPos& pos)
    : bottom_((pos.y - grid.offsetSections().y) * terracull::kSectionSize) {
    for (int i = 0; i < 9; ++i) {
        columns_[i] = grid.column({pos.x + i % 3 - 1, pos.z + i / 3 - 1}, 0);
        // The void around an island of the End is no brighter than the air above it.
        if (columns_[i].column) openLight_ = std::min(openLight_, columns_[i].column->distant.light);
    }
}

}  // namespace viewer
