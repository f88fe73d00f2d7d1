#include "cull/section_meta_buffer.hpp"

namespace terracull::detail {

SectionMetaBuffer::SectionMetaBuffer(SectionTables& tables, RenderPassIndex& passes, ViewSet& views)
    : tables_(tables), passes_(passes), views_(views) {}

SectionHandle SectionMetaBuffer::set(Pass pass, std::uint64_t key, const SectionDesc& desc) {
    passes_.at(pass).requireHost();
    Edit edit(*this);
    const std::uint32_t slot = edit.put(pass, key, packRecord(desc), desc.word);
    edit.commit();
    return handleOf(slot);
}

void SectionMetaBuffer::remove(SectionHandle section) {
    PassState& pass = passes_.at(tables_.records.slot(section).pass);
    pass.requireHost();
    pass.remove(section.slot);
    shrinkIfAble();
}

std::optional<SectionHandle> SectionMetaBuffer::find(Pass pass, std::uint64_t key) const {
    const std::optional<std::uint32_t> slot = passes_.at(pass).slotOf(key);
    return slot ? std::optional(handleOf(*slot)) : std::nullopt;
}

SectionHandle SectionMetaBuffer::handleOf(std::uint32_t slot) const {
    tables_.records.slot(slot).knownToHost = true;
    return {slot, tables_.records.slot(slot).generation};
}

void SectionMetaBuffer::fit() {
    tables_.fit();
    views_.fit();
}

void SectionMetaBuffer::shrinkIfAble() noexcept {
    try {
        fit();
    } catch (...) {
        // Too large is still correct. If anything is too small, cullEarly() tries again, and can report it.
    }
}

std::uint32_t SectionMetaBuffer::Edit::put(Pass pass, std::uint64_t key, const Record& record, std::uint32_t word) {
    auto& arriving = sections_.arriving_;
    PassState& state = sections_.passes_.at(pass);
    makeRoomFor(arriving, arriving.size() + 1);
    return arriving.emplace_back(&state, state.admit(key, record, word)).second.slot;
}

void SectionMetaBuffer::Edit::commit() {
    if (!sections_.arriving_.empty()) sections_.fit();

    for (const auto& [pass, arrival] : sections_.arriving_) pass->commit(arrival);
    sections_.arriving_.clear();
    for (const std::uint32_t slot : sections_.leaving_) sections_.passOf(slot).remove(slot);
    if (!sections_.leaving_.empty()) sections_.shrinkIfAble();
}

SectionMetaBuffer::Edit::~Edit() {
    for (const auto& [pass, arrival] : sections_.arriving_) pass->abandon(arrival);
    sections_.arriving_.clear();
    sections_.leaving_.clear();
}

}  // namespace terracull::detail
