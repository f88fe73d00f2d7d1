#include "cull/pass_state.hpp"

#include "common/fail.hpp"
#include "cull/pass_rules.hpp"

namespace terracull::detail {
namespace {
// Beyond this the three rounds of the sort would each merge more than 128 runs.
constexpr std::uint32_t kMostSortedSections = 1U << 20;
}  // namespace

PassState::PassState(const Driver& driver, SectionTables& tables, Pass index, std::string_view name,
                     const PassDesc& desc)
    : driver_(driver), tables_(tables), index_(index), name_(name), addedInEpoch_(tables.epoch() + 1), desc_(desc) {
    checkPassDesc(desc, driver);
}

void PassState::requireLive() const {
    if (released_) fail(ErrorCode::StaleHandle, "pass \"", name_, "\" was released");
}

void PassState::requireHost() const {
    requireLive();
    if (traits_.store != nullptr) {
        fail(ErrorCode::InvalidArgument, "pass \"", name_, "\" belongs to a store, such as a Terrain");
    }
}

void PassState::requireSubmission(Submission submission, const char* call) const {
    requireLive();
    if (desc_.submission != submission) {
        fail(ErrorCode::OutOfOrder, call, " is not for pass \"", name_, "\", which is ",
             isRetained() ? "retained" : "immediate");
    }
}

Slot& PassState::ownSlot(SectionHandle section) const {
    Slot& slot = tables_.records.slot(section);
    if (slot.pass != index_) fail(ErrorCode::InvalidArgument, "the section is not in pass \"", name_, "\"");
    return slot;
}

void PassState::configure(const PassDesc& desc) {
    requireHost();
    if (!slotsByKey_.empty()) {
        fail(ErrorCode::OutOfOrder, "pass \"", name_, "\" holds ", slotsByKey_.size(), " sections; configure it empty");
    }
    checkPassDesc(desc, driver_);
    desc_ = desc;
    list_.begin();
    tables_.endFrames();
}

void PassState::handOver(const PassDesc& desc, const PassTraits& traits) {
    configure(desc);
    traits_ = traits;
}

void PassState::release() {
    // Clearing the containers would keep their memory, and making empty ones may need some, so that comes first.
    decltype(slotsByKey_) noSlots;
    PassLoad noLoad;
    while (!slotsByKey_.empty()) remove(slotsByKey_.begin()->second);
    slotsByKey_.swap(noSlots);
    load_ = std::move(noLoad);
    bufferSizes_ = decltype(bufferSizes_)();
    list_ = ImmediateList();
    released_ = true;
}

void PassState::setBufferSize(std::uint32_t buffer, const BufferSize& size) {
    requireHost();
    if (buffer >= kMaxBuffers) fail(ErrorCode::FieldOverflow, "buffer ", buffer, "; the highest is ", kMaxBuffers - 1);
    if (buffer >= bufferSizes_.size()) bufferSizes_.resize(buffer + 1);
    if (size.vertices < bufferSizes_[buffer].vertices || size.indices < bufferSizes_[buffer].indices) {
        for (const auto& [key, slot] : slotsByKey_) {
            const Record& record = tables_.records.record(slot);
            if (bufferOf(record) == buffer) checkRanges(record, desc_, size);
        }
    }
    bufferSizes_[buffer] = size;
}

void PassState::setFacings(SectionHandle section, std::uint32_t facings) {
    requireSubmission(Submission::Retained, "setFacings()");
    Slot& slot = ownSlot(section);
    checkFacingMask(facings);
    slot.facings = facings;
    tables_.groups.set(slot.entry, section.slot, facings);
    tables_.endFrames();
    if (traits_.onFacingsSet) traits_.onFacingsSet(slot.key);
}

void PassState::beginList() {
    requireSubmission(Submission::Immediate, "beginList()");
    list_.begin();
}

void PassState::beginRegion(std::uint32_t region) {
    requireSubmission(Submission::Immediate, "beginRegion()");
    list_.beginRegion(region);
}

void PassState::submit(SectionHandle section, std::uint32_t facings) {
    requireSubmission(Submission::Immediate, "submit()");
    Slot& slot = ownSlot(section);
    list_.submit(section.slot, slot, tables_.records.record(section.slot), facings, keepsOrder());
}

const ImmediateList& PassState::list() const {
    if (list_.isSpoilt()) {
        fail(ErrorCode::OutOfOrder, "a section in the list of pass \"", name_, "\" has changed; begin the list again");
    }
    return list_;
}

void PassState::check(const Record& record, bool isNew) const {
    const std::uint32_t buffer = bufferOf(record);
    checkRanges(record, desc_, buffer < bufferSizes_.size() ? bufferSizes_[buffer] : BufferSize{});
    if (!sortsOnGpu()) return;
    if (buffer != 0) {
        fail(ErrorCode::InvalidArgument, "a retained sorted pass is one draw call, from buffer 0, not ", buffer,
             "; for several buffers, submit in immediate mode");
    }
    if (isNew && slotsByKey_.size() >= kMostSortedSections) {
        fail(ErrorCode::LimitExceeded, "a sorted pass holds at most ", kMostSortedSections, " sections");
    }
}

PassState::Arrival PassState::admit(std::uint64_t key, const Record& record, std::uint32_t word) {
    const std::optional<std::uint32_t> old = slotOf(key);
    check(record, !old);
    tables_.endFrames();

    Arrival arrival{.record = record, .word = word, .slot = old.value_or(0)};
    load_.add(record, elementsOf(record, desc_));
    Undo undo([&] { abandon(arrival); });
    if (!old) {
        arrival.slot = tables_.records.add(index_, key, tables_.epoch());
        arrival.hasNewSlot = true;
        slotsByKey_.emplace(key, arrival.slot);
    }
    if (isRetained()) {
        // A section that stays in its cell keeps its entry, and with that its place in every view's history.
        const GroupTable::Cell cell = GroupTable::cellOf(index_, record, desc_.sectionSize);
        arrival.entry = tables_.records.slot(arrival.slot).entry;
        if (!old || tables_.groups.cellAt(arrival.entry) != cell) {
            arrival.entry = tables_.groups.add(cell);
            arrival.hasNewEntry = true;
        }
    }
    undo.dismiss();
    return arrival;
}

void PassState::abandon(const Arrival& arrival) noexcept {
    if (arrival.hasNewEntry) tables_.groups.remove(arrival.entry);
    if (arrival.hasNewSlot) {
        slotsByKey_.erase(tables_.records.slot(arrival.slot).key);
        tables_.records.remove(arrival.slot);
    }
    load_.remove(arrival.record, elementsOf(arrival.record, desc_));
}

void PassState::commit(const Arrival& arrival) noexcept {
    Slot& slot = tables_.records.slot(arrival.slot);
    Record& record = tables_.records.editRecord(arrival.slot);
    if (!arrival.hasNewSlot) {
        load_.remove(record, elementsOf(record, desc_));
        if (arrival.hasNewEntry) tables_.groups.remove(slot.entry);
        list_.noteChange(slot);
    }
    record = arrival.record;
    tables_.records.setWord(arrival.slot, arrival.word);
    slot.entry = arrival.entry;
    if (isRetained()) tables_.groups.set(slot.entry, arrival.slot, slot.facings);
}

void PassState::remove(std::uint32_t slot) noexcept {
    const Slot& leaving = tables_.records.slot(slot);
    const Record& record = tables_.records.record(slot);
    load_.remove(record, elementsOf(record, desc_));
    if (isRetained()) tables_.groups.remove(leaving.entry);
    list_.noteChange(leaving);
    slotsByKey_.erase(leaving.key);
    tables_.records.remove(slot);
    tables_.endFrames();
}

void PassState::setInfo(std::uint32_t slot, std::uint32_t mask, std::uint32_t bits) noexcept {
    const std::uint32_t before = tables_.records.record(slot).info;
    if ((before & mask) == bits) return;
    tables_.records.editRecord(slot).info = (before & ~mask) | bits;
    const Slot& changed = tables_.records.slot(slot);
    if (isRetained()) tables_.groups.set(changed.entry, slot, changed.facings);
    tables_.endFrames();
}

void PassState::relocate(std::uint32_t slot, const Record& record, std::uint32_t word) {
    const std::uint64_t elements = elementsOf(record, desc_);
    load_.add(record, elements);
    load_.remove(std::exchange(tables_.records.editRecord(slot), record), elements);
    tables_.records.setWord(slot, word);
}

std::uint32_t PassState::moveToLowestSlot(std::uint32_t slot) noexcept {
    const std::uint32_t lower = tables_.records.copyDown(slot);
    Slot& moved = tables_.records.slot(lower);
    tables_.advanceEpoch();
    moved.addedInEpoch = tables_.epoch();
    slotsByKey_.find(moved.key)->second = lower;
    if (isRetained()) tables_.groups.set(moved.entry, lower, moved.facings);
    return lower;
}

std::optional<std::uint32_t> PassState::slotOf(std::uint64_t key) const {
    const auto found = slotsByKey_.find(key);
    return found == slotsByKey_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace terracull::detail
