#include "world/column.hpp"

#include <algorithm>

namespace viewer {

using terracull::kSectionSize;
using terracull::SectionCells;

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

Column halveColumn(const Column& fine, const terracull::Palette& palette) {
    Column coarse{.level = fine.level + 1, .complete = fine.complete, .distant = fine.distant};
    coarse.allocate(fine.firstSection, fine.firstSection + fine.sectionCount - 1);
    const auto distant = [&](BlockId id) {
        const terracull::Material& material = palette.materials[id];
        return material.layer == terracull::Layer::Cutout ? material.solidStandIn.value_or(id) : id;
    };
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
                    for (int x = 0; x < fine.side(); ++x)
                        children[child].at(x, y, z) = distant(fine.at(x, base + y, z));
                }
            }
        }
        const SectionCells halved = terracull::downsample(pointers, palette);
        for (int y = 0; y < std::min(4 * kSectionSize, coarse.top() - batch / 2); ++y) {
            const int length = y / kSectionSize;
            const glm::ivec2 corner = glm::ivec2(length & 1, length >> 1) * (kSectionSize / 2);
            for (int z = 0; z < coarse.side(); ++z) {
                for (int x = 0; x < coarse.side(); ++x) {
                    coarse.cell(x, batch / 2 + y, z) = halved.at(corner.x + x, y % kSectionSize, corner.y + z);
                }
            }
        }
    }
    return coarse;
}

}  // namespace viewer
