// Which sides of a section can see each other through it: the data behind cave culling.
#pragma once

#include <terracull/mesh.hpp>

namespace viewer {

/// For each side, a bit for every side that open cells join it to. Sides are numbered as facings are.
using Connectivity = std::array<std::uint8_t, 6>;

inline constexpr std::uint8_t kAllSides = 0x3F;
inline constexpr Connectivity kOpenAir{kAllSides, kAllSides, kAllSides, kAllSides, kAllSides, kAllSides};

/// Flood-fills the cells that are not solid cubes.
Connectivity findConnectivity(const terracull::SectionCells& cells, const terracull::Palette& palette);

}  // namespace viewer
