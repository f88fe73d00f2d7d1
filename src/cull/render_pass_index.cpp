#include "cull/render_pass_index.hpp"

#include "common/fail.hpp"

namespace terracull::detail {

RenderPassIndex::RenderPassIndex(const Driver& driver, SectionTables& tables) : driver_(driver), tables_(tables) {
    inUse_.reserve(kMaxPasses);
    add("primary", {});
    add("second", {});
    add("sorted", {.sorted = true});
}

Pass RenderPassIndex::add(std::string_view name, const PassDesc& desc) {
    if (find(name)) fail(ErrorCode::InvalidArgument, "there is already a pass named \"", name, "\"");
    const auto index = static_cast<std::size_t>(std::ranges::find(byIndex_, nullptr) - byIndex_.begin());
    if (index == kMaxPasses) {
        fail(ErrorCode::TooManyPasses, "\"", name, "\" would be pass ", kMaxPasses + 1, " of at most ", kMaxPasses);
    }
    everAdded_.push_back(std::make_unique<PassState>(driver_, tables_, static_cast<Pass>(index), name, desc));
    byIndex_[index] = everAdded_.back().get();
    listInUse();
    return static_cast<Pass>(index);
}

void RenderPassIndex::release(Pass pass) {
    PassState& state = at(pass);
    state.requireHost();
    state.release();
    tables_.shrinkIfAble();
    byIndex_[indexOf(pass)] = nullptr;
    listInUse();
}

std::optional<Pass> RenderPassIndex::find(std::string_view name) const {
    const auto found = std::ranges::find(inUse_, name, &PassState::name);
    return found == inUse_.end() ? std::nullopt : std::optional((*found)->index());
}

const PassState& RenderPassIndex::at(Pass pass) const {
    if (indexOf(pass) >= kMaxPasses || byIndex_[indexOf(pass)] == nullptr) {
        fail(ErrorCode::StaleHandle, "there is no pass ", indexOf(pass));
    }
    return *byIndex_[indexOf(pass)];
}

PassState& RenderPassIndex::at(Pass pass) {
    return *byIndex_[indexOf(std::as_const(*this).at(pass).index())];
}

void RenderPassIndex::listInUse() noexcept {
    inUse_.clear();
    std::ranges::copy_if(byIndex_, std::back_inserter(inUse_), [](const PassState* pass) { return pass != nullptr; });
    tables_.endFrames();
}

}  // namespace terracull::detail
