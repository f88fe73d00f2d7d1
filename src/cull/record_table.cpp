#include "cull/record_table.hpp"

#include "common/fail.hpp"

namespace terracull::detail {

std::uint32_t mostSections(const Driver& driver) {
    return static_cast<std::uint32_t>(
        std::min<std::size_t>(driver.maxStorageBlockBytes / sizeof(Record), layout::tcSlotMask + 1));
}

RecordTable::RecordTable(const Device& gl, std::uint32_t initialSlots)
    : mostSlots_(mostSections(gl.driver)),
      initialSlots_(std::clamp(initialSlots, 1U, mostSlots_)),
      records_(gl, "terracull records"),
      words_(gl, "terracull words") {
    fit();
}

std::uint32_t RecordTable::add(Pass pass, std::uint64_t key, std::uint64_t epoch) {
    if (size() >= mostSlots_) {
        fail(ErrorCode::LimitExceeded, "there are ", size(),
             " sections over all passes, the most that this driver holds");
    }
    const std::uint32_t index = pool_.next();
    if (index >= slots_.size()) slots_.resize(index + 1);
    records_.reach(index);
    words_.reach(index);
    pool_.take();
    slots_[index] = {.key = key,
                     .seenAs = key,
                     .addedInEpoch = epoch,
                     .generation = std::max(slots_[index].generation + 1, 1U),
                     .pass = pass};
    return index;
}

std::uint32_t RecordTable::copyDown(std::uint32_t index) noexcept {
    const std::uint32_t lower = pool_.take();
    const std::uint32_t generation = std::max(slots_[lower].generation + 1, 1U);
    slots_[lower] = slots_[index];
    slots_[lower].generation = generation;
    records_.edit(lower) = records_[index];
    words_.edit(lower) = words_[index];
    slots_[index].leftBehind = true;
    ++leftBehind_;
    return lower;
}

void RecordTable::release(std::uint32_t index) noexcept {
    pool_.release(index);
    --leftBehind_;
}

Slot& RecordTable::slot(SectionHandle section) {
    if (!pool_.isLive(section.slot) || slots_[section.slot].generation != section.generation) {
        fail(ErrorCode::StaleHandle, "slot ", section.slot, " holds no section of generation ", section.generation);
    }
    return slots_[section.slot];
}

const Slot* RecordTable::survivorOf(std::uint32_t index, std::uint64_t epoch) const {
    return pool_.isLive(index) && slots_[index].addedInEpoch <= epoch ? &slots_[index] : nullptr;
}

void RecordTable::fit() {
    records_.fit(std::max(end(), initialSlots_));
    words_.fit(std::max(end(), initialSlots_));
}

void RecordTable::send(Uploader& uploader) {
    records_.send(uploader, end());
    words_.send(uploader, end());
}

void RecordTable::forgetChanges() noexcept {
    records_.forgetChanges();
    words_.forgetChanges();
}

MemoryStats RecordTable::memory() const {
    return {.liveBytes = size() * (sizeof(Record) + sizeof(std::uint32_t)),
            .reservedBytes = records().bytes() + words().bytes()};
}

}  // namespace terracull::detail
