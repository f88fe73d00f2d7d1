#include "cull/pass_table.hpp"

#include "common/fail.hpp"
#include "cull/core.hpp"

namespace terracull::detail {

Pass PassTable::add(std::string_view name, const PassDesc& desc) {
    if (find(name)) fail(ErrorCode::InvalidArgument, "there is already a pass named \"", name, "\"");
    const auto index = static_cast<std::size_t>(std::find(passes_.begin(), passes_.end(), nullptr) - passes_.begin());
    if (index == kMaxPasses) {
        fail(ErrorCode::TooManyPasses, "\"", name, "\" would be pass ", kMaxPasses + 1, " of at most ", kMaxPasses);
    }
    passes_[index] = std::make_unique<PassData>(core_, static_cast<Pass>(index), name, desc);
    listInUse();
    return static_cast<Pass>(index);
}

void PassTable::release(Pass pass) {
    PassData& data = at(pass);
    data.requireHost();
    while (!data.slotsByKey.empty()) core_.sections.erase(data.slotsByKey.begin()->second);
    passes_[indexOf(pass)].reset();
    listInUse();
}

std::optional<Pass> PassTable::find(std::string_view name) const {
    const auto found = std::ranges::find(inUse_, name, &PassData::name);
    return found == inUse_.end() ? std::nullopt : std::optional((*found)->index());
}

PassData& PassTable::at(Pass pass) const {
    if (indexOf(pass) >= kMaxPasses || !passes_[indexOf(pass)]) {
        fail(ErrorCode::StaleHandle, "there is no pass ", indexOf(pass));
    }
    return *passes_[indexOf(pass)];
}

void PassTable::listInUse() {
    inUse_.clear();
    for (const auto& pass : passes_) {
        if (pass) inUse_.push_back(pass.get());
    }
    core_.endFrames();
}

}  // namespace terracull::detail
