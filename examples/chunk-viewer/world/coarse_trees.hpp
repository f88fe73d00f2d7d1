// The built-in world's trees, in the cells of a level of detail.
#pragma once

#include "world/landscape.hpp"

#include <vector>

namespace viewer {

struct TreeCell {
    glm::ivec3 cell{0};
    Tree::Part part = Tree::Part::None;  ///< None for one that has too few leaves to be drawn.
    int leaves = 0;                      ///< The blocks of them that it really holds.
    bool tip = false;                    ///< Of a crown, in a cell that is otherwise None. It is half the cell wide.
};

/// Cells have `1 << level` blocks a side, for level 1 or 2, and are counted from block `origin`.
/// The crown has as many cells as its volume fills. A threshold for each cell alone would lose one tree and
/// double the next, by where each stands on the grid.
std::vector<TreeCell> coarseTree(const Tree& tree, const glm::ivec3& origin, int level);

}  // namespace viewer
