#include "cull/group_table.hpp"

namespace terracull::detail {
namespace {
constexpr std::uint32_t kFull = UINT32_MAX;
static_assert(layout::kEntriesPerGroup == 32);
}  // namespace

GroupTable::Cell GroupTable::cellOf(Pass pass, const Record& record, const glm::ivec3& sectionSize) {
    const auto level = static_cast<int>(layout::levelOf(record.info));
    const glm::ivec3 size = sectionSize * static_cast<int>(layout::kGroupCells) << level;
    const glm::ivec3 origin = layout::floorDivide(record.origin, size) * size;
    return {static_cast<std::int32_t>(pass), level, origin.x, origin.y, origin.z};
}

GroupTable::OpenGroups::iterator GroupTable::open(const Cell& cell) {
    const std::uint32_t group = pool_.next();
    if (group >= occupancy_.size()) occupancy_.resize(group + 1);
    entries_.reach(group);
    groups_.reach(group);
    const auto opened = withRoom_.emplace(cell, group).first;
    Undo close([&] { withRoom_.erase(opened); });
    pool_.take();
    close.dismiss();
    occupancy_[group].cell = cell;
    ++groupsByPass_[cell[0]];
    return opened;
}

std::uint32_t GroupTable::add(const Cell& cell) {
    auto found = withRoom_.lower_bound({cell, 0});
    if (found == withRoom_.end() || found->first != cell) found = open(cell);
    const std::uint32_t group = found->second;
    Occupancy& occupancy = occupancy_[group];
    const auto place = static_cast<std::uint32_t>(std::countr_one(occupancy.entries));
    occupancy.entries |= 1U << place;
    if (occupancy.entries == kFull) occupancy.whileFull = withRoom_.extract(found);
    return group * layout::kEntriesPerGroup + place;
}

void GroupTable::write(std::uint32_t index, const Entry& entry) noexcept {
    entries_.edit(index / layout::kEntriesPerGroup)[index % layout::kEntriesPerGroup] = entry;
    groups_.edit(index / layout::kEntriesPerGroup);
}

void GroupTable::set(std::uint32_t index, std::uint32_t slot, std::uint32_t facings) noexcept {
    write(index, {slot, static_cast<std::uint32_t>(cellAt(index)[0]) << layout::kOutputBaseShift | facings});
}

void GroupTable::remove(std::uint32_t index) noexcept {
    const std::uint32_t group = index / layout::kEntriesPerGroup;
    Occupancy& occupancy = occupancy_[group];
    if (occupancy.entries == kFull) withRoom_.insert(std::move(occupancy.whileFull));
    occupancy.entries &= ~(1U << index % layout::kEntriesPerGroup);
    write(index, Entry{});
    if (occupancy.entries != 0) return;
    withRoom_.erase({occupancy.cell, group});
    --groupsByPass_[occupancy.cell[0]];
    pool_.release(group);
}

const GroupTable::Cell& GroupTable::cellAt(std::uint32_t index) const {
    return occupancy_[index / layout::kEntriesPerGroup].cell;
}

void GroupTable::fit() {
    entries_.fit(end());
    groups_.fit(end());
}

void GroupTable::summarise(std::uint32_t group, const RecordTable& records) {
    const auto [pass, level, x, y, z] = occupancy_[group].cell;
    layout::Group summary{.low = glm::ivec3(INT32_MAX),
                          .info = static_cast<std::uint32_t>(level) << layout::tcLevelShift | layout::kHasParent,
                          .high = glm::ivec3(INT32_MIN),
                          .passIndex = static_cast<std::uint32_t>(pass),
                          .cellOrigin = {x, y, z}};
    for (const Entry& entry : entries_[group]) {
        if (entry.slot == layout::kNoSlot) continue;
        const Record& record = records.record(entry.slot);
        const IntBox bounds = boundsOf(record);
        summary.low = glm::min(summary.low, bounds.low);
        summary.high = glm::max(summary.high, bounds.high);
        summary.info = (summary.info & (record.info | ~layout::kHasParent)) | (record.info & kAllFacings);
    }
    groups_.edit(group) = pool_.isLive(group) ? summary : layout::Group{};
}

void GroupTable::send(Uploader& uploader, const RecordTable& records) {
    for (const std::uint32_t group : groups_.changed()) summarise(group, records);
    entries_.send(uploader, end());
    groups_.send(uploader, end());
}

void GroupTable::forgetChanges() noexcept {
    entries_.forgetChanges();
    groups_.forgetChanges();
}

MemoryStats GroupTable::memory() const {
    return {.liveBytes = pool_.size() * (sizeof(Block) + sizeof(layout::Group)),
            .reservedBytes = entries().bytes() + groups().bytes()};
}

}  // namespace terracull::detail
