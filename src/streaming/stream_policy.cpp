#include "streaming/stream_policy.hpp"

#include "terrain/terrain_parts.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace terracull::detail {
namespace {

// What is dropped lies well beyond what is loaded, so that an eye that wavers does not load the same again and again.
constexpr double kKeptBlocks = 16.0;
constexpr double kKeptDetail = 1.5;
// Near detail is loaded so much further out, and looked for again before two eyes can be as far apart.
constexpr double kNearMarginBlocks = 4.0;
// A column out of view waits as if it were this many times as far.
constexpr double kOutOfView = 8.0;
// A frame looks at this many families in turn, and asks of fewer whether they are still seen, which costs more.
constexpr std::size_t kFamiliesAFrame = 32;
constexpr std::size_t kSamplesAFrame = 16;
constexpr std::uint32_t kLeastSamplesWhileKept = 8;
// Ranks come in tiers: columns, near detail and other detail. No distance reaches the next.
constexpr double kFirstFamilyRank = 1e7;
constexpr double kFirstFarRank = 2e7;
// At the budget a tenth is given up, and more is loaded only below four fifths. So a still eye comes to rest.
constexpr double kFreedShare = 0.1;
constexpr double kRelaxedShare = 0.8;
constexpr double kRelaxingFactor = 1.05;

}  // namespace

StreamPolicy::StreamPolicy(int maxLevel, const StreamerDesc& desc, Loader::Apply apply)
    : loader(maxLevel, desc, std::move(apply)), maxLevel_(maxLevel), desc_(desc) {}

void StreamPolicy::setRange(double rangeBlocks, double detailBlocks) {
    desc_.rangeBlocks = rangeBlocks;
    if (std::exchange(desc_.detailBlocks, detailBlocks) != detailBlocks) nearFoundFrom_.reset();
}

StreamStep StreamPolicy::update(const StreamEye& eye, std::optional<std::span<const std::uint64_t>> reported,
                                std::size_t uploadBytes) {
    eye_ = eye;
    followArea();
    if (reported) takeReport(*reported);
    sweep(kFamiliesAFrame + 2 * std::exchange(familiesAdded_, 0));
    commit(uploadBytes);
    findNearDetail();
    loader.requestEdits();
    const bool relaxed = relaxCeiling();
    request();
    if (relaxed || !hasRoomAgain()) awaitedJob_ = loader.jobs.lastNumber();
    return {.make = loader.jobs.takeTasks(),
            .drop = loader.dropped,
            .pending = pending_ + loader.jobs.sections() + loader.staleSections() + (hasRoomAgain() ? 1 : 0),
            .atBudget = refused_};
}

std::uint32_t StreamPolicy::levelSample() const {
    if (desc_.keepFrames == UINT32_MAX) return 0;
    const std::size_t most = std::clamp<std::size_t>(desc_.keepFrames / kLeastSamplesWhileKept, 1, UINT16_MAX);
    auto stride = static_cast<std::uint32_t>(std::min(loader.units.families() / kSamplesAFrame + 1, most));
    // A section takes up to four slots in a row. A stride in step with that would leave some frames all the work.
    while (stride % 2 == 0 || stride % 3 == 0) --stride;
    return static_cast<std::uint32_t>(frame_ % stride) << 16 | stride;
}

double StreamPolicy::rankOf(const SectionPos& unit) const {
    const UnitTable& units = loader.units;
    if (units.isColumn(unit)) return eye_.widthsToColumn(units.spanOf(unit));
    // Those that hold the eye are all at no distance.
    const double forBeingFine = 1e-3 * (maxLevel_ - unit.level);
    return (isNear(unit) ? kFirstFamilyRank : kFirstFarRank) + eye_.widthsTo(unit) + forBeingFine;
}

bool StreamPolicy::isNear(const SectionPos& parent, double leeway) const {
    return desc_.detailBlocks > 0.0 && eye_.distanceTo(parent) <= (desc_.detailBlocks + kNearMarginBlocks) * leeway;
}

void StreamPolicy::followArea() {
    const ColumnArea wanted = eye_.area(desc_.rangeBlocks, maxLevel_, desc_);
    const ColumnArea kept = eye_.area(desc_.rangeBlocks + kKeptBlocks, maxLevel_, desc_);
    if (kept != kept_) {
        kept_.forEachOutside(kept, [&](int x, int z) { loader.drop(loader.units.columnAt(x, z)); });
        kept_ = kept;
    }
    if (wanted == wanted_) return;
    if (std::exchange(fullByOneJob_, false)) ceiling_ = INFINITY;
    std::erase_if(columns_, [&](const Wish& wish) { return !wanted.holds(wish.unit.x, wish.unit.z); });
    wanted.forEachOutside(wanted_, [&](int x, int z) {
        const SectionPos column = loader.units.columnAt(x, z);
        if (loader.units.find(column) == nullptr) columns_.push_back({column, 0.0});
    });
    wanted_ = wanted;
    orderedFor_.reset();
}

void StreamPolicy::wishIfNear(const SectionPos& parent, bool descends) {
    const UnitTable::Part* part = loader.units.partOf(parent);
    if (part == nullptr || part->leaf || !isNear(parent)) return;
    if (loader.units.find(parent) == nullptr) {
        nearWishes_.insert(sectionKey(parent));
        return;
    }
    for (int i = 0; descends && i < kSectionChildren; ++i) wishIfNear(parent.child(i), true);
}

void StreamPolicy::findNearDetail() {
    if (maxLevel_ == 0 || (nearFoundFrom_ && glm::distance(*nearFoundFrom_, eye_.position()) < kNearMarginBlocks / 2))
        return;
    const ColumnArea near = eye_.area(desc_.detailBlocks + kNearMarginBlocks, maxLevel_, desc_).within(kept_);
    near.forEachOutside({}, [&](int x, int z) {
        const SectionPos column = loader.units.columnAt(x, z);
        for (std::size_t i = 0; i < loader.units.sizeOf(column); ++i)
            wishIfNear(loader.units.memberOf(column, i), true);
    });
    nearFoundFrom_ = eye_.position();
}

void StreamPolicy::takeReport(std::span<const std::uint64_t> keys) {
    ++frame_;
    seenWishes_.clear();
    for (const std::uint64_t key : keys) {
        if (UnitTable::Unit* family = loader.units.find(sectionPos(key))) {
            family->neededInFrame = frame_;
        } else {
            seenWishes_.push_back(key);
        }
    }
}

void StreamPolicy::sweep(std::size_t families) {
    if (desc_.keepFrames == UINT32_MAX) return;
    for (families = std::min(families, loader.units.families()); families > 0; --families) {
        UnitTable::Unit* family = loader.units.nextFamily();
        if (family == nullptr) return;
        if (isNear(family->pos, kKeptDetail) || (family->loading && (*family->loading)->urgent)) {
            family->neededInFrame = frame_;
        } else if (frame_ - family->neededInFrame > desc_.keepFrames || !eye_.wantsFiner(family->pos, kKeptDetail)) {
            loader.drop(SectionPos(family->pos));
        }
    }
}

void StreamPolicy::commit(std::size_t uploadBytes) {
    std::vector<SectionPos> parents;
    std::size_t uploaded = 0;
    bool loadedAny = false;  // Edits do not count, or one in every frame would keep all else out.
    const auto needsChildren = [this](const SectionPos& parent) { return isNear(parent) || eye_.wantsFiner(parent); };
    // Making room, and an edit that empties a section, can close any job. So the list is then made again.
    for (bool again = true; std::exchange(again, false);) {
        for (const JobBoard::Handle job : loader.ready(needsChildren, frame_)) {
            std::size_t bytes = 0;
            for (const SectionUpdate& update : job->updates) bytes += bytesOf(update);
            if (!job->urgent && loadedAny && uploaded + bytes > uploadBytes) return;
            const std::optional<std::uint64_t> unit = job->unit;
            const bool loads = !job->urgent && bytes != 0;
            again = !unit;
            try {
                loader.commit(job, parents);
                uploaded += bytes;
                loadedAny = loadedAny || loads;
            } catch (const Error& error) {
                if (!isLackOfRoom(error)) throw;
                makeRoom(unit, loader.triedBytes());
                again = true;
            }
            for (; !parents.empty(); parents.pop_back()) wishIfNear(parents.back(), false);
            if (again) break;
        }
    }
}

void StreamPolicy::dropForRoom(const SectionPos& unit) {
    if (loader.units.find(unit) == nullptr) return;
    if (loader.units.isColumn(unit) && wanted_.holds(unit.x, unit.z)) {
        columns_.push_back({unit, 0.0});
        orderedFor_.reset();
    }
    loader.drop(unit);
}

// Each call drops at least one unit, so trying again comes to an end.
void StreamPolicy::makeRoom(const std::optional<std::uint64_t>& forUnit, std::size_t bytes) {
    std::vector<Wish> ranked;
    loader.units.forEach([&](const UnitTable::Unit& unit) { ranked.push_back({unit.pos, rankOf(unit.pos)}); });
    std::ranges::sort(ranked, std::greater(), &Wish::order);
    const auto held = [this] { return static_cast<double>(loader.units.bytes()); };
    const double full = held();
    const double freed = std::max(kFreedShare * full, static_cast<double>(bytes));
    for (const auto& [unit, rank] : ranked) {
        dropForRoom(unit);
        ceiling_ = rank;
        if (held() + freed <= full || (forUnit && loader.units.find(*forUnit) == nullptr)) break;
    }
    roomBelowBytes_ = std::min(kRelaxedShare * full, held());
    fullByOneJob_ = freed > kFreedShare * full || held() < kRelaxedShare * full;
    nearFoundFrom_.reset();
}

bool StreamPolicy::hasRoomAgain() const {
    return refused_ && static_cast<double>(loader.units.bytes()) < roomBelowBytes_;
}

// Each step waits to see what the last one cost. It cannot wait for all jobs, since in flight some are always open.
bool StreamPolicy::relaxCeiling() {
    if (!hasRoomAgain() || pending_ != 0 || loader.jobs.isLoadingUpTo(awaitedJob_)) return false;
    if (ceiling_ < kFirstFamilyRank && columns_.empty()) {
        ceiling_ = kFirstFamilyRank;
    } else if (ceiling_ >= kFirstFamilyRank && ceiling_ < kFirstFarRank && nearWishes_.empty()) {
        ceiling_ = kFirstFarRank;
    } else {
        const double tier = ceiling_ < kFirstFamilyRank ? 0.0
                            : ceiling_ < kFirstFarRank  ? kFirstFamilyRank
                                                        : kFirstFarRank;
        ceiling_ = tier + (ceiling_ - tier + 0.1) * kRelaxingFactor;
    }
    return true;
}

void StreamPolicy::orderColumns() {
    if (columns_.empty() || (orderedFor_ && !eye_.differsFrom(*orderedFor_, maxLevel_))) return;
    // Short of memory, what is loaded must not depend on where the player happens to look.
    const double outOfView = ceiling_ < kFirstFamilyRank ? 1.0 : kOutOfView;
    for (auto& [column, order] : columns_) {
        order = rankOf(column) * (eye_.seesColumn(loader.units.spanOf(column), desc_) ? 1.0 : outOfView);
    }
    std::ranges::sort(columns_, std::greater(), &Wish::order);
    orderedFor_ = eye_;
}

void StreamPolicy::request() {
    refused_ = false;
    families_.clear();
    // Returns whether the wish is over.
    const auto consider = [&](std::uint64_t key, bool near) {
        const SectionPos parent = sectionPos(key);
        const UnitTable::Part* part = loader.units.partOf(parent);
        if (part == nullptr || part->leaf || loader.units.find(parent) != nullptr) return true;
        if (near ? !isNear(parent) : !eye_.wantsFiner(parent) || nearWishes_.contains(key)) return true;
        if (rankOf(parent) < ceiling_) families_.push_back({parent, eye_.widthsTo(parent)});
        refused_ = refused_ || rankOf(parent) >= ceiling_;
        return false;
    };
    std::erase_if(nearWishes_, [&](std::uint64_t key) { return consider(key, true); });
    std::erase_if(seenWishes_, [&](std::uint64_t key) { return consider(key, false); });
    std::ranges::sort(families_, std::greater(), &Wish::order);
    orderColumns();

    const auto mayLoadColumn = [&] { return !columns_.empty() && rankOf(columns_.back().unit) < ceiling_; };
    while (loader.loadingSections() < desc_.maxTasks && (mayLoadColumn() || !families_.empty())) {
        const bool family = !mayLoadColumn() || (!families_.empty() && families_.back().order < columns_.back().order);
        std::vector<Wish>& wishes = family ? families_ : columns_;
        loader.request(wishes.back().unit).neededInFrame = frame_;
        wishes.pop_back();
        familiesAdded_ += family ? 1 : 0;
    }
    refused_ = refused_ || (!columns_.empty() && !mayLoadColumn());
    pending_ = kSectionChildren * families_.size() +
               (mayLoadColumn() ? columns_.size() * loader.units.sizeOf(columns_.back().unit) : 0);
}

}  // namespace terracull::detail
