#include "mesh/shade_table.hpp"

#include "common/fail.hpp"

#include <algorithm>

namespace terracull::detail {

std::uint16_t Numbering::addToLarger(std::uint64_t key) {
    constexpr std::uint32_t kLimit = 1U << 16;
    if (count_ == kLimit) {
        fail(ErrorCode::LimitExceeded, "a layer has more than ", kLimit, " different shades, or sets of four");
    }
    const std::vector<std::uint64_t> known(keys_, keys_ + count_);
    capacity_ *= 4;
    shift_ -= 2;
    moreKeys_.resize(capacity_);
    moreSlots_.assign(std::size_t{2} * capacity_, 0);
    keys_ = moreKeys_.data();
    slots_ = moreSlots_.data();
    count_ = 0;
    for (const std::uint64_t old : known) numberOf(old);
    return numberOf(key);
}

void ShadeTable::findFlat(Shade shade) {
    lastFlat_ = std::bit_cast<std::uint64_t>(shade);
    lastFlatIndex_ = corners_.numberOf(shades_.numberOf(lastFlat_) * std::uint64_t{0x0001000100010001});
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
