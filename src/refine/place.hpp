// Where faces lie in a store's pages.
#pragma once

#include "cull/phases.hpp"
#include "refine/layouts.hpp"

#include <terracull/range_allocator.hpp>

namespace terracull::detail {

/// A page has two spaces, and arrays of two are by space. Terrain leaves the second empty.
inline constexpr std::size_t kClusters = 0;
inline constexpr std::size_t kVertices = 1;
inline constexpr std::array kSpaces{kClusters, kVertices};
using Units = std::array<std::uint32_t, 2>;

/// Room for faces of one pass.
struct Need {
    Pass pass = Pass::Primary;
    Units units{};
};

/// Faces of one pass. Space is handed out in whole clusters, so a face's cluster follows from its index.
struct Place {
    [[nodiscard]] std::uint32_t firstFace() const { return ranges[kClusters].offset * layout::kFacesPerCluster; }
    /// What a section's word must be, for order_stage.glsl to find it.
    [[nodiscard]] std::uint32_t word() const { return page << layout::kPageShift | ranges[kClusters].offset; }
    [[nodiscard]] Need need() const { return {pass, {ranges[kClusters].size, ranges[kVertices].size}}; }

    std::array<RangeAllocator::Range, 2> ranges{};
    std::uint64_t key = 0;  ///< The store's, once it is filled.
    std::uint32_t page = 0;
    std::uint32_t waitsAt = 0;  ///< WaitingFaces's own.
    Pass pass = Pass::Primary;
    bool filled = false;
    bool retired = false;
    bool pinned = false;  ///< A host knows where it is, so it never moves.
};

}  // namespace terracull::detail
