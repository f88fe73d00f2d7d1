#include "world/buried_blocks.hpp"

#include <algorithm>
#include <vector>

namespace viewer {

using terracull::kSectionSize;
using terracull::SectionCells;

SectionCells withEvenWalls(const SectionCells& cells, const terracull::Palette& palette) {
    // For each row along X, a bit for each cell that is a solid cube.
    std::array<std::array<std::uint32_t, SectionCells::kSide>, SectionCells::kSide> solid{};
    for (int y = -1; y <= kSectionSize; ++y) {
        for (int z = -1; z <= kSectionSize; ++z) {
            for (int x = -1; x <= kSectionSize; ++x)
                solid[y + 1][z + 1] |= isSolidCube(palette.materials[cells.at(x, y, z)]) ? 1U << (x + 1) : 0U;
        }
    }
    std::vector<std::size_t> buried;
    std::vector<int> counts(palette.materials.size());
    BlockId commonest = kAir;
    for (int y = 0; y < kSectionSize; ++y) {
        for (int z = 0; z < kSectionSize; ++z) {
            std::uint32_t around = UINT32_MAX;
            for (int i = 0; i < 9; ++i) around &= solid[y + i / 3][z + i % 3];
            const bool onSide = y % (kSectionSize - 1) == 0 || z % (kSectionSize - 1) == 0;
            for (int x = 0; x < kSectionSize; x += onSide ? 1 : kSectionSize - 1) {
                if ((around >> x & 7) != 7) continue;
                buried.push_back(SectionCells::index(x, y, z));
                if (++counts[cells.at(x, y, z)] > counts[commonest]) commonest = cells.at(x, y, z);
            }
        }
    }
    SectionCells even = cells;
    for (const std::size_t i : buried) even.values[i] = commonest;
    return even;
}

}  // namespace viewer
