// Gives back the memory of a world that has shrunk, a little in each frame: it empties sparse pages, and moves sections
// to lower slots.
//
// This is no edit, and ends no frame. So it waits while a view is between its phases, and what it has moved also stays
// where it was until every view that might draw it there has begun another frame.
#pragma once

#include "cull/pipeline.hpp"
#include "refine/placer.hpp"

namespace terracull::detail {

class Compactor {
public:
    Compactor(Pipeline& culler, FacePages& pages, Placer& placer, Tenant& tenant)
        : culler_(culler), pages_(pages), placer_(placer), tenant_(tenant) {}

    /// Call before a view's frame. What finds no memory is left for later.
    void step();
    /// Call at an edit, which ends every frame.
    void releasePlaces() noexcept { releasePlaces(UINT64_MAX); }

private:
    template <typename Item>
    struct LeftBehind {
        Item item;
        std::uint64_t afterFrame;
    };

    void releasePlaces(std::uint64_t oldestOpenFrame) noexcept;
    void releaseSlots(std::uint64_t oldestOpenFrame) noexcept;
    [[nodiscard]] std::size_t movesInAStep() const;
    [[nodiscard]] std::uint32_t chooseSparsePage();
    void drainPage();
    /// False if it cannot go anywhere better.
    [[nodiscard]] bool moveOut(Place& place);
    [[nodiscard]] bool cutOffFreeEnd(std::uint32_t page);
    void lowerSlots();

    Pipeline& culler_;
    FacePages& pages_;
    Placer& placer_;
    Tenant& tenant_;
    std::vector<Place*> toMove_;  // Of the placer's avoided page. Some may since have been removed, or reused.
    // From the oldest.
    std::vector<LeftBehind<Place*>> oldPlaces_;
    std::vector<LeftBehind<std::uint32_t>> oldSlots_;
    std::uint64_t frame_ = 0;  // ViewSet::framesBegun() at this step.
    std::array<std::uint64_t, FacePages::kMaxPages> restsUntilFrame_{};
    std::uint32_t sparseFrames_ = 0;
    std::uint32_t slotsToLower_ = 0;  // Those below this, or 0 if none are.
};

}  // namespace terracull::detail
