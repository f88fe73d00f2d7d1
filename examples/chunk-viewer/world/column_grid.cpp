#include "world/column_grid.hpp"

#include "world/coarse_column.hpp"
#include "world/parallel.hpp"
#include "world/tiling.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionChannels;
using terracull::SectionPos;

constexpr std::size_t kCoarseCacheBytes = 32 * kMebibyte;
constexpr std::size_t kWideCacheBytes = 16 * kMebibyte;

/// Copies the part of a column that lies in a section or its shell. `corner` is the section cell of the column's
/// cell (0, 0, 0).
void copyColumn(const ColumnGrid::Placed& placed, const glm::ivec3& corner, SectionCells& cells) {
    const Column& column = *placed.column;
    const int side = column.side();
    const glm::ivec3 first = glm::max(corner + glm::ivec3(0, column.bottom(), 0), -1);
    const glm::ivec3 end = glm::min(corner + glm::ivec3(side, column.top(), side), kSectionSize + 1);
    const int width = end.x - first.x;
    const int sourceX = placed.mirrored.x ? side - (end.x - corner.x) : first.x - corner.x;
    for (int y = first.y; y < end.y; ++y) {
        for (int z = first.z; z < end.z; ++z) {
            const int sourceZ = placed.mirrored.y ? side - 1 - (z - corner.z) : z - corner.z;
            const BlockId* from = &column.cell(sourceX, y - corner.y, sourceZ);
            BlockId* to = &cells.at(first.x, y, z);
            if (width == 1) {
                *to = *from;
            } else if (placed.mirrored.x) {
                std::reverse_copy(from, from + width, to);
            } else {
                std::copy_n(from, width, to);
            }
        }
    }
    if (column.floorSection && corner.y + *column.floorSection * side == 0) {
        for (int z = first.z; z < end.z; ++z) std::fill_n(&cells.at(first.x, -1, z), width, kStone);
    }
}

/// The same for its light, which goes on above and below it.
void copyColumnLight(const ColumnGrid::Placed& placed, const glm::ivec3& corner, SectionChannels& light) {
    const Column& column = *placed.column;
    const int last = column.side() - 1;
    for (int y = -1; y <= kSectionSize; ++y) {
        for (int z = std::max(corner.z, -1); z <= std::min(corner.z + last, kSectionSize); ++z) {
            const int sourceZ = placed.mirrored.y ? last - (z - corner.z) : z - corner.z;
            for (int x = std::max(corner.x, -1); x <= std::min(corner.x + last, kSectionSize); ++x) {
                const int sourceX = placed.mirrored.x ? last - (x - corner.x) : x - corner.x;
                light.at(x, y, z) = channelsOf(column.coarseLight(sourceX, y - corner.y, sourceZ));
            }
        }
    }
}

}  // namespace

Content classify(const SectionCells& cells, const terracull::Palette& palette, Content ifEmpty) {
    BlockId solid = kStone;
    const bool buried = std::all_of(cells.values.begin(), cells.values.end(), [&](BlockId id) {
        if (id == solid) return true;
        solid = id;
        return isSolidCube(palette.materials[id]);
    });
    if (buried) return Content::Buried;
    for (int y = 0; y < kSectionSize; ++y) {
        for (int z = 0; z < kSectionSize; ++z) {
            int any = 0;
            for (int x = 0; x < kSectionSize; ++x) any |= cells.at(x, y, z);
            if (any != kAir) return Content::Surface;
        }
    }
    return ifEmpty;
}

ColumnGrid::CoarseCaches::CoarseCaches()
    : columns{Cache<Column>(kCoarseCacheBytes), Cache<Column>(kCoarseCacheBytes), Cache<Column>(kCoarseCacheBytes),
              Cache<Column>(kCoarseCacheBytes)},
      wide{Cache<WideSection>(kWideCacheBytes), Cache<WideSection>(kWideCacheBytes),
           Cache<WideSection>(kWideCacheBytes)} {}

ColumnGrid::ColumnGrid(const ColumnSource& source, const BlockTable& table, bool tile, glm::ivec3 offsetSections,
                       std::size_t cacheBytes)
    : source_(source), table_(table), offset_(offsetSections), extent_(source.extent()), columns_(cacheBytes) {
    if (tile && !extent_.endless) findTile();
    extent_.min += offset_;
    extent_.max += offset_;
    if (extent_.endless) {
        extent_.min.x = extent_.min.z = -kMaxSectionXz - 1;
        extent_.max.x = extent_.max.z = kMaxSectionXz;
    }
}

void ColumnGrid::findTile() {
    std::vector<glm::ivec2> complete;
    std::optional<World::Span> span;
    std::mutex mutex;
    const std::vector<glm::ivec2> positions = source_.positions();
    parallelFor(positions.size(), std::thread::hardware_concurrency(), [&](std::size_t i) {
        const std::shared_ptr<const Column> column = sourceColumn(positions[i], 0, Ids::Plain);
        if (!column->complete) return;
        const std::lock_guard lock(mutex);
        complete.push_back(positions[i]);
        if (column->sectionCount == 0) return;
        const World::Span own{column->firstSection, column->firstSection + column->sectionCount - 1};
        span = {std::min(own.min, span.value_or(own).min), std::max(own.max, span.value_or(own).max)};
    });
    tile_ = largestRectangle(std::move(complete));
    if (!tile_) throw WorldError("--tile needs a fully generated chunk, and this world has none");
    extent_.endless = true;
    extent_.min.y = span.value_or(World::Span{}).min;
    extent_.max.y = span.value_or(World::Span{}).max;
}

std::optional<ColumnRect> ColumnGrid::tile() const {
    if (!tile_) return std::nullopt;
    const glm::ivec2 offset(offset_.x, offset_.z);
    return ColumnRect{tile_->min + offset, tile_->max + offset};
}

std::shared_ptr<const Column> ColumnGrid::sourceColumn(glm::ivec2 pos, int level, Ids ids) const {
    if (level == 0) return columns_.get(columnKey(pos), [&] { return source_.load(pos); });
    return coarse_[static_cast<std::size_t>(ids)].columns[level - 1].get(
        columnKey(pos), [&] { return halveColumn(*sourceColumn(pos, level - 1, ids), table_, ids); });
}

ColumnGrid::Placed ColumnGrid::column(glm::ivec2 pos, int level, Ids ids) const {
    pos -= glm::ivec2(offset_.x, offset_.z);
    const TiledColumn tiled = tile_ ? tiledColumn(*tile_, pos) : TiledColumn{pos};
    if (!tile_ && !source_.mayHold({pos, pos})) return {};
    std::shared_ptr<const Column> column = sourceColumn(tiled.source, level, ids);
    if (column->sectionCount == 0) return {};
    return {std::move(column), tiled.mirrored};
}

BlockId ColumnGrid::blockAt(const glm::ivec3& block) const {
    const Placed placed = column({block.x >> 4, block.z >> 4}, 0);
    if (!placed.column) return kAir;
    return placed.column->at((placed.mirrored.x ? ~block.x : block.x) & 15, block.y - offset_.y * kSectionSize,
                             (placed.mirrored.y ? ~block.z : block.z) & 15);
}

bool ColumnGrid::mayHold(const SectionPos& pos) const {
    const glm::ivec3 first = glm::ivec3(pos.x, pos.y, pos.z) * (1 << pos.level);
    const glm::ivec3 last = first + ((1 << pos.level) - 1);
    if (glm::any(glm::lessThan(last, extent_.min)) || glm::any(glm::greaterThan(first, extent_.max))) return false;
    return tile_ ||
           source_.mayHold({{first.x - offset_.x, first.z - offset_.z}, {last.x - offset_.x, last.z - offset_.z}});
}

bool ColumnGrid::holdsBlocks(const SectionPos& pos, Ids ids) const {
    const int sections = 1 << pos.level;
    const int bottom = pos.y * sections - offset_.y;
    for (int z = 0; z < sections; ++z) {
        for (int x = 0; x < sections; ++x) {
            const auto found = column({pos.x * sections + x, pos.z * sections + z}, pos.level, ids).column;
            if (found && found->firstSection < bottom + sections && found->firstSection + found->sectionCount > bottom)
                return true;
        }
    }
    return false;
}

Light ColumnGrid::gatherTarget(const SectionPos& pos, const LevelTarget& target) const {
    const int sections = 1 << pos.level;
    const int side = kSectionSize >> pos.level;
    std::vector<std::pair<Placed, glm::ivec3>> columns;
    Light open = kDaylight;
    for (int z = -1; z <= sections; ++z) {
        for (int x = -1; x <= sections; ++x) {
            Placed placed = column({pos.x * sections + x, pos.z * sections + z}, pos.level, target.ids());
            if (!placed.column) continue;
            // The void around an island of the End is no brighter than the air above it.
            open = std::min(open, placed.column->distant.light);
            columns.emplace_back(std::move(placed), glm::ivec3(x, offset_.y - pos.y * sections, z) * side);
        }
    }
    target.blocks.values.fill(kAir);
    if (target.light != nullptr) target.light->values.fill(channelsOf(open));
    for (const auto& [placed, corner] : columns) {
        copyColumn(placed, corner, target.blocks);
        if (target.light != nullptr) copyColumnLight(placed, corner, *target.light);
    }
    return open;
}

ColumnGrid::WideSection ColumnGrid::halveChildren(const SectionPos& pos, Ids ids) const {
    std::array<LevelCells, 8> children;
    std::optional<Light> open;
    for (int i = 0; i < 8; ++i) {
        if (const std::optional<Light> own = fillTarget(pos.child(i), children[i].emplace(ids))) {
            open = std::min(open.value_or(kDaylight), *own);
        } else {
            children[i] = {};
        }
    }
    return open ? WideSection{halveEight(children, table_, ids, *open), *open} : WideSection{};
}

std::optional<Light> ColumnGrid::fillTarget(const SectionPos& pos, const LevelTarget& target) const {
    if (!mayHold(pos)) return std::nullopt;
    if (pos.level <= kMaxColumnLevel) {
        if (!holdsBlocks(pos, target.ids())) return std::nullopt;
        return gatherTarget(pos, target);
    }
    // A cell now spans several columns, and which ones depends on the offset: these are cached where they stand.
    Cache<WideSection>& cache = coarse_[static_cast<std::size_t>(target.ids())].wide[pos.level - kMaxColumnLevel - 1];
    const auto wide = cache.get(terracull::sectionKey(pos), [&] { return halveChildren(pos, target.ids()); });
    if (!wide->blocks) return std::nullopt;
    target.blocks = *wide->blocks;
    if (target.light != nullptr) *target.light = *wide->light;
    return wide->open;
}

bool ColumnGrid::fill(const SectionPos& pos, SectionCells& cells) const {
    return fillTarget(pos, {cells}).has_value();
}

bool ColumnGrid::fillLit(const SectionPos& pos, SectionCells& cells, SectionChannels& light) const {
    return fillTarget(pos, {cells, &light}).has_value();
}

}  // namespace viewer
