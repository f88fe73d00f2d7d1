#include "world/coarse_trees.hpp"

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

/// By level, from 1. A ragged crown hides more than a block of its volume does.
constexpr std::array kCrownBulk{1.0F, 1.25F};
/// A tip fills 16 at level 2. No cell of level 1 holds enough for one.
constexpr int kLeastTipBlocks = 12;

struct TreeCensus {
    glm::ivec3 cell{0};
    int leaves = 0;
    int wood = 0;
    float lack = 0.0F;  ///< In cells: the true crown around it, less the cells chosen there.
    bool chosen = false;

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
    std::erase_if(cells, [](const TreeCensus& census) { return census.leaves + census.wood == 0; });
    return cells;
}

/// How much of one cell's leaves passes for the other's, to an eye that blurs them.
float likeness(const TreeCensus& a, const TreeCensus& b) {
    const auto along = [](int apart) { return apart == 0 ? 1.0F : std::abs(apart) == 1 ? 0.25F : 0.0F; };
    const glm::ivec3 apart = a.cell - b.cell;
    return along(apart.x) * along(apart.y) * along(apart.z);
}

/// Each cell goes where the crown is most lacking, counting the cells around. The fullest cells alone would leave out
/// its tip, and ties among them would push it to one side.
void chooseCrown(std::vector<TreeCensus>& cells, int level) {
    const float sharePerBlock = std::ldexp(kCrownBulk.at(level - 1), -3 * level);
    float volume = 0.0F;
    for (const TreeCensus& census : cells) {
        const float share = sharePerBlock * static_cast<float>(census.crown());
        volume += share;
        for (TreeCensus& other : cells) other.lack += std::min(share, 1.0F) * likeness(census, other);
    }
    const auto need = [](const TreeCensus& census) {
        return std::pair(census.leaves > 0 && !census.chosen, census.lack);
    };
    for (long left = std::lround(volume); left > 0; --left) {
        TreeCensus& neediest = *std::ranges::max_element(cells, {}, need);
        neediest.chosen = neediest.leaves > 0;
        for (TreeCensus& other : cells) other.lack -= likeness(neediest, other);
    }
}

}  // namespace

std::vector<TreeCell> coarseTree(const Tree& tree, const glm::ivec3& origin, int level) {
    std::vector<TreeCensus> cells = countTree(tree, origin, level);
    chooseCrown(cells, level);
    const auto rank = [](const TreeCensus& census) { return std::pair(census.chosen, census.cell.y); };
    const int crownTop = std::ranges::max(cells, {}, rank).cell.y;
    const glm::ivec3 axis = (tree.foot - origin) >> level;
    std::vector<TreeCell> shown;
    for (const TreeCensus& census : cells) {
        if (census.chosen) {
            shown.push_back({census.cell, Tree::Part::Leaves, census.leaves});
        } else if (2 * census.wood >= 1 << level && census.cell.y < crownTop) {
            shown.push_back({census.cell, Tree::Part::Trunk, census.leaves});
        } else if (census.leaves > 0) {
            const bool onTop = census.cell == glm::ivec3(axis.x, crownTop + 1, axis.z);
            shown.push_back({census.cell, Tree::Part::None, census.leaves, onTop && census.crown() >= kLeastTipBlocks});
        }
    }
    return shown;
}

}  // namespace viewer
