// One dimension of a Minecraft Java Edition world.
#pragma once

#include "world/column.hpp"
#include "world/files.hpp"

namespace viewer {

/// Reads the files' headers. Throws WorldError for a file that cannot be opened. `table` must outlive the result.
/// `looks` is as in WorldOptions.
std::unique_ptr<ColumnSource> openRegions(const std::vector<RegionPath>& regions, BlockTable& table, LogSink log,
                                          bool looks = false);

}  // namespace viewer
