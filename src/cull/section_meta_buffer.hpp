// Sets and removes the record of each (pass, key), all or nothing.
//
// Every buffer whose size follows from the world is sized here, at the edit, which can still be refused. So no frame
// needs memory for the world, and after an edit that found none the old mesh still draws.
#pragma once

#include "cull/view_set.hpp"

namespace terracull::detail {

class SectionMetaBuffer final : public terracull::SectionMetaBuffer {
public:
    /// Changes to sections of any pass that take effect together at commit(), or else not at all. Only one may exist
    /// at a time, and it may name each section once.
    class Edit {
    public:
        explicit Edit(SectionMetaBuffer& sections) : sections_(sections) {}
        Edit(const Edit&) = delete;
        Edit& operator=(const Edit&) = delete;
        ~Edit();

        /// Returns the section's slot. Throws as SectionMetaBuffer::set() does.
        std::uint32_t put(Pass pass, std::uint64_t key, const Record& record, std::uint32_t word);
        void remove(std::uint32_t slot) { sections_.leaving_.push_back(slot); }
        /// Throws LimitExceeded or OutOfMemory if a table or a view has no room, but never for removals alone.
        void commit();

    private:
        SectionMetaBuffer& sections_;
    };

    SectionMetaBuffer(SectionTables& tables, RenderPassIndex& passes, ViewSet& views);

    SectionHandle set(Pass pass, std::uint64_t key, const SectionDesc& desc) override;
    void remove(SectionHandle section) override;
    [[nodiscard]] std::optional<SectionHandle> find(Pass pass, std::uint64_t key) const override;
    [[nodiscard]] std::uint32_t size() const noexcept override { return tables_.records.size(); }

    /// See PassState for these three.
    void relocate(std::uint32_t slot, const Record& record, std::uint32_t word) {
        passOf(slot).relocate(slot, record, word);
    }
    std::uint32_t moveToLowestSlot(std::uint32_t slot) { return passOf(slot).moveToLowestSlot(slot); }
    void setInfo(std::uint32_t slot, std::uint32_t mask, std::uint32_t bits) { passOf(slot).setInfo(slot, mask, bits); }

private:
    [[nodiscard]] PassState& passOf(std::uint32_t slot) const { return passes_.at(tables_.records.slot(slot).pass); }
    [[nodiscard]] SectionHandle handleOf(std::uint32_t slot) const;
    void fit();
    void shrinkIfAble() noexcept;

    SectionTables& tables_;
    RenderPassIndex& passes_;
    ViewSet& views_;
    // The open Edit's. They are kept here so that a steady stream of edits allocates nothing for them.
    std::vector<std::pair<PassState*, PassState::Arrival>> arriving_;
    std::vector<std::uint32_t> leaving_;
};

}  // namespace terracull::detail
