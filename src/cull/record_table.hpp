// The slots of all passes' sections, with the record and the word that the GPU reads for each.
#pragma once

#include "cull/mirrored_buffer.hpp"
#include "cull/slot_pool.hpp"
#include "packing/records.hpp"

namespace terracull::detail {

/// What only the CPU knows of a section.
struct Slot {
    std::uint64_t key = 0;
    std::uint64_t seenAs = 0;  ///< What a report calls it: its key, unless its store has another name for it.
    std::uint64_t addedInEpoch = 0;
    std::uint64_t listNumber = 0;  ///< Of the last immediate list that held it.
    std::uint32_t generation = 0;
    std::uint32_t entry = 0;  ///< In the GroupTable, if its pass is retained.
    std::uint32_t facings = kAllFacings;
    Pass pass = Pass::Primary;
    bool leftBehind = false;   ///< See RecordTable::copyDown().
    bool knownToHost = false;  ///< The section must then keep this slot.
};

/// The most sections that the driver can hold, over all passes.
std::uint32_t mostSections(const Driver& driver);

class RecordTable {
public:
    RecordTable(const Device& gl, std::uint32_t initialSlots);

    /// Returns the new slot's index. Throws LimitExceeded.
    std::uint32_t add(Pass pass, std::uint64_t key, std::uint64_t epoch);
    void remove(std::uint32_t index) noexcept { pool_.release(index); }
    /// Copies a section to the lowest free slot, which must be below end(), and returns that. The old one no longer
    /// counts, but keeps its record until release().
    std::uint32_t copyDown(std::uint32_t index) noexcept;
    void release(std::uint32_t index) noexcept;
    Record& editRecord(std::uint32_t index) noexcept { return records_.edit(index); }
    void setWord(std::uint32_t index, std::uint32_t word) noexcept { words_.edit(index) = word; }

    [[nodiscard]] Slot& slot(std::uint32_t index) { return slots_[index]; }
    /// Throws StaleHandle.
    [[nodiscard]] Slot& slot(SectionHandle section);
    /// Null unless the slot holds the same section as it did in `epoch`.
    [[nodiscard]] const Slot* survivorOf(std::uint32_t index, std::uint64_t epoch) const;
    [[nodiscard]] const Record& record(std::uint32_t index) const { return records_[index]; }
    [[nodiscard]] std::uint32_t word(std::uint32_t index) const { return words_[index]; }
    [[nodiscard]] std::uint32_t size() const { return pool_.size() - leftBehind_; }
    [[nodiscard]] bool isLive(std::uint32_t index) const { return pool_.isLive(index); }
    [[nodiscard]] std::uint32_t nextSlot() const { return pool_.next(); }
    /// One past the highest slot in use.
    [[nodiscard]] std::uint32_t end() const { return pool_.end(); }

    /// Throws as Buffer::fit() does.
    void fit();
    [[nodiscard]] bool hasChanges() const { return !records_.changed().empty(); }
    void send(Uploader& uploader);
    void forgetChanges() noexcept;

    [[nodiscard]] const Buffer& records() const { return records_.buffer(); }
    [[nodiscard]] const Buffer& words() const { return words_.buffer(); }
    [[nodiscard]] MemoryStats memory() const;

private:
    std::uint32_t mostSlots_;
    std::uint32_t initialSlots_;
    SlotPool pool_;
    std::uint32_t leftBehind_ = 0;
    std::vector<Slot> slots_;
    MirroredBuffer<Record> records_;
    MirroredBuffer<std::uint32_t> words_;
};

}  // namespace terracull::detail
