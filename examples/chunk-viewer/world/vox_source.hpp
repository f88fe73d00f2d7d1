// Places the visible models of a MagicaVoxel scene in the world.
#pragma once

#include "world/column.hpp"
#include "world/vox_file.hpp"

namespace viewer {

struct VoxLimits {
    int depth = 256;                      ///< Of the scene graph.
    std::uint64_t nodeVisits = 1U << 20;  ///< A shared node counts once for each use, and so do its voxels.
    std::uint64_t placedVoxels = 1U << 28;
    std::uint64_t sections = 1U << 18;  ///< From the lowest to the highest of each column; 8 KiB each.
};

/// The file's (x, y, z) becomes block (x, z, -1 - y). Throws WorldError.
std::unique_ptr<ColumnSource> placeVox(const VoxFile& vox, BlockTable& table, const VoxLimits& limits = {},
                                       const LogSink& log = {});

}  // namespace viewer
