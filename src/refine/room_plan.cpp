#include "refine/room_plan.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace terracull::detail {
namespace {

bool holds(const Units& room, const Units& units) {
    return room[kClusters] >= units[kClusters] && room[kVertices] >= units[kVertices];
}

class RoomPlanner {
public:
    RoomPlanner(FacePages& pages, std::span<Place* const> leaving)
        : pages_(pages),
          gone_(leaving.begin(), leaving.end()),
          spareBytes_(pages.desc().budgetBytes - pages.memory().reservedBytes) {
        for (const FacePages::Page& page : pages.pages()) {
            const auto& [clusters, vertices] = page.spaces;
            rooms_.push_back({{clusters.ranges.capacity(), vertices.ranges.capacity()},
                              {clusters.freeUnits(), vertices.freeUnits()},
                              page.pins});
        }
        for (const Place* place : leaving) vacate(*place);
    }

    bool add(const Need& need) {
        if (tryToAdd(need)) return true;
        // First the pages that could hold it, and then those that are soonest emptied.
        std::vector<std::uint32_t> order(rooms_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::uint32_t page) {
            const Room& room = rooms_[page];
            return std::pair(!holds(room.capacity, need.units),
                             pages_.bytesOf(room.capacity) - pages_.bytesOf(room.free));
        });
        return std::ranges::any_of(order, [&](std::uint32_t page) { return evictFor(need, page); });
    }

    [[nodiscard]] bool hasPagesEnough() const {
        const auto isOpen = [](const Room& room) { return room.capacity != Units{}; };
        return static_cast<std::size_t>(std::ranges::count_if(rooms_, isOpen)) + plan.newPages.size() <
               FacePages::kMaxPages;
    }

    RoomPlan plan;

private:
    struct Room {
        Units capacity;
        Units free;
        std::uint32_t pins;
        bool promised = false;  // To a need, so it must not be emptied and closed before that.
    };

    void vacate(const Place& place) {
        Room& room = rooms_[place.page];
        room.pins -= place.pinned ? 1 : 0;
        for (const std::size_t space : kSpaces) room.free[space] += place.ranges[space].size;
        if (room.free != room.capacity) return;
        spareBytes_ += pages_.bytesOf(room.capacity);
        room = {};
    }

    /// Takes room in a page other than `avoided`. Pins may keep holes apart, so a page that has any is of no use.
    std::optional<std::uint32_t> occupy(const Need& need, std::uint32_t avoided) {
        for (std::uint32_t page = 0; page < rooms_.size(); ++page) {
            Room& room = rooms_[page];
            if (page == avoided || pages_.isApart(page) != pages_.isApart(need.pass)) continue;
            if (room.pins != 0 || !holds(room.free, need.units)) continue;
            for (const std::size_t space : kSpaces) room.free[space] -= need.units[space];
            return page;
        }
        return std::nullopt;
    }

    static Units sumOf(const Units& a, const Units& b) {
        return {a[kClusters] + b[kClusters], a[kVertices] + b[kVertices]};
    }

    bool tryToAdd(const Need& need) {
        if (const auto page = occupy(need, RoomPlan::kFirstNewPage)) {
            plan.pages.push_back(*page);
            rooms_[*page].promised = true;
            return true;
        }
        const Units limits = pages_.limitsFor(need.pass);
        const bool apart = pages_.isApart(need.pass);
        // To grow that page, it is held twice over.
        const Units copied = apart && !plan.pageApart && !rooms_.empty() ? rooms_[0].capacity : Units{};
        const Units grown = sumOf(plan.pageApart.value_or(copied), need.units);
        const std::size_t bytes = pages_.bytesOf(sumOf(copied, need.units));
        if (bytes > spareBytes_ || (apart && !holds(limits, grown))) return false;
        spareBytes_ -= bytes;
        if (apart) {
            plan.pageApart = grown;
            plan.pages.push_back(0);
            return true;
        }
        if (plan.newPages.empty() || !holds(limits, sumOf(plan.newPages.back(), need.units)))
            plan.newPages.emplace_back();
        plan.newPages.back() = sumOf(plan.newPages.back(), need.units);
        plan.pages.push_back(RoomPlan::kFirstNewPage + static_cast<std::uint32_t>(plan.newPages.size()) - 1);
        return true;
    }

    bool evictFor(const Need& need, std::uint32_t page) {
        if (pages_.isApart(page) || rooms_[page].pins != 0 || rooms_[page].promised) return false;
        const std::vector<Place*> places = pages_.placesIn(page, kClusters);
        for (auto place = places.rbegin(); place != places.rend(); ++place) {
            if (gone_.contains(*place)) continue;
            const auto target = occupy((*place)->need(), page);
            if (!target) continue;
            plan.moves.push_back({*place, *target});
            gone_.insert(*place);
            vacate(**place);
            if (tryToAdd(need)) return true;
        }
        return false;
    }

    FacePages& pages_;
    std::unordered_set<const Place*> gone_;
    std::size_t spareBytes_;
    std::vector<Room> rooms_;  // By page.
};

}  // namespace

std::optional<RoomPlan> planRoom(FacePages& pages, std::span<const Need> needs, std::span<Place* const> leaving) {
    RoomPlanner planner(pages, leaving);
    if (!std::ranges::all_of(needs, [&](const Need& need) { return planner.add(need); })) return std::nullopt;
    if (!planner.hasPagesEnough()) return std::nullopt;
    return std::move(planner.plan);
}

}  // namespace terracull::detail
