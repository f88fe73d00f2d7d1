#pragma once

#include <algorithm>
#include <cstddef>

namespace terracull::detail {

/// The most that was needed in the last 120 to 240 frames. Memory that is sized by it comes back after a burst, and
/// does not come and go with a need that flickers.
class RecentPeak {
public:
    void note(std::size_t need) noexcept { current_ = std::max(current_, need); }

    /// True in the frames in which the peak can fall.
    bool endFrame() noexcept {
        if (++frames_ % kFramesPerPeriod != 0) return false;
        previous_ = current_;
        current_ = 0;
        return true;
    }

    [[nodiscard]] std::size_t get() const noexcept { return std::max(current_, previous_); }

private:
    static constexpr unsigned kFramesPerPeriod = 120;

    std::size_t current_ = 0;
    std::size_t previous_ = 0;
    unsigned frames_ = 0;
};

}  // namespace terracull::detail
