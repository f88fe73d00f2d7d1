#pragma once

#include "cull/store.hpp"

namespace terracull::detail {

/// Lists that overflow draw much of the view twice. So while a view's would, it is culled by section alone.
class OverflowGuard {
public:
    /// Takes in the report of a frame that came after the last change. True if that makes another.
    bool note(const ListUse& use, std::uint64_t elements, std::uint64_t frame, std::uint64_t cameraMovedInFrame) {
        ++reports_;
        if (!bySection_) {
            if (reports_ == 1) firstOverflow_ = frame;
            reports_ = use.overflowed ? reports_ : 0;
            if (reports_ < kOverflowsInARow) return false;
            reports_ = 0;
            bySection_ = true;
            excess_ = std::max(use.ofBudget, 1.0);
            return true;
        }
        // Only what sections draw hints at when the faces would fit again, so a camera that has moved also just tries.
        if (reports_ <= kOverflowsInARow) firstElements_ = static_cast<double>(elements);
        const bool mayFit = static_cast<double>(elements) * excess_ < 0.9 * firstElements_ ||
                            (cameraMovedInFrame > firstOverflow_ && reports_ > kReportsBeforeTryingAgain);
        if (mayFit) *this = {};
        return mayFit;
    }

    [[nodiscard]] bool bySection() const { return bySection_; }

private:
    // A history takes two frames to settle.
    static constexpr std::uint32_t kOverflowsInARow = 3;
    static constexpr std::uint32_t kReportsBeforeTryingAgain = 240;

    bool bySection_ = false;
    std::uint32_t reports_ = 0;
    std::uint64_t firstOverflow_ = 0;
    double excess_ = 1.0;
    double firstElements_ = 0.0;
};

}  // namespace terracull::detail
