// The SectionMetaBuffer behind the public interface.
#pragma once

#include "cull/pass_data.hpp"

namespace terracull::detail {

/// What only the CPU knows of a section.
struct Slot {
    std::uint64_t key = 0;
    std::uint64_t addedInEpoch = 0;
    std::uint64_t listNumber = 0;  ///< Of the last immediate list that held it.
    std::uint32_t generation = 0;
    std::uint32_t entry = 0;  ///< In its pass's GroupTable.
    std::uint32_t facings = kAllFacings;
    Pass pass = Pass::Primary;
};

class SectionTable final : public SectionMetaBuffer {
public:
    /// What replacing a section's record changes.
    struct Snapshot {
        Record record;
        std::uint32_t word;
        bool listSpoilt;
    };

    SectionTable(Core& core, std::uint32_t initialSlots);

    SectionHandle set(Pass pass, std::uint64_t key, const SectionDesc& desc) override;
    void remove(SectionHandle section) override;
    [[nodiscard]] std::optional<SectionHandle> find(Pass pass, std::uint64_t key) const override;
    [[nodiscard]] std::uint32_t size() const noexcept override { return pool_.size(); }

    /// set() and remove() for any pass. put() returns the slot, and changes nothing if it throws.
    std::uint32_t put(PassData& pass, std::uint64_t key, const Record& record, std::uint32_t word);
    void erase(std::uint32_t slot);
    /// Puts back a record that the slot held before. It cannot be refused.
    void restore(std::uint32_t slot, const Snapshot& before);
    [[nodiscard]] Snapshot snapshot(std::uint32_t slot) const;
    /// Replaces the bits of `mask` in a record's info. They must be ones that PassData does not count by.
    void setInfo(std::uint32_t slot, std::uint32_t mask, std::uint32_t bits);

    /// Throws StaleHandle.
    [[nodiscard]] Slot& slot(SectionHandle section);
    /// Null unless the slot holds the same section as it did in `epoch`.
    [[nodiscard]] const Slot* survivorOf(std::uint32_t slot, std::uint64_t epoch) const;
    [[nodiscard]] const Record& record(std::uint32_t slot) const { return records_[slot]; }
    [[nodiscard]] std::uint32_t slotCount() const { return pool_.end(); }

    /// Throws as Buffer::fit() does.
    void fit();
    /// Uploads what has changed, the passes' groups included.
    void flush();
    [[nodiscard]] const Buffer& records() const { return records_.buffer(); }
    [[nodiscard]] const Buffer& words() const { return words_.buffer(); }
    [[nodiscard]] MemoryStats memory() const;

private:
    void write(PassData& pass, std::uint32_t slot, const Record& record, std::uint32_t word);

    Core& core_;
    std::uint32_t initialSlots_;
    SlotPool pool_;
    std::vector<Slot> slots_;
    MirroredBuffer<Record> records_;
    MirroredBuffer<std::uint32_t> words_;
};

}  // namespace terracull::detail
