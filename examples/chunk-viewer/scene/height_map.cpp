#include "scene/height_map.hpp"

#include "world/parallel.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace viewer {
namespace {

using terracull::kSectionSize;

/// Ground further off counts as if it were this near, so that the view is also good when the radius is small.
constexpr double kNearBlocks = 80.0;
/// Rays take longer steps as they go.
constexpr double kStrideFactor = 1.06;

HeightMap::Column surveyIndoors(const World& world, int x, int y, int z) {
    constexpr int kHeadroomBlocks = 3;
    constexpr int kWallBlocks = 16;
    const std::optional<World::Span> span = world.columnSpan(x >> 4, z >> 4);
    for (int top = y + kHeadroomBlocks; span && top > span->min * kSectionSize; --top) {
        if (world.blockAt({x, top - 1, z}) == kAir) continue;
        if (top > y) return {y + kWallBlocks, HeightMap::Cover::Wall};
        return {top, HeightMap::Cover::Ground};
    }
    return {};
}

HeightMap::Column survey(const World& world, int x, int z) {
    const std::optional<int> surface = world.surfaceHeight(x, z);
    if (!surface) return {};
    int top = *surface;
    while (world.blockAt({x, top + 1, z}) != kAir) top += 2;  // Tall plants and posts.
    if (top > *surface) return {top, HeightMap::Cover::Foliage};

    const BlockId block = world.blockAt({x, top - 1, z});
    const BlockKind kind = world.blocks().appearances()[block].kind;
    if (kind == BlockKind::Leaves) return {top, HeightMap::Cover::Foliage};
    return {top, kind == BlockKind::Water ? HeightMap::Cover::Water : HeightMap::Cover::Ground};
}

/// Leaves hide solid quads and are none themselves; a sea bed has few.
double worth(HeightMap::Cover cover) {
    switch (cover) {
        case HeightMap::Cover::Wall:
        case HeightMap::Cover::Ground: return 1.0;
        case HeightMap::Cover::Water: return 0.3;
        case HeightMap::Cover::Foliage: return 0.05;
        default: return 0.0;
    }
}

}  // namespace

HeightMap::HeightMap(const World& world, const glm::ivec2& centre, std::optional<int> indoorY, unsigned threads)
    : columns_(index(0, kSide)) {
    constexpr std::size_t kChunks = kSide / kSectionSize;
    parallelFor(kChunks * kChunks, threads, [&](std::size_t chunk) {
        const glm::ivec2 corner = glm::ivec2(chunk % kChunks, chunk / kChunks) * kSectionSize;
        for (int z = corner.y; z < corner.y + kSectionSize; ++z) {
            for (int x = corner.x; x < corner.x + kSectionSize; ++x) {
                const glm::ivec2 block = centre + glm::ivec2(x, z) - kReachBlocks;
                columns_[index(x, z)] =
                    indoorY ? surveyIndoors(world, block.x, *indoorY, block.y) : survey(world, block.x, block.y);
            }
        }
    });

    int lowest = INT_MAX;
    for (const Column& column : columns_) {
        if (column.cover != Cover::Void) lowest = std::min(lowest, column.top);
    }
    if (lowest == INT_MAX) lowest = static_cast<int>(world.viewpoint().lookAt.y);
    for (Column& column : columns_) {
        if (column.cover == Cover::Void) column.top = lowest;
    }
}

double HeightMap::areaSeen(const glm::dvec3& eye, double yawRadians, double lowSlope, double highSlope) const {
    const glm::dvec2 direction(std::sin(yawRadians), -std::cos(yawRadians));
    double horizon = lowSlope;
    double area = 0.0;
    for (double distance = 1.0; horizon < highSlope; distance = std::max(distance + 1.0, distance * kStrideFactor)) {
        const glm::dvec2 place = glm::dvec2(eye.x, eye.z) + direction * distance;
        if (!holds(place)) break;
        const Column& column = at(place);
        if (column.top - eye.y <= horizon * distance) continue;
        const double slope = std::min((column.top - eye.y) / distance, highSlope);
        const double reach = std::min(distance, kNearBlocks);
        area += (slope - horizon) * reach * reach * worth(column.cover);
        horizon = slope;
    }
    return area;
}

}  // namespace viewer
