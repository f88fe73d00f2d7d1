#pragma once

#include "common/recent_peak.hpp"
#include "gl/buffer.hpp"
#include "gl/fence.hpp"

#include <span>
#include <vector>

namespace terracull::detail {

/// A ring of mapped buffers, each fenced as it is left and reused only once that fence has passed.
class StagingRing {
public:
    /// It starts with `bytes`, and while the GPU is behind it grows up to `mostBytes`. Without those, what finds no
    /// room goes through a temporary buffer. Throws InvalidArgument or OutOfMemory.
    StagingRing(const Device& gl, std::size_t bytes, std::size_t mostBytes = 0);

    /// It waits only if the ring is full and the driver has no memory for more.
    void upload(GlName target, std::size_t offsetBytes, std::span<const std::byte> bytes);

    template <typename T>
    void upload(const Buffer& target, std::size_t firstElement, std::span<const T> elements) {
        upload(target.name(), firstElement * sizeof(T), std::as_bytes(elements));
    }

    /// Gives back what it has grown by, once uploads have been few for a while.
    void endFrame() noexcept;

    [[nodiscard]] std::size_t bytes() const;

private:
    struct Segment {
        Segment(const Device& gl, std::size_t bytes);
        [[nodiscard]] std::size_t bytes() const { return memory.buffer.bytes(); }

        MappedBuffer memory;
        Fence inUse;
    };

    [[nodiscard]] bool nextIsInUse() const;
    [[nodiscard]] bool uploadAround(GlName target, std::size_t offsetBytes, std::span<const std::byte> bytes) const;
    void startAfresh(std::size_t bytes);
    void advance();
    /// Puts a new segment first, in place of the oldest if the ring may not grow. False without memory.
    [[nodiscard]] bool addSegment();

    const Device& gl_;
    std::size_t leastBytes_;
    std::size_t mostBytes_;
    std::vector<Segment> segments_;  // From the one that was left longest ago to the current one.
    std::size_t usedBytes_ = 0;      // Of the current one.
    std::size_t frameBytes_ = 0;
    RecentPeak busiestFrame_;
};

}  // namespace terracull::detail
