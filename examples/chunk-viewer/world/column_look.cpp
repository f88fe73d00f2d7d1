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

bool ColumnBiomes::allAre(Biome biome, int bottom, int top) const {
    if (cells.empty()) return biome == kPlains;
    const std::size_t end = flat ? cells.size() : (layer(top) + 1) * 16;
    int differences = 0;
    for (std::size_t i = flat ? 0 : layer(bottom) * 16; i < end; ++i) differences |= cells[i] ^ biome;
    return differences == 0;
}

}  // namespace viewer
