#include "world/column_look.hpp"

namespace viewer {

void ColumnLight::addBelow(int sectionY, const Cells& cells) {
    const bool even = std::equal(cells.begin() + 1, cells.end(), cells.begin());
    if (sections_.empty()) {
        if (even && cells[0] == open()) return;
        topSection_ = sectionY;
    }
    sections_.emplace_back(cells.begin(), even ? cells.begin() + 16 : cells.end());
}

std::size_t ColumnLight::bytes() const {
    std::size_t total = open_.size();
    for (const std::vector<Light>& cells : sections_) total += sizeof(std::vector<Light>) + cells.size();
    return total;
}

}  // namespace viewer
