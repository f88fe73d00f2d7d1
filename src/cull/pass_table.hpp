// The RenderPassIndex behind the public interface.
#pragma once

#include "cull/pass_data.hpp"

#include <memory>

namespace terracull::detail {

constexpr std::uint32_t indexOf(Pass pass) {
    return static_cast<std::uint32_t>(pass);
}

class PassTable final : public RenderPassIndex {
public:
    explicit PassTable(Core& core) : core_(core) {}

    Pass add(std::string_view name, const PassDesc& desc) override;
    void release(Pass pass) override;
    [[nodiscard]] std::optional<Pass> find(std::string_view name) const override;

    /// Throws StaleHandle.
    [[nodiscard]] PassData& at(Pass pass) const;
    /// In order of index.
    [[nodiscard]] std::span<PassData* const> all() const { return inUse_; }

private:
    void listInUse();

    Core& core_;
    std::array<std::unique_ptr<PassData>, kMaxPasses> passes_;
    std::vector<PassData*> inUse_;
};

}  // namespace terracull::detail
