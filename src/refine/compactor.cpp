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
// For a page that could not be emptied.
constexpr std::uint64_t kRestFrames = 120;

bool isSparse(const MemoryStats& memory, std::size_t ignoredBytes) {
    return static_cast<double>(memory.reservedBytes) >
           kMostReserved * static_cast<double>(memory.liveBytes) + static_cast<double>(ignoredBytes);
}

}  // namespace

void Compactor::releaseAll() noexcept {
    for (Place* place : oldPlaces_) pages_.remove(*place);
    oldPlaces_.clear();
    for (const std::uint32_t slot : oldSlots_) culler_.tables.records.release(slot);
    if (!oldSlots_.empty()) culler_.tables.shrinkIfAble();
    oldSlots_.clear();
}

void Compactor::step() {
    if (culler_.views.anyBetweenPhases()) return;
    if (!oldPlaces_.empty() || !oldSlots_.empty()) {
        if (culler_.views.oldestOpenFrame() <= movedAfterFrame_) return;
        releaseAll();
    }
    movedAfterFrame_ = culler_.views.framesBegun();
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
    if (sparseFrames_ < kSparseFramesBeforeMoving) return chosen;
    std::size_t mostUnused = 0;
    for (std::uint32_t index = 0; index < pages_.pages().size(); ++index) {
        const FacePages::Page& page = pages_.pages()[index];
        const std::size_t unused = page.memory().reservedBytes - page.memory().liveBytes;
        if (page.pins != 0 || restsUntilFrame_[index] > movedAfterFrame_) continue;
        if (!isSparse(page.memory(), 0) || unused <= mostUnused) continue;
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
    oldPlaces_.push_back(target);
    return true;
}

void Compactor::drainPage() {
    std::uint32_t& page = placer_.avoidedPage;
    if (page != Placer::kNoPage && toMove_.empty()) {
        const std::uint32_t done = std::exchange(page, Placer::kNoPage);
        if (pages_.pages()[done].isEmpty()) return;
        restsUntilFrame_[done] = movedAfterFrame_ + kRestFrames;
        static_cast<void>(cutOffFreeEnd(done));
        return;
    }
    if (page == Placer::kNoPage) {
        toMove_.clear();
        const std::uint32_t sparse = chooseSparsePage();
        if (sparse == Placer::kNoPage) return;
        restsUntilFrame_[sparse] = movedAfterFrame_ + kRestFrames;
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
    for (std::size_t bytes = 0; !toMove_.empty() && oldPlaces_.size() < movesInAStep() && bytes < kMovedInAStepBytes;) {
        Place& place = *toMove_.back();
        toMove_.pop_back();
        if (!isStillThere(&place)) continue;
        bytes += pages_.bytesOf(place.need().units);
        if (place.pinned || !moveOut(place)) toMove_.clear();
    }
}

void Compactor::lowerSlots() {
    RecordTable& records = culler_.tables.records;
    lowersSlots_ = lowersSlots_ || records.end() > records.size() + records.size() / 2 + kIgnoredSlots;
    for (std::uint32_t slot = records.end(); lowersSlots_ && oldSlots_.size() < movesInAStep();) {
        while (slot > 0 && !records.isLive(slot - 1)) --slot;
        lowersSlots_ = slot > records.nextSlot() && !records.slot(slot - 1).knownToHost;
        if (!lowersSlots_) return;
        makeRoomFor(oldSlots_, oldSlots_.size() + 1);
        --slot;
        tenant_.renumber(culler_.sections.moveToLowestSlot(slot));
        oldSlots_.push_back(slot);
    }
}

}  // namespace terracull::detail
