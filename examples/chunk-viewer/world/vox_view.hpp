// Chooses the view of a scene that is known whole.
#pragma once

#include "world/world.hpp"

#include <span>

namespace viewer {

/// The voxels of one section: their inclusive bounds, in blocks, and their number.
struct VoxPatch {
    glm::ivec3 min{0};
    glm::ivec3 max{0};
    std::uint32_t voxels = 0;
};

/// A view of all the patches in the default field of view. A scene so sparse that it would then be a few specks is seen
/// from behind its fullest part, towards the rest.
Viewpoint viewOfPatches(std::span<const VoxPatch> patches);

}  // namespace viewer
