// The sections that a host lists for one frame of an immediate pass, in regions that can be drawn alone.
#pragma once

#include "cull/record_table.hpp"
#include "packing/region_ranges.hpp"

#include <optional>

namespace terracull::detail {

class ImmediateList {
public:
    void begin() noexcept;
    /// Throws OutOfOrder or LimitExceeded.
    void beginRegion(std::uint32_t region);
    /// `oneBufferARegion` is for a list whose regions are drawn as they are. Throws OutOfOrder, FieldOverflow or
    /// InvalidArgument.
    void submit(std::uint32_t index, Slot& slot, const Record& record, std::uint32_t facings, bool oneBufferARegion);
    /// Call when a section changes or goes. If it is listed, its output base no longer holds.
    void noteChange(const Slot& slot) noexcept { spoilt_ = spoilt_ || slot.listNumber == number_; }

    [[nodiscard]] bool isSpoilt() const { return spoilt_; }
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] std::uint32_t commandCount() const { return commandCount_; }
    /// Replaces what `ranges` holds.
    void copyRegions(RegionRanges& ranges) const;

private:
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> regionsInOrder_;
    std::optional<std::uint32_t> lastRegionsBuffer_;
    RegionRanges regions_;
    std::uint64_t number_ = 1;
    std::uint32_t commandCount_ = 0;
    bool spoilt_ = false;
};

}  // namespace terracull::detail
