#include "refine/compactor.hpp"

namespace terracull::detail {
namespace {

// Pages that have just grown reserve up to 1.5 times what they hold.
constexpr double kMostReserved = 1.6;
constexpr std::size_t kIgnoredBytes = std::size_t{320} << 10;
constexpr std::uint32_t kIgnoredSlots = 1024;
// What moves loses its history, and is drawn late for a frame. So only a small part of the world moves at a time, and
// only once it is clear that nothing is coming to fill the holes.
constexpr std::size_t kStepsToMoveAll = 96;
constexpr std::uint32_t kSparseFramesBeforeMoving = 30;
constexpr std::size_t kMostMovesInAStep = 512;
constexpr std::size_t kMovedInAStepBytes = std::size_t{8} << 20;
constexpr std::size_t kMostCopiedToCutBytes = std::size_t{32} << 20;
constexpr std::uint64_t kReportFrames = 6;
// For a page that could not be emptied.
constexpr std::uint64_t kRestFrames = 120;

bool isSparse(const MemoryStats& memory, std::size_t ignoredBytes) {
    return static_cast<double>(memory.reservedBytes) >
           kMostReserved * static_cast<double>(memory.liveBytes) + static_cast<double>(ignoredBytes);
}

}  // namespace

void Compactor::releasePlaces(std::uint64_t oldestOpenFrame) noexcept {
    auto old = oldPlaces_.begin();
    for (; old != oldPlaces_.end() && old->afterFrame < oldestOpenFrame; ++old) pages_.remove(*old->item);
    oldPlaces_.erase(oldPlaces_.begin(), old);
}

// Reports name sections by slot, and are read some frames late.
void Compactor::releaseSlots(std::uint64_t oldestOpenFrame) noexcept {
    const std::uint64_t lateFrames = kReportFrames * culler_.views.size();
    auto old = oldSlots_.begin();
    for (; old != oldSlots_.end() && old->afterFrame + lateFrames < std::min(oldestOpenFrame, frame_); ++old) {
        culler_.tables.records.release(old->item);
    }
    if (old != oldSlots_.begin()) culler_.tables.shrinkIfAble();
    oldSlots_.erase(oldSlots_.begin(), old);
}

void Compactor::step() {
    if (culler_.views.anyBetweenPhases()) return;
    frame_ = culler_.views.framesBegun();
    releasePlaces(culler_.views.oldestOpenFrame());
    releaseSlots(culler_.views.oldestOpenFrame());
    try {
        lowerSlots();
        drainPage();
    } catch (const Error& error) {
        if (error.code() == ErrorCode::GlFailed) throw;
        toMove_.clear();
    }
}

std::size_t Compactor::movesInAStep() const {
    return std::min(pages_.placeCount() / kStepsToMoveAll + 1, kMostMovesInAStep);
}

std::uint32_t Compactor::chooseSparsePage() {
    std::uint32_t chosen = Placer::kNoPage;
    const bool sparse = isSparse(pages_.memory(), kIgnoredBytes * (pages_.hasVertices() ? 2 : 1));
    sparseFrames_ = sparse ? std::min(sparseFrames_ + 1, kSparseFramesBeforeMoving) : 0;
    const bool pressed = std::exchange(pages_.isPressed, false);
    if (sparseFrames_ < kSparseFramesBeforeMoving && !pressed) return chosen;
    std::size_t mostUnused = 0;
    for (std::uint32_t index = 0; index < pages_.pages().size(); ++index) {
        const FacePages::Page& page = pages_.pages()[index];
        const std::size_t unused = page.memory().reservedBytes - page.memory().liveBytes;
        if (page.pins != 0 || restsUntilFrame_[index] > frame_) continue;
        const MemoryStats all = pages_.memory();
        const bool othersHaveRoom = all.reservedBytes - all.liveBytes > page.memory().reservedBytes * 9 / 8;
        if (!(isSparse(page.memory(), 0) || (pressed && othersHaveRoom)) || unused <= mostUnused) continue;
        chosen = index;
        mostUnused = unused;
    }
    return chosen;
}

bool Compactor::cutOffFreeEnd(std::uint32_t index) {
    const FacePages::Page& page = pages_.pages()[index];
    Units size{};
    for (const std::size_t space : kSpaces) {
        const RangeAllocator& ranges = page.spaces[space].ranges;
        size[space] = std::min(ranges.end() + ranges.end() / 8, ranges.capacity());
    }
    const std::size_t bytes = pages_.bytesOf(size);
    const std::size_t spareBytes = pages_.desc().budgetBytes - pages_.memory().reservedBytes;
    if (4 * bytes >= 3 * page.memory().reservedBytes || bytes > std::min(spareBytes, kMostCopiedToCutBytes))
        return false;
    pages_.resize(index, size);
    return true;
}

bool Compactor::moveOut(Place& place) {
    const bool staysInPage = pages_.isApart(place.page);
    makeRoomFor(oldPlaces_, oldPlaces_.size() + 1);
    Place* target = staysInPage ? pages_.take(place.page, place.need()) : placer_.takeAsItIs(place.need());
    if (target == nullptr) return false;
    Undo giveBack([&] { pages_.remove(*target); });
    if (target->page == place.page &&
        (!staysInPage || target->ranges[kVertices].offset > place.ranges[kVertices].offset)) {
        return false;
    }
    pages_.move(place, *target, tenant_);
    giveBack.dismiss();
    pages_.retire(*target);
    oldPlaces_.push_back({target, frame_});
    return true;
}

void Compactor::drainPage() {
    std::uint32_t& page = placer_.avoidedPage;
    if (page != Placer::kNoPage && toMove_.empty()) {
        if (!oldPlaces_.empty()) return;
        const std::uint32_t done = std::exchange(page, Placer::kNoPage);
        if (pages_.pages()[done].isEmpty()) return;
        restsUntilFrame_[done] = frame_ + kRestFrames;
        static_cast<void>(cutOffFreeEnd(done));
        return;
    }
    if (page == Placer::kNoPage) {
        toMove_.clear();
        const std::uint32_t sparse = chooseSparsePage();
        if (sparse == Placer::kNoPage) return;
        restsUntilFrame_[sparse] = frame_ + kRestFrames;
        if (!cutOffFreeEnd(sparse)) {
            toMove_ = pages_.placesIn(sparse, pages_.hasVertices() ? kVertices : kClusters);
            page = sparse;
        }
        restsUntilFrame_[sparse] = 0;
        return;
    }

    const auto isStillThere = [&](const Place* place) { return place->filled && place->page == page; };
    placer_.beginCall();
    for (const Place* place : toMove_) {
        if (isStillThere(place)) placer_.expect(place->need());
    }
    const std::size_t mostOld = oldPlaces_.size() + movesInAStep();
    for (std::size_t bytes = 0; !toMove_.empty() && oldPlaces_.size() < mostOld && bytes < kMovedInAStepBytes;) {
        Place& place = *toMove_.back();
        toMove_.pop_back();
        if (!isStillThere(&place)) continue;
        bytes += pages_.bytesOf(place.need().units);
        if (place.pinned || !moveOut(place)) toMove_.clear();
    }
}

void Compactor::lowerSlots() {
    RecordTable& records = culler_.tables.records;
    const bool sparse = records.end() > records.size() + records.size() / 2 + kIgnoredSlots;
    if (slotsToLower_ == 0 && oldSlots_.empty() && sparse) slotsToLower_ = records.end();
    for (std::size_t moves = movesInAStep(); slotsToLower_ != 0 && moves != 0;) {
        makeRoomFor(oldSlots_, oldSlots_.size() + 1);
        const std::uint32_t slot = --slotsToLower_;
        if (!records.isLive(slot)) continue;
        if (slot < records.nextSlot() || records.slot(slot).knownToHost) {
            slotsToLower_ = 0;
            return;
        }
        tenant_.renumber(culler_.sections.moveToLowestSlot(slot));
        oldSlots_.push_back({slot, frame_});
        --moves;
    }
}

}  // namespace terracull::detail
