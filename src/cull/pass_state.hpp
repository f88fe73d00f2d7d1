// One pass: which sections it holds, and which of them it offers to the culler. A retained pass offers them all,
// through the GroupTable, and an immediate one offers its list.
#pragma once

#include "cull/immediate_list.hpp"
#include "cull/pass_load.hpp"
#include "cull/section_tables.hpp"
#include "cull/store.hpp"

#include <string>
#include <unordered_map>

namespace terracull::detail {

[[nodiscard]] inline bool isInUse(const DrawDataSlots& slots) {
    return slots.offsetAttribute >= 0 || slots.wordAttribute >= 0 || slots.storageBinding >= 0;
}

class PassState final : public terracull::PassState {
public:
    /// A section on its way in. Until it is committed or abandoned, the pass counts both it and any that it replaces.
    struct Arrival {
        Record record;
        std::uint32_t word = 0;
        std::uint32_t slot = 0;
        std::uint32_t entry = 0;
        bool hasNewSlot = false;
        bool hasNewEntry = false;
    };

    /// Throws InvalidArgument.
    PassState(const Driver& driver, SectionTables& tables, Pass index, std::string_view name, const PassDesc& desc);

    [[nodiscard]] const PassDesc& desc() const noexcept override { return desc_; }
    void configure(const PassDesc& desc) override;
    void setBufferSize(std::uint32_t buffer, const BufferSize& size) override;
    void setFacings(SectionHandle section, std::uint32_t facings) override;
    void beginList() override;
    void beginRegion(std::uint32_t region) override;
    void submit(SectionHandle section, std::uint32_t facings) override;

    /// Gives an empty pass to a store. Throws as configure() does.
    void handOver(const PassDesc& desc, const PassTraits& traits);
    /// Removes every section. Each call of the public interface but desc() then throws StaleHandle.
    void release();
    /// Throws InvalidArgument for a store's pass.
    void requireHost() const;

    /// Does all that can fail in adding or replacing a section, and changes nothing if it does.
    [[nodiscard]] Arrival admit(std::uint64_t key, const Record& record, std::uint32_t word);
    void commit(const Arrival& arrival) noexcept;
    void abandon(const Arrival& arrival) noexcept;
    void remove(std::uint32_t slot) noexcept;
    /// Replaces the bits of `mask` in a record's info, which must not be its facings, level or buffer.
    void setInfo(std::uint32_t slot, std::uint32_t mask, std::uint32_t bits) noexcept;
    /// These two end no frame. The first gives a section a record that differs only in where its faces are, and throws
    /// only if that is in another buffer. The second is as RecordTable::copyDown().
    void relocate(std::uint32_t slot, const Record& record, std::uint32_t word);
    std::uint32_t moveToLowestSlot(std::uint32_t slot) noexcept;
    [[nodiscard]] std::optional<std::uint32_t> slotOf(std::uint64_t key) const;

    [[nodiscard]] Pass index() const { return index_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Tells this pass from an earlier one of the same index.
    [[nodiscard]] std::uint64_t addedInEpoch() const { return addedInEpoch_; }
    [[nodiscard]] const PassTraits& traits() const { return traits_; }
    [[nodiscard]] const PassLoad& load() const { return load_; }
    /// Throws OutOfOrder if it is spoilt.
    [[nodiscard]] const ImmediateList& list() const;

    [[nodiscard]] bool isRetained() const { return desc_.submission == Submission::Retained; }
    /// Whether commands stay where the host's list put them, as opposed to being compacted or sorted.
    [[nodiscard]] bool keepsOrder() const { return !isRetained() && traits_.store == nullptr; }
    [[nodiscard]] bool sortsOnGpu() const { return desc_.sorted && !keepsOrder() && traits_.reportedSections == 0; }
    [[nodiscard]] bool sortsToCommands() const { return traits_.store == nullptr || traits_.sortsToCommands; }
    [[nodiscard]] bool wantsDrawData() const { return isInUse(desc_.drawData); }

private:
    void requireLive() const;
    void requireSubmission(Submission submission, const char* call) const;
    [[nodiscard]] Slot& ownSlot(SectionHandle section) const;
    void check(const Record& record, bool isNew) const;

    const Driver& driver_;
    SectionTables& tables_;
    Pass index_;
    std::string name_;
    std::uint64_t addedInEpoch_;
    bool released_ = false;
    PassDesc desc_;
    PassTraits traits_;
    std::vector<BufferSize> bufferSizes_;
    std::unordered_map<std::uint64_t, std::uint32_t> slotsByKey_;
    PassLoad load_;
    ImmediateList list_;
};

}  // namespace terracull::detail
