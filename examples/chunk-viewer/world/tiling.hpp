// Repeats part of a world without end, mirrored so that the copies meet without a step.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// The rectangle of the largest area that holds only the given columns; none if there are none.
std::optional<ColumnRect> largestRectangle(std::vector<glm::ivec2> columns);

struct TiledColumn {
    glm::ivec2 source{0};
    glm::bvec2 mirrored{false};
};

/// Which column of `tile` shows at `pos`. The tile itself stays where it is.
TiledColumn tiledColumn(const ColumnRect& tile, glm::ivec2 pos);

}  // namespace viewer
