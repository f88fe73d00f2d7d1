#include "cull/section_table.hpp"

#include "common/fail.hpp"
#include "cull/core.hpp"

namespace terracull::detail {

SectionTable::SectionTable(Core& core, std::uint32_t initialSlots)
    : core_(core),
      initialSlots_(std::clamp(initialSlots, 1U, core.gl.info.maxSections)),
      records_(core.gl, "terracull records"),
      words_(core.gl, "terracull words") {
    fit();
}

SectionHandle SectionTable::set(Pass pass, std::uint64_t key, const SectionDesc& desc) {
    PassData& data = core_.passes.at(pass);
    data.requireHost();
    const std::uint32_t index = put(data, key, packRecord(desc), desc.word);
    return {index, slots_[index].generation};
}

void SectionTable::remove(SectionHandle section) {
    core_.passes.at(slot(section).pass).requireHost();
    erase(section.slot);
}

std::optional<SectionHandle> SectionTable::find(Pass pass, std::uint64_t key) const {
    const auto& slotsByKey = core_.passes.at(pass).slotsByKey;
    const auto found = slotsByKey.find(key);
    if (found == slotsByKey.end()) return std::nullopt;
    return SectionHandle{found->second, slots_[found->second].generation};
}

std::uint32_t SectionTable::put(PassData& pass, std::uint64_t key, const Record& record, std::uint32_t word) {
    pass.check(record);
    const auto found = pass.slotsByKey.find(key);
    if (found != pass.slotsByKey.end()) {
        const std::uint32_t index = found->second;
        const Snapshot before = snapshot(index);
        pass.leave(slots_[index], before.record);
        write(pass, index, record, word);
        try {
            core_.fit(pass);
        } catch (const Error&) {
            restore(index, before);
            throw;
        }
        return index;
    }

    pass.checkRoomForAnother();
    if (size() >= core_.gl.info.maxSections) {
        fail(ErrorCode::LimitExceeded, "there are ", size(),
             " sections over all passes, the most that this driver holds");
    }
    const std::uint32_t index = pool_.take();
    if (index >= slots_.size()) slots_.resize(index + 1);
    slots_[index] = {.key = key,
                     .addedInEpoch = core_.epoch() + 1,
                     .generation = std::max(slots_[index].generation + 1, 1U),
                     .pass = pass.index()};
    pass.slotsByKey.emplace(key, index);
    write(pass, index, record, word);
    try {
        core_.fit(pass);
    } catch (const Error&) {
        erase(index);
        throw;
    }
    return index;
}

void SectionTable::write(PassData& pass, std::uint32_t slot, const Record& record, std::uint32_t word) {
    records_.edit(slot) = record;
    words_.edit(slot) = word;
    pass.enter(slot, slots_[slot], record);
    core_.endFrames();
}

SectionTable::Snapshot SectionTable::snapshot(std::uint32_t slot) const {
    return {records_[slot], words_[slot], core_.passes.at(slots_[slot].pass).isListSpoilt()};
}

void SectionTable::restore(std::uint32_t slot, const Snapshot& before) {
    PassData& pass = core_.passes.at(slots_[slot].pass);
    pass.leave(slots_[slot], records_[slot]);
    write(pass, slot, before.record, before.word);
    pass.setListSpoilt(before.listSpoilt);
    core_.fitIfAble(pass);
}

void SectionTable::erase(std::uint32_t slot) {
    PassData& pass = core_.passes.at(slots_[slot].pass);
    pass.leave(slots_[slot], records_[slot]);
    pass.slotsByKey.erase(slots_[slot].key);
    pool_.release(slot);
    core_.endFrames();
    core_.fitIfAble(pass);
}

void SectionTable::setInfo(std::uint32_t slot, std::uint32_t mask, std::uint32_t bits) {
    const std::uint32_t info = (records_[slot].info & ~mask) | bits;
    if (info == records_[slot].info) return;
    records_.edit(slot).info = info;
    PassData& pass = core_.passes.at(slots_[slot].pass);
    if (pass.isRetained()) pass.groups().touch(slots_[slot].entry);
    core_.endFrames();
}

Slot& SectionTable::slot(SectionHandle section) {
    if (!pool_.isLive(section.slot) || slots_[section.slot].generation != section.generation) {
        fail(ErrorCode::StaleHandle, "slot ", section.slot, " holds no section of generation ", section.generation);
    }
    return slots_[section.slot];
}

const Slot* SectionTable::survivorOf(std::uint32_t slot, std::uint64_t epoch) const {
    return pool_.isLive(slot) && slots_[slot].addedInEpoch <= epoch ? &slots_[slot] : nullptr;
}

void SectionTable::fit() {
    records_.fit(std::max(pool_.end(), initialSlots_));
    words_.fit(std::max(pool_.end(), initialSlots_));
}

void SectionTable::flush() {
    for (PassData* pass : core_.passes.all()) pass->groups().flush(core_.ring, records_);
    records_.flush(core_.ring, pool_.end());
    words_.flush(core_.ring, pool_.end());
}

MemoryStats SectionTable::memory() const {
    return {.liveBytes = size() * (sizeof(Record) + sizeof(std::uint32_t)),
            .reservedBytes = records().bytes() + words().bytes()};
}

}  // namespace terracull::detail
