#include "cull/group_table.hpp"

#include "packing/view_block.hpp"

namespace terracull::detail {
namespace {
constexpr std::uint32_t kFull = UINT32_MAX;
static_assert(layout::kEntriesPerGroup == 32);
}  // namespace

std::size_t GroupTable::CellHash::operator()(const Cell& cell) const noexcept {
    std::uint64_t hash = 0;
    for (int i = 0; i < 4; ++i) hash = (hash ^ static_cast<std::uint32_t>(cell[i])) * 0x9E3779B97F4A7C15U;
    return static_cast<std::size_t>(hash ^ hash >> 32);
}

std::uint32_t GroupTable::add(const Entry& entry, const Record& record, const glm::ivec3& sectionSize) {
    const auto level = static_cast<int>(layout::levelOf(record.info));
    const glm::ivec3 size = sectionSize * static_cast<int>(layout::kGroupCells) << level;
    const Cell cell(layout::floorDivide(record.origin, size) * size, level);

    auto open = withRoom_.find(cell);
    if (open == withRoom_.end()) {
        const std::uint32_t fresh = pool_.take();
        if (fresh >= occupancy_.size()) occupancy_.resize(fresh + 1);
        occupancy_[fresh] = {cell, 0};
        open = withRoom_.emplace(cell, fresh);
    }
    const std::uint32_t group = open->second;
    std::uint32_t& used = occupancy_[group].entries;
    const auto place = static_cast<std::uint32_t>(std::countr_one(used));
    used |= 1U << place;
    if (used == kFull) withRoom_.erase(open);

    entries_.edit(group)[place] = entry;
    groups_.edit(group);
    return group * layout::kEntriesPerGroup + place;
}

void GroupTable::remove(std::uint32_t index) {
    const std::uint32_t group = index / layout::kEntriesPerGroup;
    auto& [cell, used] = occupancy_[group];
    if (used == kFull) withRoom_.emplace(cell, group);
    used &= ~(1U << index % layout::kEntriesPerGroup);
    replace(index, Entry{});
    touch(index);
    if (used != 0) return;
    const auto [first, last] = withRoom_.equal_range(cell);
    withRoom_.erase(std::find_if(first, last, [&](const auto& open) { return open.second == group; }));
    pool_.release(group);
}

void GroupTable::replace(std::uint32_t index, const Entry& entry) {
    entries_.edit(index / layout::kEntriesPerGroup)[index % layout::kEntriesPerGroup] = entry;
}

void GroupTable::fit() {
    entries_.fit(pool_.end());
    groups_.fit(pool_.end());
}

void GroupTable::summarise(std::uint32_t group, const MirroredBuffer<Record>& records) {
    const Cell cell = occupancy_[group].cell;
    IntBox box{glm::ivec3(INT32_MAX), glm::ivec3(INT32_MIN)};
    std::uint32_t info = static_cast<std::uint32_t>(cell.w) << layout::kLevelShift | layout::kHasParent;
    for (const Entry& entry : entries_[group]) {
        if (entry.slot == layout::kNoSlot) continue;
        const Record& record = records[entry.slot];
        const IntBox bounds = boundsOf(record);
        box = {glm::min(box.low, bounds.low), glm::max(box.high, bounds.high)};
        info = (info & (record.info | ~layout::kHasParent)) | (record.info & kAllFacings);
    }
    groups_.edit(group) = pool_.isLive(group)
                              ? layout::Group{.low = box.low, .info = info, .high = box.high, .cellOrigin = cell}
                              : layout::Group{};
}

void GroupTable::flush(StagingRing& ring, const MirroredBuffer<Record>& records) {
    for (const std::uint32_t group : groups_.changed()) summarise(group, records);
    entries_.flush(ring, pool_.end());
    groups_.flush(ring, pool_.end());
}

MemoryStats GroupTable::memory() const {
    return {.liveBytes = pool_.size() * (sizeof(Block) + sizeof(layout::Group)),
            .reservedBytes = entries().bytes() + groups().bytes()};
}

}  // namespace terracull::detail
