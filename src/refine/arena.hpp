// Ranges of buffers that grow and shrink together, as their ranges are taken and given back.
#pragma once

#include "gl/buffer.hpp"

#include <terracull/range_allocator.hpp>

#include <vector>

namespace terracull::detail {

class Arena {
public:
    /// A buffer, and what one unit of a range takes in it.
    struct Column {
        const char* label;
        std::size_t unitBytes;
    };

    static constexpr std::size_t kMostColumns = 2;

    struct Growth {
        std::uint32_t mostUnits = 0;
        std::size_t budgetBytes = SIZE_MAX;
        std::size_t reservedBytes = 0;  ///< Of the budget, by this arena and all others.
        std::size_t sharers = 1;        ///< What the budget has to spare is divided among so many arenas.
        bool doubles = false;           ///< It grows by its own size, and not by a fifth.
    };

    Arena(const Device& gl, std::initializer_list<Column> columns);

    /// Empty if no free range will do and it may not grow so far. Throws BudgetExceeded or OutOfMemory.
    [[nodiscard]] std::optional<RangeAllocator::Range> take(std::uint32_t units, const Growth& growth);
    void giveBack(const RangeAllocator::Range& range) noexcept;

    [[nodiscard]] const Buffer& buffer(std::size_t column) const { return buffers_[column]; }
    /// Of capacity 0 while nothing is taken.
    [[nodiscard]] const RangeAllocator& ranges() const { return ranges_; }
    [[nodiscard]] MemoryStats memory() const;

private:
    [[nodiscard]] std::uint32_t withRoomToGrow(std::uint32_t units) const;
    void resize(std::uint32_t units);
    void trim() noexcept;

    std::vector<Column> columns_;
    std::vector<Buffer> buffers_;
    std::size_t unitBytes_ = 0;
    RangeAllocator ranges_;
};

inline void addTo(MemoryStats& total, const MemoryStats& part) {
    total.liveBytes += part.liveBytes;
    total.reservedBytes += part.reservedBytes;
}

}  // namespace terracull::detail
