// Which sides of a section can see each other through it: the data behind cave culling.
#pragma once

#include <terracull/mesh.hpp>

#include <bitset>

namespace viewer {

/// A sight line never turns back on any axis, so it keeps to one of eight headings. Bit `axis` of a heading is set if
/// it runs down that axis.
inline constexpr int kHeadings = 8;

/// For each heading, and each axis across which a line enters, a bit for every axis across which it can leave.
using Connectivity = std::array<std::array<std::uint8_t, 3>, kHeadings>;

inline constexpr std::uint8_t kAllAxes = 7;
inline constexpr Connectivity kOpenAir = [] {
    Connectivity all{};
    all.fill({kAllAxes, kAllAxes, kAllAxes});
    return all;
}();

/// Which of a section's cells are solid cubes, at x + 16 y + 256 z.
using SolidCells = std::bitset<4096>;

SolidCells findSolidCells(const terracull::SectionCells& cells, const terracull::Palette& palette);

/// Floods the other cells, in steps that keep to each heading.
Connectivity findConnectivity(const SolidCells& solid);

}  // namespace viewer
