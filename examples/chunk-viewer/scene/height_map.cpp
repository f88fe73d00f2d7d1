#include "scene/height_map.hpp"

#include "world/parallel.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <utility>

namespace viewer {
namespace {

using terracull::kSectionSize;
using Cover = HeightMap::Cover;

constexpr int kChunkColumns = kSectionSize * kSectionSize;
constexpr int kHeadroomBlocks = 3;
constexpr int kWallBlocks = 16;
/// Ground further off counts as if it were this near, so that the view is also good when the radius is small.
constexpr double kNearBlocks = 160.0;
/// Rays take longer steps as they go.
constexpr double kStrideFactor = 1.03;

/// Builds a Column from its blocks, taken from the top down.
struct Sounding {
    HeightMap::Column column;
    bool done = false;
    bool underShape = false;

    void meet(BlockKind kind, int y, std::optional<int> indoorY) {
        const bool solid = kind == BlockKind::Solid || kind == BlockKind::Emissive;
        const bool clear = kind == BlockKind::Water || kind == BlockKind::Glass;
        const bool shape = kind != BlockKind::Air && kind != BlockKind::Leaves && !solid && !clear;
        const bool tall = std::exchange(underShape, shape) && shape;
        if (done || kind == BlockKind::Air || (shape && !tall)) return;

        if (indoorY && y >= *indoorY) {
            column = {.top = *indoorY + kWallBlocks, .ground = *indoorY + kWallBlocks, .cover = Cover::Wall};
            done = true;
            return;
        }
        if (column.cover == Cover::Void) {
            column.top = y + (tall ? 2 : 1);
            column.cover = solid ? Cover::Ground : clear ? Cover::Water : Cover::Foliage;
        }
        if (!solid && !clear) column.canopy = y;
        column.ground = solid ? y + 1 : y;
        done = solid;
    }
};

std::array<Sounding, kChunkColumns> soundChunk(const World& world, const glm::ivec2& chunk,
                                               std::optional<int> indoorY) {
    std::array<Sounding, kChunkColumns> soundings{};
    const std::optional<World::Span> span = world.columnSpan(chunk.x, chunk.y);
    if (!span) return soundings;
    const int highest = indoorY ? *indoorY + kHeadroomBlocks - 1 : INT_MAX;
    terracull::SectionCells cells;
    for (int section = std::min(span->max, highest >> 4); section >= span->min; --section) {
        const Content content = world.fill({chunk.x, section, chunk.y, 0}, cells);
        if (content != Content::Surface && content != Content::Buried) continue;
        const std::span<const Appearance> looks = world.blocks().appearances();
        for (int i = 0; i < kChunkColumns; ++i) {
            for (int y = kSectionSize - 1; y >= 0 && !soundings[i].done; --y) {
                const BlockKind kind = looks[cells.at(i % kSectionSize, y, i / kSectionSize)].kind;
                if (section * kSectionSize + y <= highest) soundings[i].meet(kind, section * kSectionSize + y, indoorY);
            }
        }
        if (std::ranges::all_of(soundings, &Sounding::done)) break;
    }
    return soundings;
}

}  // namespace

HeightMap::HeightMap(const World& world, const glm::ivec2& centre, std::optional<int> indoorY, unsigned threads)
    : columns_(index(0, kSide)) {
    constexpr std::size_t kChunks = kSide / kSectionSize;
    parallelFor(kChunks * kChunks, threads, [&](std::size_t chunk) {
        const glm::ivec2 corner = glm::ivec2(chunk % kChunks, chunk / kChunks) * kSectionSize;
        const auto soundings = soundChunk(world, (centre + corner - kReachBlocks) / kSectionSize, indoorY);
        for (int i = 0; i < kChunkColumns; ++i) {
            columns_[index(corner.x + i % kSectionSize, corner.y + i / kSectionSize)] = soundings[i].column;
        }
    });

    int lowest = INT_MAX;
    for (const Column& column : columns_) {
        if (column.cover != Cover::Void) lowest = std::min(lowest, column.top);
    }
    baseY_ = lowest < INT_MAX ? lowest : static_cast<int>(std::floor(world.viewpoint().lookAt.y));
    for (Column& column : columns_) {
        if (column.cover == Cover::Void) continue;
        column = {column.top - baseY_, column.ground - baseY_, column.canopy - baseY_, column.cover};
    }
}

double HeightMap::areaSeen(const glm::dvec3& eye, double yawRadians, double lowSlope, double highSlope) const {
    constexpr int kRays = 64;
    const glm::dvec2 direction(std::sin(yawRadians), -std::cos(yawRadians));
    const double raysPerSlope = kRays / (highSlope - lowSlope);
    // Each bearing shifts its rays by another part of their spacing, so that together they miss no thin strip.
    const double shift = std::abs(std::fmod(yawRadians * 1000.0, 1.0));
    std::uint64_t flying = UINT64_MAX;  // A bit for each ray, lowest first.
    double area = 0.0;
    for (double distance = 1.0; flying != 0; distance = std::max(distance + 1.0, distance * kStrideFactor)) {
        const glm::dvec2 place = glm::dvec2(eye.x, eye.z) + direction * distance;
        if (!holds(place)) break;
        const Column& column = at(place);
        if (column.cover == Cover::Void) continue;
        const auto under = [&](int height) {
            const double rays = ((height - eye.y) / distance - lowSlope) * raysPerSlope + shift;
            return rays >= kRays ? UINT64_MAX : (std::uint64_t{1} << static_cast<int>(std::max(rays, 0.0))) - 1;
        };
        // Leaves hide solid quads and are none themselves.
        if (column.cover == Cover::Foliage) flying &= ~under(column.top) | under(column.canopy);
        const std::uint64_t hits = flying & under(column.ground);
        if (hits == 0) continue;
        const double reach = std::min(distance, kNearBlocks);
        area += std::popcount(hits) * reach * reach;
        flying &= ~hits;
    }
    return area / raysPerSlope;
}

}  // namespace viewer
