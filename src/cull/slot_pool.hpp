#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

namespace terracull::detail {

/// Hands out the lowest free index, so that tables shrink again as the world is unloaded.
class SlotPool {
public:
    std::uint32_t take() {
        auto index = static_cast<std::uint32_t>(live_.size());
        if (free_.empty()) {
            live_.push_back(true);
        } else {
            index = free_.top();
            free_.pop();
            live_[index] = true;
        }
        end_ = std::max(end_, index + 1);
        return index;
    }

    void release(std::uint32_t index) {
        free_.push(index);
        live_[index] = false;
        while (end_ > 0 && !live_[end_ - 1]) --end_;
    }

    [[nodiscard]] bool isLive(std::uint32_t index) const { return index < end_ && live_[index]; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(live_.size() - free_.size()); }
    /// One past the highest index in use.
    [[nodiscard]] std::uint32_t end() const { return end_; }

private:
    std::vector<bool> live_;
    std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> free_;
    std::uint32_t end_ = 0;
};

}  // namespace terracull::detail
