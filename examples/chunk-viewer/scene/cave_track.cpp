#include "scene/log.hpp"
#include "scene/tracks.hpp"
#include "world/parallel.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <numeric>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr int kRoofBlocks = 4;    ///< Air under this many solid cubes is underground.
constexpr int kRoomBlocks = 24;   ///< How far free space is measured along each axis.
constexpr int kRouteBlocks = 48;  ///< The longest route.
constexpr int kTallestSections = 32;
const std::array<glm::ivec3, 6> kSteps{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}}};

/// Which blocks of a box around the anchor are underground air.
class Caves {
public:
    Caves(const World& world, const glm::ivec2& anchor, int reachSections, unsigned threads) {
        const glm::ivec2 first = anchor / kSectionSize - reachSections;
        const std::size_t across = 2 * static_cast<std::size_t>(reachSections);
        const auto place = [&](std::size_t column) { return glm::ivec2(column % across, column / across); };

        std::vector<std::optional<World::Span>> spans(across * across);
        parallelFor(spans.size(), threads,
                    [&](std::size_t i) { spans[i] = world.columnSpan(first.x + place(i).x, first.y + place(i).y); });
        World::Span all{INT_MAX, INT_MIN};
        for (const auto& span : spans) {
            if (span) all = {std::min(all.min, span->min), std::max(all.max, span->max)};
        }
        if (all.min > all.max) return;
        all.max = std::min(all.max, all.min + kTallestSections - 1);

        corner_ = glm::ivec3(-reachSections, all.min, -reachSections) * kSectionSize;
        size_ = glm::ivec3(across, all.max - all.min + 1, across) * kSectionSize;
        air_.resize(index({0, size_.y, 0}));
        parallelFor(spans.size(), threads, [&](std::size_t i) {
            std::array<int, std::size_t{kSectionSize} * kSectionSize> roofs{};
            for (int y = all.max; y >= all.min && spans[i] && y >= spans[i]->min; --y) {
                const glm::ivec3 corner = glm::ivec3(place(i).x, y - all.min, place(i).y) * kSectionSize;
                scan(world, {first.x + place(i).x, y, first.y + place(i).y, 0}, corner, roofs);
            }
        });
    }

    /// Block centres, relative to the anchor, along which every block within `clearance` is air. Empty if none are.
    [[nodiscard]] std::vector<glm::dvec3> route(int clearance) const {
        const std::optional<glm::ivec3> start = roomiest(clearance);
        if (!start) return {};

        struct Visit {
            glm::ivec3 cell;
            std::size_t from;
            int steps;
        };
        std::vector<Visit> visits{{*start, 0, 0}};
        std::vector<bool> seen(air_.size());
        seen[index(*start)] = true;
        for (std::size_t i = 0; i < visits.size() && visits[i].steps < kRouteBlocks; ++i) {
            for (const glm::ivec3& step : kSteps) {
                const glm::ivec3 cell = visits[i].cell + step;
                if (!air(cell) || seen[index(cell)]) continue;
                seen[index(cell)] = true;
                if (clear(cell, clearance)) visits.push_back({cell, i, visits[i].steps + 1});
            }
        }
        const auto furthest = std::ranges::max_element(visits, {}, [&](const Visit& visit) {
            return glm::length(glm::dvec2(visit.cell.x - start->x, visit.cell.z - start->z));
        });
        std::vector<glm::dvec3> points;
        for (const Visit* visit = &*furthest;; visit = &visits[visit->from]) {
            points.push_back(glm::dvec3(visit->cell + corner_) + 0.5);
            if (visit->steps == 0) break;
        }
        std::ranges::reverse(points);
        return points;
    }

private:
    void scan(const World& world, const terracull::SectionPos& pos, const glm::ivec3& corner, std::span<int> roofs) {
        terracull::SectionCells cells;
        const Content content = world.fill(pos, cells);
        if (content != Content::Surface && content != Content::Buried) cells.values.fill(kAir);
        const std::span<const Appearance> looks = world.blocks().appearances();
        for (int y = kSectionSize - 1; y >= 0; --y) {
            for (int z = 0; z < kSectionSize; ++z) {
                for (int x = 0; x < kSectionSize; ++x) {
                    const BlockKind kind = looks[cells.at(x, y, z)].kind;
                    int& roof = roofs[z * kSectionSize + x];
                    roof += kind == BlockKind::Solid ? 1 : 0;
                    air_[index(corner + glm::ivec3(x, y, z))] = kind == BlockKind::Air && roof >= kRoofBlocks;
                }
            }
        }
    }

    [[nodiscard]] std::size_t index(const glm::ivec3& cell) const {
        return (static_cast<std::size_t>(cell.y) * size_.z + cell.z) * size_.x + cell.x;
    }
    [[nodiscard]] bool air(const glm::ivec3& cell) const {
        return glm::all(glm::lessThan(glm::uvec3(cell), glm::uvec3(size_))) && air_[index(cell)] != 0;
    }
    [[nodiscard]] bool clear(const glm::ivec3& cell, int clearance) const {
        for (int y = -clearance; y <= clearance; ++y) {
            for (int z = -clearance; z <= clearance; ++z) {
                for (int x = -clearance; x <= clearance; ++x) {
                    if (!air(cell + glm::ivec3(x, y, z))) return false;
                }
            }
        }
        return true;
    }

    [[nodiscard]] std::optional<glm::ivec3> roomiest(int clearance) const {
        std::optional<glm::ivec3> best;
        int bestRoom = 0;
        for (glm::ivec3 cell(0); cell.y < size_.y; ++cell.y) {
            for (cell.z = 0; cell.z < size_.z; ++cell.z) {
                for (cell.x = 0; cell.x < size_.x; ++cell.x) {
                    if (!clear(cell, clearance)) continue;
                    int room = 1;
                    for (const glm::ivec3& step : std::span(kSteps).first(4)) {
                        int run = 1;
                        while (run < kRoomBlocks && air(cell + step * run)) ++run;
                        room *= run;
                    }
                    if (room > bestRoom) std::tie(best, bestRoom) = std::pair(cell, room);
                }
            }
        }
        return best;
    }

    glm::ivec3 corner_{0};
    glm::ivec3 size_{0};
    std::vector<std::uint8_t> air_;
};

/// Rounds the steps off. No point moves by a block, so a route with a block of clearance stays in air.
std::vector<glm::dvec3> smoothed(const std::vector<glm::dvec3>& points) {
    std::vector<glm::dvec3> result = points;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) result[i] = (points[i - 1] + points[i] + points[i + 1]) / 3.0;
    return result;
}

Track thereAndBack(const std::vector<glm::dvec3>& points) {
    std::vector<glm::dvec3> eyes;
    double along = 0.0;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const double length = glm::distance(points[i], points[i + 1]);
        for (; along < length; along += kStepBlocks) eyes.push_back(glm::mix(points[i], points[i + 1], along / length));
        along -= length;
    }
    for (std::size_t i = eyes.size() - 2; i > 0; --i) eyes.push_back(eyes[i]);

    // The camera faces along the route halfway through a run of 240 frames.
    const double course = Pose::lookingAt(points.front(), points.back()).yawRadians;
    Track track(std::lcm(eyes.size(), std::size_t{kFramesPerTurn}));
    for (std::size_t frame = 0; frame < track.size(); ++frame) {
        track[frame] = {eyes[frame % eyes.size()], course + (static_cast<double>(frame) - 120.0) * kTurnRadians};
    }
    return track;
}

}  // namespace

Track findCaveTrack(const World& world, const glm::ivec2& anchor, unsigned threads) {
    constexpr std::size_t kLongEnough = 16;
    std::vector<glm::dvec3> longest;
    for (const int reachSections : {4, 10}) {
        const Caves caves(world, anchor, reachSections, threads);
        for (const int clearance : {1, 0}) {
            std::vector<glm::dvec3> points = caves.route(clearance);
            if (clearance > 0) points = smoothed(points);
            if (points.size() >= kLongEnough) return thereAndBack(points);
            if (points.size() > longest.size()) longest = std::move(points);
        }
    }
    if (longest.size() >= 2) return thereAndBack(longest);

    constexpr int kDepthBlocks = 16;
    logger().info("There is no cave near the start, so the cave path runs {} blocks under the surface", kDepthBlocks);
    const int surface = world.surfaceHeight(anchor.x, anchor.y).value_or(static_cast<int>(world.viewpoint().lookAt.y));
    return circleFrom({.eye = {0.5, surface - kDepthBlocks + 0.5, 0.5}});
}

}  // namespace viewer
