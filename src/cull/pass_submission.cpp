// The part of PassData by which a host chooses what is offered to the culler: facing masks and immediate lists.
#include "common/fail.hpp"
#include "cull/core.hpp"

namespace terracull::detail {

void PassData::requireSubmission(Submission submission, const char* call) const {
    if (desc_.submission != submission) {
        fail(ErrorCode::OutOfOrder, call, " is not for pass \"", name_, "\", which is ",
             isRetained() ? "retained" : "immediate");
    }
}

Slot& PassData::slotOf(SectionHandle section) const {
    Slot& slot = core_.sections.slot(section);
    if (slot.pass != index_) fail(ErrorCode::InvalidArgument, "the section is not in pass \"", name_, "\"");
    return slot;
}

void PassData::setFacings(SectionHandle section, std::uint32_t facings) {
    requireSubmission(Submission::Retained, "setFacings()");
    Slot& slot = slotOf(section);
    groups_.replace(slot.entry, packEntry(section.slot, 0, facings));
    slot.facings = facings;
    core_.endFrames();
}

void PassData::beginList() {
    requireSubmission(Submission::Immediate, "beginList()");
    list_.clear();
    listRegions_.clear();
    regionBuffer_.reset();
    regions_.forgetAll();
    ++listNumber_;
    listCommands_ = 0;
    listSpoilt_ = false;
}

void PassData::beginRegion(std::uint32_t region) {
    requireSubmission(Submission::Immediate, "beginRegion()");
    if (regions_.find(region)) fail(ErrorCode::OutOfOrder, "region ", region, " has already been begun in this list");
    regions_.set(region, {listCommands_, 0});
    listRegions_.push_back(region);
    regionBuffer_.reset();
}

void PassData::submit(SectionHandle section, std::uint32_t facings) {
    requireSubmission(Submission::Immediate, "submit()");
    Slot& slot = slotOf(section);
    if (slot.listNumber == listNumber_) fail(ErrorCode::OutOfOrder, "the section is already in this list");
    const Entry entry = packEntry(section.slot, listCommands_, facings);
    const Record& record = core_.sections.record(section.slot);
    const auto commands = std::min<std::uint32_t>(mostCommands(record), std::popcount(facings & record.info));

    const std::uint32_t buffer = record.info >> layout::kBufferShift;
    if (keepsOrder() && regionBuffer_.value_or(buffer) != buffer) {
        fail(ErrorCode::InvalidArgument, "the section is in buffer ", buffer, " and its region in buffer ",
             *regionBuffer_, "; a region is one draw call, so begin another");
    }

    if (listRegions_.empty()) beginRegion(0);
    regionBuffer_ = buffer;
    CommandRange range = regions_.find(listRegions_.back()).value_or(CommandRange{});
    range.count += commands;
    regions_.set(listRegions_.back(), range);
    list_.push_back(entry);
    listCommands_ += commands;
    slot.listNumber = listNumber_;
}

std::span<const Entry> PassData::list() const {
    if (listSpoilt_) {
        fail(ErrorCode::OutOfOrder, "a section in the list of pass \"", name_, "\" has changed; begin the list again");
    }
    return list_;
}

void PassData::copyRegions(RegionRanges& ranges) const {
    ranges.forgetAll();
    for (const std::uint32_t region : listRegions_) ranges.set(region, regions_.find(region).value_or(CommandRange{}));
}

}  // namespace terracull::detail
