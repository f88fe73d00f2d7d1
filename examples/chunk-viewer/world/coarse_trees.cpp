#include "world/coarse_trees.hpp"

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

/// By level, from 1. A ragged crown hides more than a smooth one of its volume does.
constexpr std::array kCrownBulk{1.2F, 1.35F};

struct TreeCensus {
    glm::ivec3 cell{0};
    int leaves = 0;
    int wood = 0;

    [[nodiscard]] int crown() const { return leaves > 0 ? leaves + wood : 0; }
};

/// The cells around a tree, from the bottom up: at a tie the lower wins, so that skylines do not rise.
std::vector<TreeCensus> countTree(const Tree& tree, const glm::ivec3& origin, int level) {
    const glm::ivec3 reach(kMaxTreeRadius, 0, kMaxTreeRadius);
    const glm::ivec3 low = tree.foot - reach;
    const glm::ivec3 high = tree.foot + reach + glm::ivec3(0, tree.height - 1, 0);
    const glm::ivec3 first = (low - origin) >> level;
    const glm::ivec3 size = ((high - origin) >> level) - first + 1;
    std::vector<TreeCensus> cells(static_cast<std::size_t>(size.x) * size.y * size.z);
    for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
            for (int x = low.x; x <= high.x; ++x) {
                const Tree::Part part = tree.partAt({x, y, z});
                if (part == Tree::Part::None) continue;
                const glm::ivec3 cell = (glm::ivec3(x, y, z) - origin) >> level;
                const glm::ivec3 p = cell - first;
                TreeCensus& census = cells[(p.y * size.z + p.z) * size.x + p.x];
                census.cell = cell;
                ++(part == Tree::Part::Leaves ? census.leaves : census.wood);
            }
        }
    }
    return cells;
}

}  // namespace

std::vector<TreeCell> coarseTree(const Tree& tree, const glm::ivec3& origin, int level) {
    std::vector<TreeCensus> cells = countTree(tree, origin, level);
    std::ranges::stable_sort(cells, std::greater(), &TreeCensus::crown);
    int blocks = 0;
    for (const TreeCensus& census : cells) blocks += census.crown();
    const float volume = std::ldexp(kCrownBulk.at(level - 1) * static_cast<float>(blocks), -3 * level);
    const auto crownCells = static_cast<std::size_t>(std::lround(volume));

    std::vector<TreeCell> shown;
    for (const TreeCensus& census : cells) {
        if (census.leaves > 0 && shown.size() < crownCells) {
            shown.push_back({census.cell, Tree::Part::Leaves, census.leaves});
        } else if (2 * census.wood >= 1 << level) {
            shown.push_back({census.cell, Tree::Part::Trunk, census.leaves});
        } else if (census.leaves > 0) {
            shown.push_back({census.cell, Tree::Part::None, census.leaves});
        }
    }
    return shown;
}

}  // namespace viewer
