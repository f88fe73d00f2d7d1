// The PassState behind the public interface: a pass's entries, and how many commands they can need.
#pragma once

#include "cull/group_table.hpp"
#include "packing/region_ranges.hpp"

#include <map>
#include <string>

namespace terracull::detail {

class Core;
struct Slot;

/// What Terrain uses a pass for. Hosts cannot change the sections of any but their own.
enum class PassRole { Host, Refined, Ordered, Requests };

/// The most that some sections can ask of a command buffer.
struct CommandNeeds {
    std::uint32_t sections = 0;
    std::uint32_t commands = 0;
};

class PassData final : public PassState {
public:
    /// Throws InvalidArgument.
    PassData(Core& core, Pass index, std::string_view name, const PassDesc& desc);

    [[nodiscard]] const PassDesc& desc() const noexcept override { return desc_; }
    void configure(const PassDesc& desc) override;
    void setBufferSize(std::uint32_t buffer, const BufferSize& size) override;
    void setFacings(SectionHandle section, std::uint32_t facings) override;
    void beginList() override;
    void beginRegion(std::uint32_t region) override;
    void submit(SectionHandle section, std::uint32_t facings) override;

    /// Throws if the record does not suit the pass or the host's buffers.
    void check(const Record& record) const;
    /// Throws LimitExceeded.
    void checkRoomForAnother() const;
    /// SectionTable calls these around every change of a record.
    void enter(std::uint32_t slotIndex, Slot& slot, const Record& record);
    void leave(const Slot& slot, const Record& record);
    /// Whether a listed section has changed. An edit that is taken back puts this back too.
    [[nodiscard]] bool isListSpoilt() const { return listSpoilt_; }
    void setListSpoilt(bool spoilt) { listSpoilt_ = spoilt; }
    void requireHost() const;
    void adopt(PassRole newRole) { role_ = newRole; }

    [[nodiscard]] Pass index() const { return index_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] PassRole role() const { return role_; }
    [[nodiscard]] bool isRetained() const { return desc_.submission == Submission::Retained; }
    /// Whether commands stay where the host's list put them, as opposed to being compacted or sorted.
    [[nodiscard]] bool keepsOrder() const { return !isRetained() && role_ == PassRole::Host; }
    [[nodiscard]] bool sortsOnGpu() const { return desc_.sorted && !keepsOrder() && role_ != PassRole::Requests; }
    [[nodiscard]] bool wantsDrawData() const;

    [[nodiscard]] const CommandNeeds& needs() const { return needs_; }
    [[nodiscard]] std::span<const CommandNeeds> needsByBuffer() const { return needsByBuffer_; }
    [[nodiscard]] std::uint32_t mostCommandsPerSection() const;
    [[nodiscard]] std::uint32_t largestElementCount() const;

    [[nodiscard]] GroupTable& groups() { return groups_; }
    [[nodiscard]] const GroupTable& groups() const { return groups_; }

    /// Throws OutOfOrder if the list is spoilt.
    [[nodiscard]] std::span<const Entry> list() const;
    [[nodiscard]] std::uint32_t listCommands() const { return listCommands_; }
    /// Replaces what `ranges` holds by the list's regions.
    void copyRegions(RegionRanges& ranges) const;

    std::unordered_map<std::uint64_t, std::uint32_t> slotsByKey;

private:
    void requireSubmission(Submission submission, const char* call) const;
    [[nodiscard]] Slot& slotOf(SectionHandle section) const;
    [[nodiscard]] std::uint64_t elementsOf(const Record& record) const;
    void checkAgainst(const Record& record, const BufferSize& size) const;

    Core& core_;
    Pass index_;
    std::string name_;
    PassDesc desc_;
    PassRole role_ = PassRole::Host;
    GroupTable groups_;
    std::vector<BufferSize> bufferSizes_;

    CommandNeeds needs_;
    std::vector<CommandNeeds> needsByBuffer_;
    std::array<std::uint32_t, 5> sectionsByCommands_{};
    std::map<std::uint64_t, std::uint32_t> sectionsByElements_;

    std::vector<Entry> list_;
    std::vector<std::uint32_t> listRegions_;
    std::optional<std::uint32_t> regionBuffer_;  // Of the sections in the last of them.
    RegionRanges regions_;
    std::uint64_t listNumber_ = 1;
    std::uint32_t listCommands_ = 0;
    bool listSpoilt_ = false;
};

}  // namespace terracull::detail
