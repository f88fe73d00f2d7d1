#include "world/column.hpp"

#include <algorithm>

namespace viewer {

using terracull::kSectionSize;
using terracull::SectionCells;

void Column::allocate(int first, int last) {
    firstSection = first;
    sectionCount = last - first + 1;
    cells.assign(index(0, top(), 0), kAir);
}

void Column::trim() {
    const auto isBlock = [](BlockId id) { return id != kAir; };
    const std::ptrdiff_t sectionCells = side() * side() * side();
    const std::ptrdiff_t first = (std::find_if(cells.begin(), cells.end(), isBlock) - cells.begin()) / sectionCells;
    const std::ptrdiff_t last =
        sectionCount - 1 - (std::find_if(cells.rbegin(), cells.rend(), isBlock) - cells.rbegin()) / sectionCells;
    const std::ptrdiff_t kept = std::max<std::ptrdiff_t>(last - first + 1, 0);
    if (kept == sectionCount) return;
    const auto begin = cells.begin() + first * sectionCells;
    cells = std::vector<BlockId>(begin, begin + kept * sectionCells);
    firstSection += static_cast<int>(first);
    sectionCount = static_cast<int>(kept);
}

Column halveColumn(const Column& fine, const terracull::Palette& palette) {
    Column coarse{.level = fine.level + 1, .complete = fine.complete};
    coarse.allocate(fine.firstSection, fine.firstSection + fine.sectionCount - 1);
    // Halving never looks sideways, so four lengths of the column, each two children tall, go through it side by side.
    constexpr int kLength = 2 * kSectionSize;
    std::vector<SectionCells> children(8);
    std::array<const SectionCells*, 8> pointers{};
    for (int batch = fine.bottom(); batch < fine.top(); batch += 4 * kLength) {
        for (int child = 0; child < 8; ++child) {
            const int length = (child & 1) + (child >> 2) * 2;
            const int base = batch + length * kLength + (child >> 1 & 1) * kSectionSize;
            pointers[child] = base < fine.top() ? &children[child] : nullptr;
            for (int y = 0; y <= kSectionSize && base < fine.top(); ++y) {
                for (int z = 0; z < fine.side(); ++z) {
                    for (int x = 0; x < fine.side(); ++x) children[child].at(x, y, z) = fine.at(x, base + y, z);
                }
            }
        }
        const SectionCells halved = terracull::downsample(pointers, palette);
        for (int y = 0; y < std::min(4 * kSectionSize, coarse.top() - batch / 2); ++y) {
            const int length = y / kSectionSize;
            const glm::ivec2 corner = glm::ivec2(length & 1, length >> 1) * (kSectionSize / 2);
            for (int z = 0; z < coarse.side(); ++z) {
                for (int x = 0; x < coarse.side(); ++x) {
                    coarse.cells[coarse.index(x, batch / 2 + y, z)] =
                        halved.at(corner.x + x, y % kSectionSize, corner.y + z);
                }
            }
        }
    }
    return coarse;
}

}  // namespace viewer
