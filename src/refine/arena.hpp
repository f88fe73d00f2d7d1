// Ranges of buffers that are sized together.
#pragma once

#include "gl/buffer.hpp"

#include <terracull/range_allocator.hpp>

#include <vector>

namespace terracull::detail {

class Arena {
public:
    using Range = RangeAllocator::Range;

    /// A buffer, and what one unit of a range takes in it.
    struct Column {
        const char* label;
        std::size_t unitBytes;
    };

    static constexpr std::size_t kMostColumns = 2;

    Arena(const Device& gl, std::initializer_list<Column> columns);

    /// Keeps the contents, so both sizes are held for a moment. Throws OutOfMemory, and is then unchanged.
    void resize(std::uint32_t units);
    /// Whether a range of this size can be taken. One of no size always can.
    [[nodiscard]] bool hasRoom(std::uint32_t units);
    void copy(const Range& from, const Arena& target, const Range& to) const;
    /// Closes the holes between `ranges`, which must be neighbours in order, and the one before them. `start` is where
    /// that begins. Throws OutOfMemory or GlFailed, and is then unchanged.
    void pack(std::span<Range* const> ranges, std::uint32_t start);

    [[nodiscard]] const Buffer& buffer(std::size_t column) const { return buffers_[column]; }
    [[nodiscard]] std::size_t unitBytes() const { return unitBytes_; }
    [[nodiscard]] std::uint32_t freeUnits() const { return ranges.capacity() - ranges.used(); }
    [[nodiscard]] MemoryStats memory() const;

    RangeAllocator ranges;

private:
    const Device* gl_;
    std::vector<Column> columns_;
    std::vector<Buffer> buffers_;
    std::size_t unitBytes_ = 0;
};

inline void addTo(MemoryStats& total, const MemoryStats& part) {
    total.liveBytes += part.liveBytes;
    total.reservedBytes += part.reservedBytes;
}

}  // namespace terracull::detail
