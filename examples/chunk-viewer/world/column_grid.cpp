#include "world/column_grid.hpp"

#include "world/parallel.hpp"
#include "world/tiling.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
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

ColumnGrid::ColumnGrid(const ColumnSource& source, const BlockTable& table, bool tile, glm::ivec3 offsetSections,
                       std::size_t cacheBytes)
    : source_(source),
      table_(table),
      offset_(offsetSections),
      extent_(source.extent()),
      columns_{Cache<Column>(cacheBytes), Cache<Column>(kCoarseCacheBytes), Cache<Column>(kCoarseCacheBytes),
               Cache<Column>(kCoarseCacheBytes), Cache<Column>(kCoarseCacheBytes)},
      wide_{Cache<WideSection>(kWideCacheBytes), Cache<WideSection>(kWideCacheBytes),
            Cache<WideSection>(kWideCacheBytes)} {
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
        const std::shared_ptr<const Column> column = sourceColumn(positions[i], 0);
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

std::shared_ptr<const Column> ColumnGrid::sourceColumn(glm::ivec2 pos, int level) const {
    return columns_[level].get(columnKey(pos), [&] {
        if (level == 0) return source_.load(pos);
        const std::shared_ptr<const Column> fine = sourceColumn(pos, level - 1);
        // Only now does the palette cover the column's ids.
        return halveColumn(*fine, table_.palette());
    });
}

ColumnGrid::Placed ColumnGrid::column(glm::ivec2 pos, int level) const {
    pos -= glm::ivec2(offset_.x, offset_.z);
    const TiledColumn tiled = tile_ ? tiledColumn(*tile_, pos) : TiledColumn{pos};
    if (!tile_ && !source_.mayHold({pos, pos})) return {};
    std::shared_ptr<const Column> column = sourceColumn(tiled.source, level);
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

bool ColumnGrid::holdsBlocks(const SectionPos& pos) const {
    const int sections = 1 << pos.level;
    const int bottom = pos.y * sections - offset_.y;
    for (int z = 0; z < sections; ++z) {
        for (int x = 0; x < sections; ++x) {
            const auto found = column({pos.x * sections + x, pos.z * sections + z}, pos.level).column;
            if (found && found->firstSection < bottom + sections && found->firstSection + found->sectionCount > bottom)
                return true;
        }
    }
    return false;
}

void ColumnGrid::gather(const SectionPos& pos, SectionCells& cells) const {
    cells.values.fill(kAir);
    const int sections = 1 << pos.level;
    const int side = kSectionSize >> pos.level;
    for (int z = -1; z <= sections; ++z) {
        for (int x = -1; x <= sections; ++x) {
            const Placed placed = column({pos.x * sections + x, pos.z * sections + z}, pos.level);
            if (placed.column) copyColumn(placed, glm::ivec3(x, offset_.y - pos.y * sections, z) * side, cells);
        }
    }
}

ColumnGrid::WideSection ColumnGrid::halveChildren(const SectionPos& pos) const {
    std::vector<SectionCells> children(8);
    std::array<const SectionCells*, 8> present{};
    for (int i = 0; i < 8; ++i) {
        const SectionPos child{2 * pos.x + (i & 1), 2 * pos.y + (i >> 1 & 1), 2 * pos.z + (i >> 2), pos.level - 1};
        if (fill(child, children[i])) present[i] = &children[i];
    }
    if (present == decltype(present){}) return {};
    return {std::make_unique<SectionCells>(terracull::downsample(present, table_.palette()))};
}

bool ColumnGrid::fill(const SectionPos& pos, SectionCells& cells) const {
    if (!mayHold(pos)) return false;
    if (pos.level <= kMaxColumnLevel) {
        if (!holdsBlocks(pos)) return false;
        gather(pos, cells);
        return true;
    }
    // A cell now spans several columns, and which ones depends on the offset: these are cached where they stand.
    const auto wide =
        wide_[pos.level - kMaxColumnLevel - 1].get(terracull::sectionKey(pos), [&] { return halveChildren(pos); });
    if (wide->cells) cells = *wide->cells;
    return wide->cells != nullptr;
}

}  // namespace viewer
