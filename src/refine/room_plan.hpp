// How to find room in a full budget by moving what is there. It is worked out in advance, so that an edit which would
// not fit even then changes nothing.
#pragma once

#include "refine/face_pages.hpp"

namespace terracull::detail {

/// Each page that it names will have enough free units by then, though perhaps not in one range.
struct RoomPlan {
    /// From here on, a page's number is that of one of `newPages`.
    static constexpr std::uint32_t kFirstNewPage = FacePages::kMaxPages;

    struct Move {
        Place* place;
        std::uint32_t page;
    };

    std::vector<Move> moves;           ///< They come first.
    std::vector<std::uint32_t> pages;  ///< For each need.
    std::vector<Units> newPages;
    std::optional<Units> pageApart;  ///< The size that it grows to.
};

/// `leaving` will have been removed by then. Empty if no way is found.
[[nodiscard]] std::optional<RoomPlan> planRoom(FacePages& pages, std::span<const Need> needs,
                                               std::span<Place* const> leaving);

}  // namespace terracull::detail
