// Chooses a first view of a Minecraft world.
#pragma once

#include "world/column.hpp"

namespace viewer {

/// A column with blocks near the middle of the stored ones, complete if possible, in the source's coordinates.
glm::ivec2 homeColumn(const ColumnSource& source);

/// A view over the column at `home`; from inside the largest cavern there, if the world has a bedrock ceiling.
Viewpoint viewOver(const World& world, glm::ivec2 home);

}  // namespace viewer
