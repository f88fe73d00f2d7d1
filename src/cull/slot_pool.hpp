#pragma once

#include "common/undo.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace terracull::detail {

/// Hands out the lowest free index, so that tables shrink again as the world is unloaded.
class SlotPool {
public:
    /// What take() will return.
    [[nodiscard]] std::uint32_t next() const {
        return free_.empty() ? static_cast<std::uint32_t>(live_.size()) : free_.front();
    }

    std::uint32_t take() {
        const std::uint32_t index = next();
        if (free_.empty()) {
            makeRoomFor(free_, live_.size() + 1);
            live_.push_back(true);
        } else {
            std::ranges::pop_heap(free_, std::greater());
            free_.pop_back();
            live_[index] = true;
        }
        end_ = std::max(end_, index + 1);
        return index;
    }

    void release(std::uint32_t index) noexcept {
        free_.push_back(index);
        std::ranges::push_heap(free_, std::greater());
        live_[index] = false;
        while (end_ > 0 && !live_[end_ - 1]) --end_;
    }

    [[nodiscard]] bool isLive(std::uint32_t index) const { return index < end_ && live_[index]; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(live_.size() - free_.size()); }
    /// One past the highest index in use.
    [[nodiscard]] std::uint32_t end() const { return end_; }

private:
    std::vector<bool> live_;
    std::vector<std::uint32_t> free_;  // A heap, with room for every index.
    std::uint32_t end_ = 0;
};

}  // namespace terracull::detail
