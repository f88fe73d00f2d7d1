#include "world/column.hpp"

#include <algorithm>

namespace viewer {

void Column::allocate(int first, int last) {
    firstSection = first;
    sectionCount = last - first + 1;
    const std::size_t cells = index(0, top(), 0);
    pages.clear();
    for (std::size_t done = 0; done < cells; done += kSectionBlocks) {
        pages.emplace_back(std::min(cells - done, kSectionBlocks), kAir);
    }
}

void Column::trim() {
    const auto holdsBlock = [](const std::vector<BlockId>& page) {
        return std::any_of(page.begin(), page.end(), [](BlockId id) { return id != kAir; });
    };
    while (!pages.empty() && !holdsBlock(pages.back())) pages.pop_back();
    const auto first = std::find_if(pages.begin(), pages.end(), holdsBlock);
    firstSection += static_cast<int>(first - pages.begin());
    pages.erase(pages.begin(), first);
    sectionCount = static_cast<int>(pages.size());
}

}  // namespace viewer
