#include "world/viewpoint.hpp"

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr int kReach = 24;  // Blocks around the home column that are looked at.
constexpr int kStride = 4;

int clearDistance(const World& world, const glm::ivec3& from, const glm::ivec3& step) {
    constexpr int kFarEnough = 48;
    int distance = 0;
    while (distance < kFarEnough && world.blockAt(from + step * (distance + 1)) == kAir) ++distance;
    return distance;
}

Viewpoint viewUnderCeiling(const World& world, glm::ivec2 centre, int ceiling) {
    constexpr int kDepth = 96;
    Viewpoint best{{centre.x, ceiling + kReach, centre.y}, {centre.x + kReach, ceiling, centre.y + kReach}};
    int bestScore = 0;
    for (int y = ceiling - kDepth; y < ceiling - 2 * kStride; y += 2 * kStride) {
        for (int z = -kReach; z <= kReach; z += 2 * kStride) {
            for (int x = -kReach; x <= kReach; x += 2 * kStride) {
                const glm::ivec3 eye(centre.x + x, y, centre.y + z);
                if (world.blockAt(eye) != kAir || world.surfaceHeight(eye.x, eye.z) < ceiling - kStride) continue;
                const int room = std::min(clearDistance(world, eye, {0, 1, 0}), clearDistance(world, eye, {0, -1, 0}));
                for (const glm::ivec3 step : {glm::ivec3(1, 0, 1), {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}}) {
                    const int score = room * clearDistance(world, eye, step);
                    if (score > bestScore)
                        best = {glm::dvec3(eye) + 0.5, glm::dvec3(eye + step * kReach) - glm::dvec3(0, 4, 0)};
                    bestScore = std::max(bestScore, score);
                }
            }
        }
    }
    return best;
}

/// A column with blocks near the middle of the stored ones, complete if possible, in the source's coordinates.
glm::ivec2 homeColumn(const ColumnSource& source) {
    std::vector<glm::ivec2> columns = source.positions();
    if (columns.empty()) return {0, 0};
    // The median, unlike the mean, is not drawn into the void by a few far outposts.
    glm::dvec2 median;
    const auto middle = columns.begin() + std::ssize(columns) / 2;
    for (int axis = 0; axis < 2; ++axis) {
        std::nth_element(columns.begin(), middle, columns.end(),
                         [&](glm::ivec2 a, glm::ivec2 b) { return a[axis] < b[axis]; });
        median[axis] = (*middle)[axis];
    }
    const auto distance = [&](glm::ivec2 pos) { return std::abs(pos.x - median.x) + std::abs(pos.y - median.y); };
    constexpr std::ptrdiff_t kMaxTries = 400;
    const auto last = columns.begin() + std::min(std::ssize(columns), kMaxTries);
    std::partial_sort(columns.begin(), last, columns.end(),
                      [&](glm::ivec2 a, glm::ivec2 b) { return distance(a) < distance(b); });

    std::optional<glm::ivec2> unfinished;
    for (auto pos = columns.begin(); pos != last; ++pos) {
        const Column column = source.load(*pos);
        if (column.sectionCount == 0) continue;
        if (column.complete) return *pos;
        if (!unfinished) unfinished = *pos;
    }
    return unfinished.value_or(columns[0]);
}

/// A view over the column at `home`; from inside the largest cavern there, if the world has a bedrock ceiling.
Viewpoint viewOver(const World& world, glm::ivec2 home) {
    constexpr int kEyeAboveGround = 22;
    const glm::ivec2 centre = home * kSectionSize + kSectionSize / 2;
    const std::optional<World::Span> span = world.columnSpan(home.x, home.y);
    const int middle = (world.extent().min.y + world.extent().max.y + 1) / 2;
    const int ground = world.surfaceHeight(centre.x, centre.y).value_or((span ? span->max : middle) * kSectionSize);
    const bool bedrockOnTop = world.blocks().name(world.blockAt({centre.x, ground - 1, centre.y})) == "bedrock";
    if (bedrockOnTop && span && span->max - span->min >= 4) return viewUnderCeiling(world, centre, ground);

    int highest = ground;
    for (int z = -kReach; z <= kReach; z += kStride) {
        for (int x = -kReach; x <= kReach; x += kStride) {
            highest = std::max(highest, world.surfaceHeight(centre.x + x, centre.y + z).value_or(highest));
        }
    }
    const glm::dvec3 eye(centre.x - kReach + 0.5, highest + kEyeAboveGround, centre.y - kReach + 0.5);
    return {eye, {centre.x + kReach + 0.5, ground, centre.y + kReach + 0.5}};
}

}  // namespace

Viewpoint firstView(const World& world, const WorldOptions& options, const ColumnSource& source,
                    const std::optional<ColumnRect>& tile) {
    const glm::ivec3 offset = options.offset;
    if (const std::optional<Viewpoint> own = source.viewpoint()) {
        return {own->eye + glm::dvec3(offset), own->lookAt + glm::dvec3(offset)};
    }
    if (tile) return viewOver(world, (tile->min + tile->max) >> 1);
    return viewOver(world, homeColumn(source) + glm::ivec2(offset.x, offset.z) / kSectionSize);
}

}  // namespace viewer
