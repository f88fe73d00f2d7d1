// Pass names, their indices and their PassStates.
#pragma once

#include "cull/pass_state.hpp"

#include <memory>

namespace terracull::detail {

class RenderPassIndex final : public terracull::RenderPassIndex {
public:
    /// Starts with the three default passes.
    RenderPassIndex(const Driver& driver, SectionTables& tables);

    Pass add(std::string_view name, const PassDesc& desc) override;
    void release(Pass pass) override;
    [[nodiscard]] std::optional<Pass> find(std::string_view name) const override;

    /// Throws StaleHandle.
    [[nodiscard]] PassState& at(Pass pass);
    [[nodiscard]] const PassState& at(Pass pass) const;
    /// In order of index.
    [[nodiscard]] std::span<const PassState* const> all() const { return inUse_; }

private:
    void listInUse() noexcept;

    const Driver& driver_;
    SectionTables& tables_;
    std::array<PassState*, kMaxPasses> byIndex_{};
    std::vector<const PassState*> inUse_;
    // A released pass stays here, emptied, so that a reference that the host has kept can say what happened.
    std::vector<std::unique_ptr<PassState>> everAdded_;
};

}  // namespace terracull::detail
