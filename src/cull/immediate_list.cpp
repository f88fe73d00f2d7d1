#include "cull/immediate_list.hpp"

#include "common/fail.hpp"

namespace terracull::detail {

void ImmediateList::begin() noexcept {
    entries_.clear();
    regionsInOrder_.clear();
    lastRegionsBuffer_.reset();
    regions_.forgetAll();
    ++number_;
    commandCount_ = 0;
    spoilt_ = false;
}

void ImmediateList::beginRegion(std::uint32_t region) {
    if (regions_.find(region)) fail(ErrorCode::OutOfOrder, "region ", region, " has already been begun in this list");
    makeRoomFor(regionsInOrder_, regionsInOrder_.size() + 1);
    regions_.set(region, {commandCount_, 0});
    regionsInOrder_.push_back(region);
    lastRegionsBuffer_.reset();
}

void ImmediateList::submit(std::uint32_t index, Slot& slot, const Record& record, std::uint32_t facings,
                           bool oneBufferARegion) {
    if (slot.listNumber == number_) fail(ErrorCode::OutOfOrder, "the section is already in this list");
    const Entry entry = packEntry(index, commandCount_, facings);
    const auto commands = std::min<std::uint32_t>(mostCommands(record), std::popcount(facings & record.info));
    const std::uint32_t buffer = bufferOf(record);
    if (oneBufferARegion && lastRegionsBuffer_.value_or(buffer) != buffer) {
        fail(ErrorCode::InvalidArgument, "the section is in buffer ", buffer, " and its region in buffer ",
             *lastRegionsBuffer_, "; a region is one draw call, so begin another");
    }

    makeRoomFor(entries_, entries_.size() + 1);
    if (regionsInOrder_.empty()) beginRegion(0);
    CommandRange range = regions_.find(regionsInOrder_.back()).value_or(CommandRange{});
    range.count += commands;
    regions_.set(regionsInOrder_.back(), range);
    lastRegionsBuffer_ = buffer;
    entries_.push_back(entry);
    commandCount_ += commands;
    slot.listNumber = number_;
}

void ImmediateList::copyRegions(RegionRanges& ranges) const {
    ranges.forgetAll();
    for (const std::uint32_t region : regionsInOrder_) {
        ranges.set(region, regions_.find(region).value_or(CommandRange{}));
    }
}

}  // namespace terracull::detail
