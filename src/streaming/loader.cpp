#include "streaming/loader.hpp"

#include "common/undo.hpp"
#include "terrain/terrain_parts.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <utility>

namespace terracull::detail {
namespace {

// A unit that is edited without pause would never arrive. After so many tries it is loaded as it is, and then remade.
constexpr int kMostRestarts = 16;
// Enough for a block at the corner of eight leaves of the highest level. More would hold up other edits for long.
constexpr std::size_t kMostFamiliesForEdit = 64;

}  // namespace

Loader::Loader(int maxLevel, const StreamerDesc& desc, Apply apply)
    : units(maxLevel, desc),
      maxLevel_(maxLevel),
      minSection_(desc.minSection),
      maxSection_(desc.maxSection),
      apply_(std::move(apply)) {}

bool Loader::isInWorld(const SectionPos& section) const {
    const glm::ivec3 at(section.x, section.y, section.z);
    return glm::clamp(at, minSection_ >> section.level, maxSection_ >> section.level) == at;
}

UnitTable::Unit& Loader::request(const SectionPos& unit, bool urgent) {
    std::vector<SectionUpdate> updates(units.sizeOf(unit));
    for (std::size_t i = 0; i < updates.size(); ++i) {
        updates[i].pos = units.memberOf(unit, i);
        if (!isInWorld(updates[i].pos)) updates[i] = {.pos = updates[i].pos, .mesh = SectionMesh{}, .leaf = true};
    }
    const auto job = jobs.open(UnitTable::keyOf(unit), std::move(updates), urgent);
    Undo close([&] { jobs.close(job); });
    UnitTable::Unit& added = units.add(unit, job);
    close.dismiss();
    return added;
}

void Loader::drop(const SectionPos& unit) {
    std::vector<UnitTable::Unit*> leaving;
    units.gather(unit, leaving);
    std::vector<SectionUpdate> removals;
    for (const UnitTable::Unit* each : leaving) {
        for (std::size_t i = 0; i < units.sizeOf(each->pos); ++i) {
            const SectionPos section = units.memberOf(each->pos, i);
            if (isInWorld(section)) dropped.push_back(section);
            if (!each->loading) removals.push_back({.pos = section});
        }
    }
    if (!removals.empty()) apply_(removals);
    for (const SectionUpdate& removal : removals) leaveOutOfEdit(removal.pos);
    for (const UnitTable::Unit* each : leaving) {
        if (each->loading) jobs.close(*each->loading);
        units.erase(*each);
    }
}

void Loader::leaveOutOfEdit(const SectionPos& section) {
    if (!editing_) return;
    const std::vector<SectionUpdate>& updates = (*editing_)->updates;
    const auto found = std::ranges::lower_bound(updates, sectionKey(section), {},
                                                [](const SectionUpdate& update) { return sectionKey(update.pos); });
    if (found == updates.end() || found->pos != section) return;
    const auto index = static_cast<std::size_t>(found - updates.begin());
    settled_[index] = true;
    jobs.withdraw(*editing_, index);
}

void Loader::markStale(const SectionPos& section) {
    const auto [home, index] = units.homeOf(section);
    const UnitTable::Unit* unit = units.find(home);
    if (unit == nullptr) return;
    if (unit->loading && !(*unit->loading)->urgent && (*unit->loading)->restarts++ < kMostRestarts) {
        jobs.ask(*unit->loading, index);
    } else {
        stale_.insert(sectionKey(section));
    }
}

// From the top down, so that a large box costs what is loaded in it.
void Loader::edit(const glm::ivec3& low, const glm::ivec3& high) {
    std::array<SectionRange, kMaxLevel + 1> ranges;
    for (int level = 0; level <= maxLevel_; ++level) {
        const SectionRange range = sectionsTouching(low, high, level);
        ranges[level] = {glm::max(range.low, minSection_ >> level), glm::min(range.high, maxSection_ >> level)};
    }
    const auto visit = [&](const auto& self, const SectionPos& section) -> void {
        const glm::ivec3 at(section.x, section.y, section.z);
        const auto& [first, last] = ranges[section.level];
        if (glm::any(glm::lessThan(at, first)) || glm::any(glm::greaterThan(at, last))) return;
        markStale(section);
        if (section.level == 0 || units.find(section) == nullptr) return;
        for (int i = 0; i < kSectionChildren; ++i) self(self, section.child(i));
    };
    const auto visitColumn = [&](int x, int z) {
        for (int y = ranges[maxLevel_].low.y; y <= ranges[maxLevel_].high.y; ++y) visit(visit, {x, y, z, maxLevel_});
    };
    const auto& [first, last] = ranges[maxLevel_];
    constexpr double kFewColumns = 1024;
    if ((last.x - first.x + 1.0) * (last.z - first.z + 1.0) > kFewColumns) {
        return units.forEach([&](const UnitTable::Unit& unit) {
            if (units.isColumn(unit.pos)) visitColumn(unit.pos.x, unit.pos.z);
        });
    }
    for (int z = first.z; z <= last.z; ++z) {
        for (int x = first.x; x <= last.x; ++x) visitColumn(x, z);
    }
}

// One job at a time: were a later edit to restart it, a stream of edits would keep all of them from showing.
void Loader::requestEdits() {
    if (editing_ || stale_.empty()) return;
    std::vector<SectionUpdate> updates;
    std::set<std::uint64_t> later;
    for (const std::uint64_t key : stale_) {
        const UnitTable::Unit* unit = units.find(units.homeOf(sectionPos(key)).first);
        if (unit != nullptr && unit->loading) later.insert(key);
        if (unit != nullptr && !unit->loading) updates.push_back({.pos = sectionPos(key)});
    }
    settled_.assign(updates.size(), false);
    familiesForEdit_ = 0;
    if (!updates.empty()) editing_ = jobs.open(std::nullopt, std::move(updates), true);
    stale_ = std::move(later);
}

bool Loader::isSettled(const JobBoard::Job& job, const SectionUpdate& update) const {
    return !job.unit && settled_[static_cast<std::size_t>(&update - job.updates.data())];
}

std::vector<JobBoard::Handle> Loader::ready(const NeedsChildren& needsChildren, std::uint64_t frame) {
    std::vector<JobBoard::Handle> done = jobs.done();
    const auto others = std::stable_partition(done.begin(), done.end(), [](auto job) { return job->urgent; });
    for (const JobBoard::Handle job : std::span(done.begin(), others)) {
        for (const SectionUpdate& update : job->updates) {
            if (familiesForEdit_ == kMostFamiliesForEdit) break;
            if (update.leaf || update.pos.level == 0 || isSettled(*job, update)) continue;
            const bool wasLeaf = job->unit || units.partOf(update.pos)->leaf;
            if (!wasLeaf || units.find(update.pos) != nullptr || !needsChildren(update.pos)) continue;
            request(update.pos, true).neededInFrame = frame;
            ++familiesForEdit_;
        }
    }
    if (std::cmp_less(others - done.begin(), jobs.urgentJobs())) done.erase(done.begin(), others);
    return done;
}

void Loader::put(JobBoard::Job& job, std::span<SectionUpdate> updates, std::vector<SectionPos>& parents) {
    UnitTable::Unit* unit = job.unit ? units.find(*job.unit) : nullptr;
    std::vector<UnitTable::Part> parts(unit != nullptr ? updates.size() : 0);
    makeRoomFor(parents, parents.size() + updates.size());
    // The highest level has no family to complete, so there a section with nothing in it or under it takes no room.
    const auto isVoid = [&](const SectionUpdate& update) {
        return update.pos.level == maxLevel_ && bytesOf(update) == 0 && (update.leaf || maxLevel_ == 0);
    };

    std::vector<SectionPos> emptied;
    emptied.reserve(unit != nullptr ? 0 : updates.size());
    std::vector<SectionUpdate> batch;
    batch.reserve(updates.size());
    std::vector<SectionUpdate*> lenders;
    lenders.reserve(updates.size());
    {
        const Undo giveBack([&] {
            for (std::size_t i = 0; i < lenders.size(); ++i) {
                if (lenders[i] != nullptr) *lenders[i] = std::move(batch[i]);
            }
        });
        triedBytes_ = 0;
        for (SectionUpdate& update : updates) {
            if (isSettled(job, update) || (isVoid(update) && unit != nullptr)) continue;
            triedBytes_ += bytesOf(update);
            lenders.push_back(isVoid(update) ? nullptr : &update);
            batch.push_back(isVoid(update) ? SectionUpdate{.pos = update.pos} : std::move(update));
        }
        if (!batch.empty()) apply_(batch);
    }

    if (unit != nullptr) {
        unit->parts = std::move(parts);
        unit->loading.reset();
    }
    for (const SectionUpdate& update : updates) {
        if (isSettled(job, update)) continue;
        const bool leaf = update.leaf || update.pos.level == 0;
        units.setPart(*units.partOf(update.pos), {static_cast<std::uint32_t>(bytesOf(update)), leaf});
        if (!leaf) parents.push_back(update.pos);
        if (unit != nullptr) continue;
        settled_[static_cast<std::size_t>(&update - job.updates.data())] = true;
        if (update.leaf && update.pos.level > 0) emptied.push_back(update.pos);
    }
    for (const SectionPos& section : emptied) drop(section);
}

void Loader::commit(JobBoard::Handle job, std::vector<SectionPos>& parents) {
    // What has begun to appear waits for nothing more.
    if (job->urgent) familiesForEdit_ = kMostFamiliesForEdit;
    try {
        put(*job, job->updates, parents);
    } catch (const Error& error) {
        if (job->unit || !isLackOfRoom(error)) throw;
        // A batch needs room beside all that it replaces, and a section only beside one.
        for (SectionUpdate& update : job->updates) put(*job, {&update, 1}, parents);
    }
    if (!job->unit) editing_.reset();
    jobs.close(job);
}

}  // namespace terracull::detail
