#include "world/viewpoint.hpp"

#include "world/files.hpp"
#include "world/level_file.hpp"
#include "world/parallel.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <thread>
#include <tuple>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr int kReach = 24;  // Blocks around the home column that are looked at.
constexpr int kStride = 4;
/// The least share of a view that blocks must fill for it to count as showing them.
constexpr double kLeastShare = 0.04;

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

/// The median, unlike the mean, is not drawn into the void by a few far outposts. It reorders `columns`.
glm::ivec2 medianColumn(std::vector<glm::ivec2>& columns) {
    glm::ivec2 median(0);
    const auto middle = columns.begin() + std::ssize(columns) / 2;
    for (int axis = 0; axis < 2 && !columns.empty(); ++axis) {
        std::nth_element(columns.begin(), middle, columns.end(),
                         [&](glm::ivec2 a, glm::ivec2 b) { return a[axis] < b[axis]; });
        median[axis] = (*middle)[axis];
    }
    return median;
}

int columnsApart(glm::ivec2 a, glm::ivec2 b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

/// A column with blocks near the middle of the stored ones, complete if possible, in the source's coordinates.
glm::ivec2 homeColumn(const ColumnSource& source) {
    std::vector<glm::ivec2> columns = source.positions();
    if (columns.empty()) return {0, 0};
    const glm::ivec2 median = medianColumn(columns);
    const auto distance = [&](glm::ivec2 pos) { return columnsApart(pos, median); };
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

/// The one of `columns` nearest to `from` that holds a visible block. It decodes them all if need be.
std::optional<glm::ivec2> nearestVisibleColumn(const ColumnSource& source, const BlockTable& table,
                                               std::vector<glm::ivec2> columns, glm::ivec2 from) {
    std::ranges::sort(columns, {}, [&](glm::ivec2 pos) { return std::tuple(columnsApart(pos, from), pos.y, pos.x); });
    std::atomic<std::size_t> first = columns.size();
    parallelFor(columns.size(), std::thread::hardware_concurrency(), [&](std::size_t i) {
        if (i > first) return;
        const Column column = source.load(columns[i]);
        const std::span<const Appearance> appearances = table.appearances();
        const auto visible = [&](BlockId id) { return appearances[id].kind != BlockKind::Air; };
        if (std::ranges::none_of(column.pages, [&](const auto& page) { return std::ranges::any_of(page, visible); }))
            return;
        std::size_t known = first;
        while (i < known && !first.compare_exchange_weak(known, i)) continue;
    });
    return first < columns.size() ? std::optional(columns[first]) : std::nullopt;
}

glm::ivec2 middleOfColumn(glm::ivec2 column) {
    return column * kSectionSize + kSectionSize / 2;
}

/// A view over the blocks at X and Z of `centre`; from inside the largest cavern there, under a bedrock ceiling.
Viewpoint viewOver(const World& world, glm::ivec2 centre) {
    constexpr int kEyeAboveGround = 22;
    const std::optional<World::Span> span = world.columnSpan(centre.x >> 4, centre.y >> 4);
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

/// A view with the visible block `target` in its middle, from as far off as still shows enough.
Viewpoint closeView(const World& world, glm::ivec3 target, const ViewRange& range) {
    // High in the block, so that the ground beside it is not in the way.
    const glm::dvec3 centre = glm::dvec3(target) + glm::dvec3(0.5, 0.75, 0.5);
    for (const double distance : {28.0, 14.0, 7.0, 3.5}) {
        for (const double pitch : {glm::radians(32.0), glm::radians(65.0), glm::radians(8.0)}) {
            for (const glm::dvec2 side : {glm::dvec2(-0.6, -0.8), {0.8, -0.6}, {-0.8, 0.6}, {0.6, 0.8}}) {
                const glm::dvec3 back(side.x * std::cos(pitch), std::sin(pitch), side.y * std::cos(pitch));
                const Viewpoint view{centre + back * distance, centre};
                if (firstVisibleBlock(world, view.eye, -back, range) != target) continue;
                if (glanceAt(world, view, range).share >= kLeastShare) return view;
            }
        }
    }
    // It is walled in. The highest block above it cannot be hidden from straight overhead, at any range.
    const int top = (world.columnSpan(target.x >> 4, target.z >> 4).value_or(World::Span{}).max + 1) * kSectionSize;
    for (glm::ivec3 block(target.x, top - 1, target.z); block.y > target.y; --block.y) {
        if (isVisible(world.blocks(), world.blockAt(block))) return closeView(world, block, range);
    }
    return {centre + glm::dvec3(-0.3, 2.5, -0.4), centre};
}

/// A view of the surroundings of the visible block `target`, or of the block itself if they are too little.
Viewpoint viewAround(const World& world, const glm::ivec3& target, const ViewRange& range) {
    const Viewpoint view = viewOver(world, {target.x, target.z});
    return glanceAt(world, view, range).share >= kLeastShare ? view : closeView(world, target, range);
}

std::optional<Viewpoint> viewOfSpawn(const World& world, const glm::ivec3& spawn, const ViewRange& range) {
    constexpr int kSearchChunks = 16;
    const std::optional<glm::ivec3> target = nearestVisibleBlock(world, spawn, kSearchChunks);
    if (!target) return std::nullopt;
    // A view from above would show only a build that hangs high over the spawn.
    const bool overhung = world.surfaceHeight(target->x, target->z) > target->y + 2 * kReach &&
                          clearDistance(world, *target, {0, 1, 0}) >= kReach;
    return overhung ? closeView(world, *target, range) : viewAround(world, *target, range);
}

bool holdsExtent(const ViewRange& range, const glm::dvec3& eye, const Extent& extent) {
    const glm::ivec3 low = extent.min * kSectionSize;
    const glm::ivec3 high = (extent.max + 1) * kSectionSize - 1;
    return !extent.endless && range.holds(eye, low) && range.holds(eye, high) && range.holds(eye, {low.x, 0, high.z}) &&
           range.holds(eye, {high.x, 0, low.z});
}

std::optional<glm::ivec3> visibleBlockOf(const World& world, const Viewpoint& view) {
    if (const std::optional<glm::ivec3> seen = glanceAt(world, view).central) return seen;
    // The middle of a wide .vox scene can be hollow. An endless world has something in view, or nothing anywhere.
    return nearestVisibleBlock(world, glm::floor(view.lookAt), world.extent().endless ? 32 : 4096);
}

}  // namespace

Viewpoint firstView(const World& world, const WorldOptions& options, const ColumnSource& source,
                    const std::optional<ColumnRect>& tile) {
    if (const std::optional<Viewpoint> own = source.viewpoint()) {
        return {own->eye + glm::dvec3(options.offset), own->lookAt + glm::dvec3(options.offset)};
    }
    const glm::ivec2 offset = glm::ivec2(options.offset.x, options.offset.z) / kSectionSize;
    const glm::ivec2 home = tile ? (tile->min + tile->max) >> 1 : homeColumn(source) + offset;
    const Viewpoint view = viewOver(world, middleOfColumn(home));
    if (glanceAt(world, view).central) return view;

    std::vector<glm::ivec2> columns = source.positions();
    std::erase_if(columns, [&](glm::ivec2 pos) {
        return tile && glm::clamp(pos + offset, tile->min, tile->max) != pos + offset;
    });
    const auto column = nearestVisibleColumn(source, world.blocks(), std::move(columns), home - offset);
    if (!column) return view;
    const glm::ivec2 middle = middleOfColumn(*column + offset);
    const int above = (world.extent().max.y + 1) * kSectionSize;
    const std::optional<glm::ivec3> highest = nearestVisibleBlock(world, {middle.x, above, middle.y}, 0);
    return highest ? viewAround(world, *highest, {}) : view;
}

Viewpoint openingView(const World& world, const WorldOptions& options, const ViewRange& range) {
    if (options.path.empty()) return world.viewpoint();
    const WorldFiles files = findWorldFiles(options.path, options.dimension);
    // A tile may leave out the spawn.
    if (!files.vox && !options.tile) {
        const std::optional<glm::ivec3> spawn = findSpawn(files.regions.front().path, options.log);
        if (const auto view = spawn ? viewOfSpawn(world, *spawn + options.offset, range) : std::nullopt) return *view;
    }

    const Viewpoint view = world.viewpoint();
    if (files.vox && holdsExtent(range, view.eye, world.extent())) return view;
    if (glanceAt(world, view, range).share >= kLeastShare) return view;
    const std::optional<glm::ivec3> target = visibleBlockOf(world, view);
    return target ? closeView(world, *target, range) : view;
}

std::optional<glm::ivec3> anyVisibleBlock(const World& world) {
    return visibleBlockOf(world, world.viewpoint());
}

}  // namespace viewer
