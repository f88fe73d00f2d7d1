#include "mesh/shade_table.hpp"

#include "common/fail.hpp"

#include <algorithm>

namespace terracull::detail {

std::uint16_t Numbering::add(std::uint64_t key) {
    constexpr std::size_t kLimit = std::size_t{1} << 16;
    constexpr std::size_t kFirstSlots = 1024;
    if (keys_.size() == kLimit) {
        fail(ErrorCode::LimitExceeded, "a layer has more than ", kLimit, " different shades, or sets of four");
    }
    if (2 * keys_.size() >= slots_.size()) {
        slots_.assign(std::max(kFirstSlots, 4 * slots_.size()), 0);
        mask_ = slots_.size() - 1;
        shift_ = std::countl_zero(std::uint64_t{mask_});
        keys_.reserve(slots_.size() / 2);
        for (std::size_t number = 0; number < keys_.size(); ++number) place(number);
    }
    keys_.push_back(key);
    place(keys_.size() - 1);
    return static_cast<std::uint16_t>(keys_.size() - 1);
}

void Numbering::place(std::size_t number) {
    std::size_t slot = homeOf(keys_[number]);
    while (slots_[slot] != 0) slot = (slot + 1) & mask_;
    slots_[slot] = static_cast<std::uint32_t>(number + 1);
}

void ShadeTable::copyTo(SectionMesh::LayerMesh& mesh) const {
    const auto copy = []<typename Entry>(const Numbering& from, std::vector<Entry>& to) {
        to.resize(from.keys().size());
        std::ranges::transform(from.keys(), to.begin(), [](std::uint64_t key) { return std::bit_cast<Entry>(key); });
    };
    copy(shades_, mesh.shades);
    copy(corners_, mesh.cornerShades);
}

}  // namespace terracull::detail
