#include "packing/region_ranges.hpp"

#include "common/fail.hpp"
#include "packing/records.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {
constexpr int kCountShift = 24;
constexpr int kStampShift = 48;
}  // namespace

std::uint64_t packRangeWord(const CommandRange& range, std::uint16_t stamp) {
    if (range.first > kMaxOutputBase || range.count > kMaxOutputBase) {
        fail(ErrorCode::FieldOverflow, "a region has ", range.count, " commands from ", range.first,
             "; the most for either is ", kMaxOutputBase);
    }
    return range.first | std::uint64_t{range.count} << kCountShift | std::uint64_t{stamp} << kStampShift;
}

void RegionRanges::forgetAll() {
    // When the stamps come round, an old word would pass for a new one. 0 is never current.
    if (++stamp_ == 0) {
        std::ranges::fill(words_, 0);
        stamp_ = 1;
    }
}

void RegionRanges::set(std::uint32_t region, const CommandRange& range) {
    if (region >= kMaxRegions) fail(ErrorCode::LimitExceeded, "region ", region, "; the highest is ", kMaxRegions - 1);
    const std::uint64_t word = packRangeWord(range, stamp_);
    if (region >= words_.size()) words_.resize(region + 1);
    words_[region] = word;
}

std::optional<CommandRange> RegionRanges::find(std::uint32_t region) const {
    if (region >= words_.size() || words_[region] >> kStampShift != stamp_) return std::nullopt;
    const std::uint64_t word = words_[region];
    return CommandRange{static_cast<std::uint32_t>(word) & kMaxOutputBase,
                        static_cast<std::uint32_t>(word >> kCountShift) & kMaxOutputBase};
}

}  // namespace terracull::detail
