// Hands out ranges of one big buffer in constant time. It touches no GL and knows no unit.
// Threads: one at a time.
#pragma once

#include <terracull/error.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace terracull {

class TERRACULL_API RangeAllocator {
public:
    struct Range {
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
        std::uint32_t node = 0;        ///< The allocator's own.
        std::uint32_t generation = 0;  ///< The allocator's own.
    };

    explicit RangeAllocator(std::uint32_t capacity = 0);
    RangeAllocator(RangeAllocator&&) noexcept;
    RangeAllocator& operator=(RangeAllocator&&) noexcept;
    ~RangeAllocator();

    /// Empty when no free range is found; a hole less than 1/32 larger than `size` may be passed over. The free range
    /// at the end is used last, so that live ranges stay low, and whenever it is large enough the call succeeds. Throws
    /// InvalidArgument for a size of 0.
    [[nodiscard]] std::optional<Range> allocate(std::uint32_t size);
    /// Throws StaleHandle for a range that is not live.
    void free(const Range& range);
    /// Moves a live range to the start of the free one just below it, if there is one, and returns it. The caller moves
    /// the contents. Throws StaleHandle.
    [[nodiscard]] Range slideDown(const Range& range);
    /// Grows, or shrinks down to end(). Throws InvalidArgument below that.
    void resize(std::uint32_t capacity);

    [[nodiscard]] std::uint32_t capacity() const noexcept;
    [[nodiscard]] std::uint32_t used() const noexcept;
    /// Where the last live range ends.
    [[nodiscard]] std::uint32_t end() const noexcept;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace terracull
