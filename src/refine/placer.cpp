#include "refine/placer.hpp"

#include "common/fail.hpp"
#include "common/undo.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

// Of 64 MiB. The rest is for tables that grow in the same call.
constexpr std::size_t kCopiedInOneCallBytes = std::size_t{48} << 20;
constexpr std::size_t kLeastStepBytes = std::size_t{256} << 10;
// The page that passes share grows by half for as long as it is smaller than this. Vertices make a world of
// many times the bytes, and theirs goes on for as long as one call may copy it.
constexpr std::size_t kSharedPageBytes = std::size_t{24} << 20;
// After that a pass's room grows by this part of what it holds, and a page is copied for it if that is so few steps.
constexpr std::size_t kStepsInAPass = 8;
constexpr double kMostStepsCopied = 2.5;
// With less than this part of the budget free, holes are not worth the copying that joins them.
constexpr std::size_t kLeastFreePart = 32;

/// The allocator may pass over a hole that only just fits.
std::uint32_t withMargin(std::uint32_t units) {
    return units + units / 16 + 1;
}

Units capacityOf(const FacePages::Page& page) {
    return {page.spaces[kClusters].ranges.capacity(), page.spaces[kVertices].ranges.capacity()};
}

}  // namespace

void Placer::beginCall() noexcept {
    expected_ = {};
    copyableBytes_ = kCopiedInOneCallBytes;
}

void Placer::expect(const Need& need) noexcept {
    for (const std::size_t space : kSpaces) expected_[indexOf(need.pass)][space] += need.units[space];
}

void Placer::check(const Need& need) const {
    const Units limits = pages_.limitsFor(need.pass);
    const std::size_t clusterBytes = layout::kFacesPerCluster * pages_.desc().faceBytes;
    if (need.units[kClusters] > limits[kClusters]) {
        fail(ErrorCode::LimitExceeded, "one pass's faces need ", need.units[kClusters] * clusterBytes,
             " bytes together; a page holds ", limits[kClusters] * clusterBytes);
    }
    if (need.units[kVertices] > limits[kVertices]) {
        fail(ErrorCode::LimitExceeded, "a mesh has ", pages_.bytesOf({0, need.units[kVertices]}),
             " bytes of vertices; a page holds ", pages_.bytesOf({0, limits[kVertices]}));
    }
}

bool Placer::isOpen(std::uint32_t page) const {
    return page < pages_.pages().size() && !pages_.pages()[page].isEmpty();
}

bool Placer::isMeantFor(std::uint32_t page, Pass pass) const {
    if (pages_.isApart(page) || pages_.isApart(pass)) return pages_.isApart(page) == pages_.isApart(pass);
    return page != avoidedPage && passOfPage_[page].value_or(pass) == pass;
}

/// How much to add for a need: to a page that passes share, which may be a new one, or else to the room of its pass.
Placer::Sizes Placer::stepFor(const Need& need, std::uint32_t sharedPage) const {
    const bool shared = sharedPage != kNoPage;
    // No step takes so much of a small budget that a page could never be copied.
    const double leastBytes = static_cast<double>(std::min(kLeastStepBytes, pages_.desc().budgetBytes / 4));
    const double least = std::max(leastBytes / static_cast<double>(pages_.bytesOf(need.units)), 1.0);
    Sizes step{};
    for (const std::size_t space : kSpaces) {
        std::size_t expected = 0;
        for (std::uint32_t index = 0; index < kMaxPasses; ++index) {
            const auto pass = static_cast<Pass>(index);
            const bool joins = shared ? pages_.isApart(pass) == pages_.isApart(need.pass) : pass == need.pass;
            expected += joins ? expected_[index][space] : 0;
        }
        const std::size_t usual = !shared              ? pages_.unitsOf(need.pass)[space] / kStepsInAPass
                                  : isOpen(sharedPage) ? pages_.pages()[sharedPage].spaces[space].ranges.used() / 2
                                                       : 0;
        step[space] = std::max({usual, expected, static_cast<std::size_t>(least * need.units[space])});
    }
    return step;
}

Place* Placer::grow(const Need& need) {
    const Units limits = pages_.limitsFor(need.pass);
    const std::size_t spareBytes = pages_.desc().budgetBytes - pages_.memory().reservedBytes;
    const bool apart = pages_.isApart(need.pass);
    std::uint32_t best = kNoPage;
    Units bestSize{};
    std::size_t leastCopied = SIZE_MAX;
    for (std::uint32_t page = 0; page < pages_.pages().size(); ++page) {
        if (!isOpen(page) || !isMeantFor(page, need.pass)) continue;
        const bool shared =
            !passOfPage_[page] && (apart || pages_.pages()[page].memory().reservedBytes <
                                                (pages_.hasVertices() ? kCopiedInOneCallBytes : kSharedPageBytes));
        const Sizes step = stepFor(need, shared ? page : kNoPage);
        Units size = capacityOf(pages_.pages()[page]);
        Units copied{};
        Units least{};
        Units made{};
        for (const std::size_t space : kSpaces) {
            if (pages_.hasRoom(page, space, need.units[space])) continue;
            copied[space] = pages_.pages()[page].spaces[space].ranges.end();
            least[space] = copied[space] + need.units[space];
            made[space] = size[space] =
                static_cast<std::uint32_t>(std::min<std::size_t>(copied[space] + step[space], limits[space]));
        }
        // The one page of a pass that is apart takes whatever it can get.
        if (apart && pages_.bytesOf(made) > spareBytes) {
            for (const std::size_t space : kSpaces) size[space] = least[space] != 0 ? least[space] : size[space];
            made = least;
        }
        const std::size_t bytes = pages_.bytesOf(copied);
        const Units stepUnits{static_cast<std::uint32_t>(std::min<std::size_t>(step[kClusters], limits[kClusters])),
                              static_cast<std::uint32_t>(std::min<std::size_t>(step[kVertices], limits[kVertices]))};
        const bool worthIt =
            apart || (bytes <= copyableBytes_ &&
                      (shared || static_cast<double>(bytes) <=
                                     kMostStepsCopied * static_cast<double>(pages_.bytesOf(stepUnits))));
        const bool fits = least[kClusters] <= limits[kClusters] && least[kVertices] <= limits[kVertices];
        if (apart && !fits) {
            fail(ErrorCode::LimitExceeded, "the sorted pass holds at most ", pages_.bytesOf({0, limits[kVertices]}),
                 " bytes of vertices and ", pages_.bytesOf({limits[kClusters], 0}), " of other data");
        }
        // The old buffers are held until the new ones have been filled.
        if (!fits || !worthIt || pages_.bytesOf(made) > spareBytes || bytes >= leastCopied) continue;
        best = page;
        bestSize = size;
        leastCopied = bytes;
    }
    if (best == kNoPage) return nullptr;
    pages_.resize(best, bestSize);
    copyableBytes_ -= std::min(leastCopied, copyableBytes_);
    return pages_.take(best, need);
}

std::uint32_t Placer::unusedPage() const {
    std::uint32_t page = pages_.hasVertices() ? 1 : 0;
    while (isOpen(page)) ++page;
    return page;
}

Place* Placer::open(const Need& need) {
    const bool apart = pages_.isApart(need.pass);
    const std::uint32_t page = apart ? 0 : unusedPage();
    const std::size_t budgetBytes = pages_.desc().budgetBytes;
    const std::size_t spareBytes = budgetBytes - pages_.memory().reservedBytes;
    if (isOpen(page) || page == FacePages::kMaxPages || pages_.bytesOf(need.units) > spareBytes) return nullptr;

    bool shared = true;
    for (std::uint32_t other = 0; !apart && other < pages_.pages().size(); ++other) {
        shared = shared && !(isOpen(other) && other != avoidedPage && !pages_.isApart(other) && !passOfPage_[other]);
    }
    const Sizes step = stepFor(need, shared ? page : kNoPage);
    const Units limits = pages_.limitsFor(need.pass);
    Units beyond{};
    for (const std::size_t space : kSpaces) {
        beyond[space] =
            static_cast<std::uint32_t>(std::min<std::size_t>(step[space], limits[space])) - need.units[space];
    }
    // While much of the budget is left, half stays for the page that is apart to grow into.
    const bool leavesHalf = pages_.hasVertices() && spareBytes > budgetBytes / 16;
    // To empty a page takes room in the others, and to pack one takes copying, so none is large beside the budget.
    const std::size_t affordable =
        std::min({(spareBytes - pages_.bytesOf(need.units)) / (leavesHalf ? 2 : 1), budgetBytes / 4,
                  std::max(kSharedPageBytes, budgetBytes / kLeastFreePart)});
    const double share =
        std::min(static_cast<double>(affordable) / static_cast<double>(pages_.bytesOf(beyond) + 1), 1.0);
    Units size = need.units;
    for (const std::size_t space : kSpaces) size[space] += static_cast<std::uint32_t>(share * beyond[space]);

    pages_.resize(page, size);
    Undo close([&] { pages_.resize(page, {}); });
    Place* place = pages_.take(page, need);
    close.dismiss();
    passOfPage_[page] = shared ? std::nullopt : std::optional(need.pass);
    if (page == avoidedPage) avoidedPage = kNoPage;
    return place;
}

Place* Placer::takeAsItIs(const Need& need) {
    const auto takeFreeRange = [&](bool ofAnyPass) -> Place* {
        for (std::uint32_t page = 0; page < pages_.pages().size(); ++page) {
            if (ofAnyPass ? pages_.isApart(page) != pages_.isApart(need.pass) : !isMeantFor(page, need.pass)) continue;
            if (Place* place = pages_.take(page, need)) return place;
        }
        return nullptr;
    };
    Place* place = takeFreeRange(false);
    if (place == nullptr) place = grow(need);
    if (place == nullptr) place = open(need);
    if (place == nullptr) place = takeFreeRange(true);
    for (const std::size_t space : kSpaces) {
        std::size_t& expected = expected_[indexOf(need.pass)][space];
        expected -= std::min<std::size_t>(expected, need.units[space]);
    }
    return place;
}

void Placer::take(std::span<const Need> needs, std::vector<Place*>& taken, std::span<Place* const> leaving,
                  const std::function<void()>& removeThose) {
    for (const Need& need : needs) check(need);
    taken.clear();
    makeRoomFor(taken, needs.size());
    const auto giveBack = [&] {
        for (; !taken.empty(); taken.pop_back()) pages_.remove(*taken.back());
    };
    Undo undo(giveBack);
    for (const Need& need : needs) {
        Place* place = takeAsItIs(need);
        if (place == nullptr) place = takeAroundPins(need);
        if (place == nullptr) break;
        taken.push_back(place);
    }
    if (taken.size() < needs.size()) {
        giveBack();
        const std::size_t budgetBytes = pages_.desc().budgetBytes;
        if (unusedPage() == FacePages::kMaxPages)
            fail(ErrorCode::LimitExceeded, "all ", FacePages::kMaxPages, " pages are full");
        std::size_t bytes = pages_.memory().liveBytes;
        for (const Need& need : needs) bytes += pages_.bytesOf(need.units);
        std::optional<RoomPlan> plan;
        if (bytes <= budgetBytes - budgetBytes / kLeastFreePart) plan = planRoom(pages_, needs, {});
        const bool removesFirst = !plan && !leaving.empty();
        if (removesFirst) plan = planRoom(pages_, needs, leaving);
        if (!plan) refuse(needs);
        if (removesFirst) removeThose();
        // After removals there is no way back, however much has to be copied.
        const std::size_t loanBytes = removesFirst ? SIZE_MAX / 2 : 0;
        copyableBytes_ += loanBytes;
        const Undo repay([&] { copyableBytes_ -= std::min(loanBytes, copyableBytes_); });
        carryOut(*plan, needs, taken);
    }
    undo.dismiss();
}

void Placer::carryOut(const RoomPlan& plan, std::span<const Need> needs, std::vector<Place*>& taken) {
    for (const auto& [place, page] : plan.moves) {
        const std::size_t bytes = pages_.bytesOf(place->need().units);
        Place& target = takeByPacking(page, place->need());
        const Undo freeTheUnused([&] { pages_.remove(target); });
        if (bytes > copyableBytes_) refuse({});
        pages_.move(*place, target, tenant_);
        copyableBytes_ -= bytes;
    }
    if (plan.pageApart) pages_.resize(0, *plan.pageApart);
    const Undo closeIfUnused([&] {
        for (std::uint32_t page = 0; page < pages_.pages().size(); ++page) pages_.releaseIfEmpty(page);
    });
    std::vector<std::uint32_t> opened;
    for (std::size_t i = 0; i < needs.size(); ++i) {
        std::uint32_t page = plan.pages[i];
        if (page == RoomPlan::kFirstNewPage + opened.size()) {
            opened.push_back(unusedPage());
            pages_.resize(opened.back(), plan.newPages[opened.size() - 1]);
            passOfPage_[opened.back()].reset();
        }
        if (page >= RoomPlan::kFirstNewPage) page = opened[page - RoomPlan::kFirstNewPage];
        taken.push_back(&takeByPacking(page, needs[i]));
    }
}

// A plan cannot count on a page with pins, but there is often room between them.
Place* Placer::takeAroundPins(const Need& need) {
    for (std::uint32_t page = 0; page < pages_.pages().size(); ++page) {
        const FacePages::Page& pinned = pages_.pages()[page];
        const Arena& clusters = pinned.spaces[kClusters];
        const std::uint32_t wanted = withMargin(need.units[kClusters]);
        if (pinned.pins == 0 ||
            clusters.freeUnits() < std::max<std::size_t>(wanted, clusters.ranges.capacity() / kLeastFreePart))
            continue;
        copyableBytes_ -= pages_.pack(page, kClusters, wanted, copyableBytes_, tenant_);
        if (Place* place = pages_.take(page, need)) return place;
    }
    return nullptr;
}

Place& Placer::takeByPacking(std::uint32_t page, const Need& need) {
    for (const std::size_t space : kSpaces) {
        const std::uint32_t units = need.units[space];
        if (pages_.hasRoom(page, space, units)) continue;
        // With more to spare, the next need is served too.
        const std::uint32_t free = pages_.pages()[page].spaces[space].freeUnits();
        const std::uint32_t wanted = std::min(free, std::max(withMargin(units), free / 16));
        copyableBytes_ -= pages_.pack(page, space, wanted, copyableBytes_, tenant_);
    }
    Place* place = pages_.take(page, need);
    if (place == nullptr) refuse({});
    return *place;
}

void Placer::refuse(std::span<const Need> needs) const {
    const std::size_t budgetBytes = pages_.desc().budgetBytes;
    if (needs.empty()) {
        fail(ErrorCode::BudgetExceeded, "the budget of ", budgetBytes,
             " bytes has room, but joining it takes more than the ", kCopiedInOneCallBytes,
             " bytes that one call may copy; try again");
    }
    std::size_t bytes = 0;
    for (const Need& need : needs) bytes += pages_.bytesOf(need.units);
    fail(ErrorCode::BudgetExceeded, "there is no room for ", bytes, " bytes beside the ", pages_.memory().liveBytes,
         " that pages hold; the budget is ", budgetBytes);
}

}  // namespace terracull::detail
