#include "refine/arena.hpp"

#include "common/fail.hpp"
#include "common/undo.hpp"

#include <algorithm>
#include <array>

namespace terracull::detail {
namespace {
constexpr std::size_t kLeastArenaBytes = std::size_t{264} << 10;
}  // namespace

Arena::Arena(const Device& gl, std::initializer_list<Column> columns) : columns_(columns) {
    for (const Column& column : columns) {
        buffers_.emplace_back(gl, column.label);
        unitBytes_ += column.unitBytes;
    }
}

// Each page costs every frame its dispatches and draws, so pages are few and large. They grow by a fifth at a time
// so that little of one is ever unused.
std::uint32_t Arena::withRoomToGrow(std::uint32_t units) const {
    return std::max(units + units / 5, static_cast<std::uint32_t>(kLeastArenaBytes / unitBytes_));
}

void Arena::resize(std::uint32_t units) {
    // Not on the heap, so that an edit which found no memory there can still give back a page.
    std::array<std::optional<Buffer>, kMostColumns> resized;
    for (std::size_t i = 0; i < columns_.size(); ++i)
        resized.at(i) = buffers_[i].resized(units * columns_[i].unitBytes);
    ranges_.resize(units);
    for (std::size_t i = 0; i < columns_.size(); ++i) buffers_[i] = std::move(*resized[i]);
}

std::optional<RangeAllocator::Range> Arena::take(std::uint32_t units, const Growth& growth) {
    if (const auto range = ranges_.allocate(units)) return range;
    const std::size_t needed = std::size_t{ranges_.end()} + units;
    if (needed > growth.mostUnits) return std::nullopt;
    const std::size_t bytes = growth.reservedBytes + (needed - ranges_.capacity()) * unitBytes_;
    if (bytes > growth.budgetBytes) {
        fail(ErrorCode::BudgetExceeded, "pages would need ", bytes, " bytes; the budget is ", growth.budgetBytes);
    }
    const std::size_t affordable = needed + (growth.budgetBytes - bytes) / growth.sharers / unitBytes_;
    const std::size_t ample = std::max<std::size_t>(withRoomToGrow(static_cast<std::uint32_t>(needed)),
                                                    growth.doubles ? 2 * ranges_.capacity() : 0);
    resize(static_cast<std::uint32_t>(std::min<std::size_t>({ample, growth.mostUnits, affordable})));
    const Undo releaseIfUnused([&] {
        if (ranges_.used() == 0) trim();
    });
    return ranges_.allocate(units);
}

void Arena::giveBack(const RangeAllocator::Range& range) noexcept {
    ranges_.free(range);
    trim();
}

void Arena::trim() noexcept {
    const std::uint32_t enough = ranges_.used() == 0 ? 0 : withRoomToGrow(ranges_.end());
    if (2 * std::size_t{enough} >= ranges_.capacity()) return;
    try {
        resize(enough);
    } catch (...) {
        // Too large is still correct.
    }
}

MemoryStats Arena::memory() const {
    return {.liveBytes = ranges_.used() * unitBytes_, .reservedBytes = ranges_.capacity() * unitBytes_};
}

}  // namespace terracull::detail
