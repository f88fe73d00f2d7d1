// How to find room in a full budget by moving what is there. It is worked out in advance, so that an edit which would
// not fit even then changes nothing.
#pragma once

#include "refine/face_pages.hpp"

namespace terracull::detail {

/// Each page that it names will have enough free units by then, though perhaps not in one range.
struct RoomPlan {
    static constexpr std::uint32_t kNewPage = UINT32_MAX;

    struct Move {
        Place* place;
        std::uint32_t page;
    };

    std::vector<Move> moves;           ///< They come first.
    std::vector<std::uint32_t> pages;  ///< For each need. That of a pass that is apart may have to be opened.
    Units newPage{};                   ///< The sizes of the pages to open.
    Units pageApart{};
};

/// `leaving` will have been removed by then. Empty if no way is found.
[[nodiscard]] std::optional<RoomPlan> planRoom(FacePages& pages, std::span<const Need> needs,
                                               std::span<Place* const> leaving);

}  // namespace terracull::detail
