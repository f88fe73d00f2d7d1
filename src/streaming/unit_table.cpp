#include "streaming/unit_table.hpp"

#include "common/undo.hpp"

namespace terracull::detail {

UnitTable::UnitTable(int maxLevel, const StreamerDesc& desc)
    : maxLevel_(maxLevel), lowestY_(desc.minSection.y >> maxLevel), highestY_(desc.maxSection.y >> maxLevel) {}

// A key has a bit to spare above the highest level.
std::uint64_t UnitTable::keyOf(const SectionPos& unit) {
    constexpr int kLevelShift = 60;
    return sectionKey({unit.x, unit.y, unit.z}) | static_cast<std::uint64_t>(unit.level) << kLevelShift;
}

std::size_t UnitTable::sizeOf(const SectionPos& unit) const {
    return isColumn(unit) ? highestY_ - lowestY_ + 1 : kSectionChildren;
}

SectionPos UnitTable::memberOf(const SectionPos& unit, std::size_t index) const {
    const auto i = static_cast<int>(index);
    return isColumn(unit) ? SectionPos{unit.x, lowestY_ + i, unit.z, maxLevel_} : unit.child(i);
}

std::pair<SectionPos, std::size_t> UnitTable::homeOf(const SectionPos& section) const {
    if (section.level == maxLevel_) return {columnAt(section.x, section.z), section.y - lowestY_};
    return {section.parent(), section.indexInParent()};
}

UnitTable::Unit* UnitTable::find(std::uint64_t key) {
    const auto found = units_.find(key);
    return found == units_.end() ? nullptr : &found->second;
}

UnitTable::Part* UnitTable::partOf(const SectionPos& section) {
    const auto [home, index] = homeOf(section);
    Unit* unit = find(home);
    return unit != nullptr && index < unit->parts.size() ? &unit->parts[index] : nullptr;
}

UnitTable::Unit& UnitTable::add(const SectionPos& pos, JobBoard::Handle loading) {
    makeRoomFor(families_, families_.size() + 1);
    Unit& unit =
        units_.emplace(keyOf(pos), Unit{.pos = pos, .loading = loading, .turn = families_.size()}).first->second;
    if (!isColumn(pos)) families_.push_back(&unit);
    return unit;
}

void UnitTable::erase(const Unit& unit) noexcept {
    for (const Part& part : unit.parts) bytes_ -= part.bytes;
    if (!isColumn(unit.pos)) {
        (families_[unit.turn] = families_.back())->turn = unit.turn;
        families_.pop_back();
    }
    units_.erase(keyOf(unit.pos));
}

void UnitTable::gather(const SectionPos& pos, std::vector<Unit*>& found) {
    Unit* unit = find(pos);
    if (unit == nullptr) return;
    for (std::size_t i = 0; i < sizeOf(pos) && pos.level > 1; ++i) gather(memberOf(pos, i), found);
    found.push_back(unit);
}

UnitTable::Unit* UnitTable::nextFamily() {
    if (families_.empty()) return nullptr;
    swept_ = (swept_ + 1) % families_.size();
    return families_[swept_];
}

void UnitTable::forEach(const std::function<void(Unit&)>& visit) {
    for (auto& [key, unit] : units_) visit(unit);
}

}  // namespace terracull::detail
