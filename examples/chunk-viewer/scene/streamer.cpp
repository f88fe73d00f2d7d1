#include "scene/streamer.hpp"

#include "scene/progress.hpp"

#include <algorithm>

namespace viewer {
namespace {

using terracull::sectionKey;
using terracull::SectionPos;
using terracull::SectionUpdate;

/// Workers rest while this many batches wait for the GL thread, which bounds the memory that they hold.
constexpr std::size_t kMostUncommitted = 1024;
/// Slack before unloading, so that a camera that wavers does not load the same thing again and again.
constexpr int kKeepChunks = 1;
constexpr double kKeepDetailFactor = 1.5;
/// A fixed area loads in strips this wide, so that the neighbours of a column are still in the world's cache.
constexpr int kStripColumns = 32;

std::uint64_t columnKey(const SectionPos& pos) {
    return sectionKey({pos.x, 0, pos.z, pos.level});
}

}  // namespace

Streamer::Streamer(World& world, terracull::Terrain& terrain, const StreamerDesc& desc)
    : world_(world), terrain_(terrain), desc_(desc), maker_{world, desc.maxLevel, desc.observer, desc.scenery} {
    for (unsigned i = 0; i < desc.threads; ++i) workers_.emplace_back([this] { work(); });
}

Streamer::~Streamer() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    workToDo_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

void Streamer::follow(const terracull::Camera& camera) {
    sight_ = Sight(camera);
    if (planned_ && desc_.fixed) return;
    const Area area = Area::around(sight_.eye(), desc_.radiusChunks, world_.extent());

    const std::lock_guard lock(mutex_);
    const bool moved = !planned_ || area != area_;
    if (!moved && (columnJobs_.empty() || !sight_.turnedFrom(plannedSight_))) return;
    area_ = area;
    plannedSight_ = sight_;
    planned_ = true;
    if (moved) unload(0.0F);
    planColumns();
    workToDo_.notify_all();
}

void Streamer::planColumns() {
    const int level = desc_.maxLevel;
    const Extent extent = world_.extent();
    const glm::ivec2 low = area_.min >> level;
    const glm::ivec2 high = area_.max >> level;
    columnJobs_.clear();
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            const SectionPos column{x, 0, z, level};
            if (columns_.contains(sectionKey(column)) || loadingColumns_.contains(sectionKey(column))) continue;
            const int strip = (x - low.x) / kStripColumns;
            columnJobs_.push_back({column, desc_.fixed ? strip : sight_.columnRank(column, extent)});
        }
    }
    std::ranges::stable_sort(columnJobs_, std::greater{}, &Job::rank);
}

std::size_t Streamer::refine(std::span<const SectionPos> wanted, float lodPixels) {
    const std::lock_guard lock(mutex_);
    if (!desc_.fixed) unload(lodPixels);
    familyJobs_.clear();
    std::unordered_set<Key> listed;
    for (const SectionPos& child : wanted) {
        // The list is a few frames old: the family may have come since, or its parent gone.
        const SectionPos parent = parentOf(child);
        const Key key = sectionKey(parent);
        if (!listed.insert(key).second || families_.contains(key) || loadingFamilies_.contains(key)) continue;
        if (!resident(parent)) continue;
        familyJobs_.push_back({parent, sight_.distanceTo(parent) / (terracull::kSectionSize << parent.level)});
    }
    std::ranges::stable_sort(familyJobs_, std::greater{}, &Job::rank);
    workToDo_.notify_all();
    return familyJobs_.size();
}

/// A section is out of range, or too small on screen, no later than its parent is, so no orphan is left.
void Streamer::unload(float lodPixels) {
    const auto inRange = [&](SectionPos pos) {
        while (pos.level < desc_.maxLevel) pos = parentOf(pos);
        return area_.touches(pos, kKeepChunks);
    };
    std::vector<SectionUpdate> removals;
    std::erase_if(families_, [&](Key key) {
        const SectionPos parent = terracull::sectionPos(key);
        if (inRange(parent) && sight_.cellPixels(parent) * kKeepDetailFactor >= lodPixels) return false;
        for (int child = 0; child < 8; ++child) removals.push_back({.pos = childOf(parent, child)});
        return true;
    });
    std::erase_if(columns_, [&](const auto& entry) {
        const SectionPos column = terracull::sectionPos(entry.first);
        if (inRange(column)) return false;
        for (const int y : entry.second) removals.push_back({.pos = {column.x, y, column.z, column.level}});
        return true;
    });
    publish(std::move(removals));
}

bool Streamer::resident(const SectionPos& pos) const {
    return pos.level == desc_.maxLevel ? columns_.contains(columnKey(pos))
                                       : families_.contains(sectionKey(parentOf(pos)));
}

void Streamer::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        workToDo_.wait(lock, [&] {
            return stopping_ || (uncommitted_ < kMostUncommitted && !(columnJobs_.empty() && familyJobs_.empty()));
        });
        if (stopping_) return;
        const bool family =
            columnJobs_.empty() || (!familyJobs_.empty() && familyJobs_.back().rank < columnJobs_.back().rank);
        std::vector<Job>& jobs = family ? familyJobs_ : columnJobs_;
        std::unordered_set<Key>& loading = family ? loadingFamilies_ : loadingColumns_;
        const SectionPos pos = jobs.back().pos;
        jobs.pop_back();

        loading.insert(sectionKey(pos));
        try {
            load(lock, pos, family);
        } catch (...) {
            if (!lock.owns_lock()) lock.lock();
            failure_ = std::current_exception();
        }
        loading.erase(sectionKey(pos));
        workDone_.notify_one();
    }
}

void Streamer::load(std::unique_lock<std::mutex>& lock, const SectionPos& pos, bool family) {
    const Area area = area_;
    std::vector<SectionUpdate> batch;
    // An edit made meanwhile may be missing from these meshes, and did not remesh them since they were not resident.
    for (std::optional<std::uint64_t> editsSeen; editsSeen != edits_;) {
        editsSeen = edits_;
        lock.unlock();
        batch = family ? std::vector<SectionUpdate>{} : maker_.column(pos.x, pos.z);
        for (int i = 0; family && i < 8; ++i) {
            const SectionPos child = childOf(pos, i);
            const bool outside = desc_.fixed && !area.touches(child);
            batch.push_back(outside ? SectionUpdate{child, terracull::SectionMesh{}, true} : maker_.section(child));
        }
        lock.lock();
    }

    if (family ? !resident(pos) : !area_.touches(pos, kKeepChunks)) return;
    if (family) {
        families_.insert(sectionKey(pos));
    } else {
        std::vector<int>& heights = columns_[sectionKey(pos)];
        for (const SectionUpdate& update : batch) heights.push_back(update.pos.y);
    }
    publish(std::move(batch));
}

void Streamer::publish(std::vector<SectionUpdate> batch) {
    if (batch.empty()) return;
    for (SectionUpdate& update : batch) update.leaf = update.leaf && !edited_.contains(sectionKey(update.pos));
    terrain_.enqueue(std::move(batch));
    ++uncommitted_;
}

void Streamer::commit(std::size_t budgetBytes) {
    std::unique_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    const std::size_t before = uncommitted_;
    if (before == 0) return;
    lock.unlock();
    const std::size_t left = terrain_.commit(budgetBytes).batchesLeft;
    lock.lock();
    // Batches that came during the commit may be counted twice or be gone already; the next commit puts that right.
    uncommitted_ = left + (uncommitted_ - before);
    workToDo_.notify_all();
}

void Streamer::finish() {
    Progress progress("Loading");
    const std::size_t total = pending();
    for (std::size_t left = total; left > 0; left = pending()) {
        progress.update(total - std::min(left, total), total);
        {
            // Waking for every batch would take a core from the workers.
            std::unique_lock lock(mutex_);
            workDone_.wait_for(lock, std::chrono::milliseconds(20), [&] {
                return columnJobs_.empty() && familyJobs_.empty() && loadingColumns_.empty() &&
                       loadingFamilies_.empty();
            });
        }
        commit(SIZE_MAX);
    }
    commit(SIZE_MAX);
}

std::size_t Streamer::pending() const {
    const std::lock_guard lock(mutex_);
    return columnJobs_.size() + familyJobs_.size() + loadingColumns_.size() + loadingFamilies_.size() + uncommitted_;
}

void Streamer::setBlock(const glm::ivec3& block, BlockId id) {
    const std::lock_guard lock(mutex_);
    world_.setBlock(block, id);
    ++edits_;

    std::vector<SectionPos> stale;
    const glm::ivec3 low = (block - 1) >> 4;
    const glm::ivec3 high = (block + 1) >> 4;
    for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
            for (int x = low.x; x <= high.x; ++x) stale.push_back({x, y, z, 0});
        }
    }
    for (SectionPos pos{block.x >> 4, block.y >> 4, block.z >> 4, 0}; pos.level < desc_.maxLevel;) {
        pos = parentOf(pos);
        if (edited_.insert(sectionKey(pos)).second) stale.push_back(pos);
    }

    std::vector<SectionUpdate> batch;
    for (const SectionPos& pos : stale) {
        if (!resident(pos)) continue;
        batch.push_back(maker_.section(pos));
        if (pos.level < desc_.maxLevel) continue;
        std::vector<int>& heights = columns_[columnKey(pos)];
        if (std::ranges::find(heights, pos.y) == heights.end()) heights.push_back(pos.y);
    }
    publish(std::move(batch));
}

}  // namespace viewer
