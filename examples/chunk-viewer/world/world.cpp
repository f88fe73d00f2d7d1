#include "world/world.hpp"

#include "world/builtin_source.hpp"
#include "world/coarse_column.hpp"
#include "world/column_grid.hpp"
#include "world/distant_edits.hpp"
#include "world/look_cells.hpp"
#include "world/parallel.hpp"
#include "world/region_source.hpp"
#include "world/viewpoint.hpp"
#include "world/vox_source.hpp"

#include <algorithm>
#include <map>
#include <shared_mutex>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionPos;

// A loader that works outward in rings needs three of them at once; these hold that to a radius of about 64 columns.
constexpr std::size_t kBuiltinCacheBytes = 96 * kMebibyte;
constexpr std::size_t kFileCacheBytes = 192 * kMebibyte;
constexpr std::uint64_t kMaxBlockTableBytes = 4 * kMebibyte;

/// Runs `read`, adding the file's name to its errors.
template <typename Read>
auto naming(const std::filesystem::path& path, Read read) {
    try {
        return read();
    } catch (const WorldError& error) {
        throw WorldError(pathText(path) + ": " + error.what());
    }
}

std::unique_ptr<BlockTable> makeTable(const std::filesystem::path& rules, const LogSink& log) {
    if (rules.empty()) return std::make_unique<BlockTable>("", log);
    const std::vector<std::uint8_t> text = readWholeFile(rules, kMaxBlockTableBytes);
    return naming(rules, [&] { return std::make_unique<BlockTable>(asText(text), log); });
}

std::unique_ptr<ColumnSource> openSource(const WorldOptions& options, BlockTable& table) {
    if (options.path.empty()) return std::make_unique<BuiltinSource>(table, options.looks);
    const WorldFiles files = findWorldFiles(options.path, options.dimension);
    if (!files.vox) return openRegions(files.regions, table, options.log, options.looks);
    const std::vector<std::uint8_t> bytes = readWholeFile(*files.vox, kMaxVoxFileBytes);
    return naming(*files.vox, [&] { return placeVox(parseVox(bytes), table, {}, options.log); });
}

glm::ivec3 checkedOffset(const glm::ivec3& offset) {
    constexpr int kMaxOffsetY = 500'000;  // A section key holds 524,288 blocks either way.
    for (int axis = 0; axis < 3; ++axis) {
        const int limit = axis == 1 ? kMaxOffsetY : kMaxOffsetBlocks;
        if (offset[axis] % kSectionSize != 0 || offset[axis] < -limit || offset[axis] > limit) {
            throw WorldError(std::string("the offset along ") + "XYZ"[axis] + " is " + std::to_string(offset[axis]) +
                             "; it must be a multiple of 16 within " + std::to_string(limit) + " blocks of zero");
        }
    }
    return offset;
}

}  // namespace

struct World::State {
    explicit State(const WorldOptions& options)
        : opened(options),
          offset(checkedOffset(options.offset)),
          table(makeTable(options.blockTable, options.log)),
          source(openSource(options, *table)),
          builtin(dynamic_cast<const BuiltinSource*>(source.get())),
          grid(*source, *table, options.tile, offset / kSectionSize,
               builtin != nullptr ? kBuiltinCacheBytes : kFileCacheBytes) {}

    /// Calls visit(block, id) for each block that was set in column `pos`.
    template <typename Visit>
    void forEachEdit(glm::ivec2 pos, Visit visit) const {
        if (!edited) return;
        const std::shared_lock lock(editMutex);
        const auto found = edits.find(columnKey(pos));
        if (found == edits.end()) return;
        for (const auto& [block, id] : found->second) visit(glm::ivec3(block[0], block[1], block[2]), id);
    }

    /// Returns whether the cells are written.
    bool applyEdits(const SectionPos& pos, bool written, SectionCells& cells) const {
        std::vector<std::pair<glm::ivec3, BlockId>> nearby;
        for (int i = 0; i < 9; ++i) {
            forEachEdit({pos.x + i % 3 - 1, pos.z + i / 3 - 1}, [&](const glm::ivec3& block, BlockId id) {
                const glm::ivec3 cell = block - glm::ivec3(pos.x, pos.y, pos.z) * kSectionSize;
                const auto [low, high] = std::minmax({cell.x, cell.y, cell.z});
                if (low >= -1 && high <= kSectionSize) nearby.emplace_back(cell, id);
            });
        }
        if (nearby.empty()) return written;
        if (!written) grid.gather(pos, cells);
        for (const auto& [cell, id] : nearby) cells.at(cell.x, cell.y, cell.z) = id;
        return true;
    }

    /// Throws for a position or level that no key can hold.
    static bool inReach(const SectionPos& pos) {
        terracull::sectionKey(pos);
        const int limit = (kMaxSectionXz + 1) >> pos.level;
        return std::min(pos.x, pos.z) >= -limit && std::max(pos.x, pos.z) < limit;
    }

    /// Returns false, perhaps leaving the cells unwritten, if no block of any level lies in the section.
    bool fillPlain(const SectionPos& pos, SectionCells& cells) const {
        if (!inReach(pos)) return false;
        if (pos.level == 0) return applyEdits(pos, grid.fill(pos, cells), cells);
        return fillDistant(pos, {cells});
    }

    /// The same above level 0, without edits.
    bool fillUnedited(const SectionPos& pos, const LevelTarget& target) const {
        if (target.light == nullptr)
            return builtin != nullptr ? builtin->fillCoarse(pos, offset, target.blocks) : grid.fill(pos, target.blocks);
        return builtin != nullptr ? builtin->fillCoarseLook(pos, offset, target.blocks, *target.light)
                                  : grid.fillLit(pos, target.blocks, *target.light);
    }

    /// A copy, so that no lock is held while sections are made.
    std::vector<Edit> editsAround(const SectionPos& pos) const {
        std::vector<Edit> found;
        if (!edited) return found;
        const std::shared_lock lock(editMutex);
        for (const auto& [key, column] : edits) {
            const std::array<int, 3>& any = column.begin()->first;
            if (!liesIn({pos.x, 0, pos.z, pos.level}, {any[0], 0, any[2]}, kSectionSize)) continue;
            for (const auto& [block, id] : column) {
                const Edit edit{{block[0], block[1], block[2]}, id};
                if (liesIn(pos, edit.block, 1)) found.push_back(edit);
            }
        }
        return found;
    }

    void fillToHalve(const SectionPos& pos, bool withEdits, const LevelTarget& target) const {
        grid.gather(pos, target.blocks);
        if (withEdits) applyEdits(pos, true, target.blocks);
        convertIds(target.blocks, [&](BlockId plain) { return idToHalve(plain, *table, target.ids()); });
        if (target.light == nullptr) return;
        fillLight(Surroundings(grid, pos), withEdits ? lookEdits(pos) : LookEdits{}, table->looks(), true,
                  target.blocks, *target.light);
    }

    bool fillDistant(const SectionPos& pos, const LevelTarget& target) const {
        const bool any = fillUnedited(pos, target);
        const std::vector<Edit> nearby = editsAround(pos);
        const auto addsBlock = [&](const Edit& edit) { return edit.id != kAir && liesIn(pos, edit.block, 0); };
        if (nearby.empty() || (!any && std::ranges::none_of(nearby, addsBlock))) return any;

        const glm::ivec3 section = nearby.front().block >> 4;
        const Light open = Surroundings(grid, {section.x, section.y, section.z}).openLight();
        const auto clear = [&](const LevelTarget& cells) {
            cells.blocks.values.fill(kAir);
            if (cells.light != nullptr) cells.light->values.fill(channelsOf(open));
        };
        const auto fill = [&](const SectionPos& child, bool withEdits, const LevelTarget& cells) {
            if (child.level == 0) {
                fillToHalve(child, withEdits, cells);
            } else if (!fillUnedited(child, cells)) {
                clear(cells);
            }
        };
        if (!any) clear(target);
        DistantEdits{*table, nearby, fill}.apply(pos, target);
        return true;
    }

    LookEdits lookEdits(const SectionPos& pos) const {
        LookEdits nearby;
        for (int i = 0; i < 9; ++i) {
            forEachEdit({pos.x + i % 3 - 1, pos.z + i / 3 - 1}, [&](const glm::ivec3& block, BlockId id) {
                const glm::ivec3 cell = block - glm::ivec3(pos.x, pos.y, pos.z) * kSectionSize;
                nearby[{cell.x, cell.y, cell.z}] = table->looks().usual(id);
            });
        }
        return nearby;
    }

    Content fillNearLook(const SectionPos& pos, LookCells& cells) const {
        if (!fillPlain(pos, cells.blocks)) return Content::Nothing;
        const Surroundings around(grid, pos);
        const LookEdits nearby = lookEdits(pos);
        const bool anyBorrows = fillLookBlocks(around, pos, nearby, table->looks(), cells.blocks);
        const Content content = classify(cells.blocks, table->lookPalette(), Content::Nothing);
        if (content < Content::Buried) return content;
        fillLight(around, nearby, table->looks(), anyBorrows, cells.blocks, cells.light);
        fillTints(around, cells);
        return content;
    }

    Content fillDistantLook(const SectionPos& pos, LookCells& cells) const {
        if (!inReach(pos) || !fillDistant(pos, {cells.blocks, &cells.light})) return Content::Nothing;
        const Content content = classify(cells.blocks, table->lookPalette(), Content::NothingCoarse);
        if (content < Content::Buried) return content;
        fitVariants(pos, table->looks(), cells.blocks);
        // The built-in world has one biome, and its levels of detail are not made of columns.
        if (opened.looks && builtin == nullptr) {
            fillDistantTints(grid, pos, cells);
        } else {
            fillEvenTints(kPlains, cells);
        }
        return content;
    }

    WorldOptions opened;
    glm::ivec3 offset;
    std::unique_ptr<BlockTable> table;
    std::unique_ptr<ColumnSource> source;
    const BuiltinSource* builtin;
    ColumnGrid grid;
    std::mutex viewMutex;
    std::optional<Viewpoint> view;

    std::atomic<bool> edited = false;
    mutable std::shared_mutex editMutex;
    std::map<std::uint64_t, std::map<std::array<int, 3>, BlockId>> edits;  // By column, then by block.
};

World::World(const WorldOptions& options) : state_(std::make_unique<State>(options)) {}

World::~World() = default;

BlockTable& World::blocks() const {
    return *state_->table;
}

Content World::fill(const SectionPos& pos, SectionCells& cells) const {
    if (!state_->fillPlain(pos, cells)) return Content::Nothing;
    return classify(cells, state_->table->palette(), pos.level == 0 ? Content::Nothing : Content::NothingCoarse);
}

Content World::fillLook(const SectionPos& pos, LookCells& cells) const {
    return pos.level == 0 ? state_->fillNearLook(pos, cells) : state_->fillDistantLook(pos, cells);
}

Extent World::extent() const {
    return state_->grid.extent();
}

std::optional<World::Span> World::columnSpan(int sectionX, int sectionZ) const {
    std::optional<Span> span;
    if (const auto column = state_->grid.column({sectionX, sectionZ}, 0).column) {
        const int first = column->firstSection + state_->offset.y / kSectionSize;
        span = {first, first + column->sectionCount - 1};
    }
    state_->forEachEdit({sectionX, sectionZ}, [&](const glm::ivec3& block, BlockId) {
        const int y = block.y >> 4;
        span = span ? Span{std::min(span->min, y), std::max(span->max, y)} : Span{y, y};
    });
    return span;
}

BlockId World::blockAt(const glm::ivec3& block) const {
    if (state_->edited) {
        const std::shared_lock lock(state_->editMutex);
        if (const auto column = state_->edits.find(columnKey({block.x >> 4, block.z >> 4}));
            column != state_->edits.end()) {
            const auto found = column->second.find({block.x, block.y, block.z});
            if (found != column->second.end()) return found->second;
        }
    }
    return state_->grid.blockAt(block);
}

std::optional<int> World::surfaceHeight(int blockX, int blockZ) const {
    const std::optional<Span> span = columnSpan(blockX >> 4, blockZ >> 4);
    if (!span) return std::nullopt;
    for (int y = (span->max + 1) * kSectionSize; y > span->min * kSectionSize; --y) {
        const BlockId id = blockAt({blockX, y - 1, blockZ});
        if (blocks().palette().materials[id].form == terracull::Material::Form::Cube) return y;
    }
    return std::nullopt;
}

Viewpoint World::viewpoint() const {
    State& s = *state_;
    const std::scoped_lock lock(s.viewMutex);
    if (!s.view) s.view = firstView(*this, s.opened, *s.source, s.grid.tile());
    return *s.view;
}

void World::setBlock(const glm::ivec3& block, BlockId id) {
    if (id >= blocks().appearances().size()) throw WorldError("there is no block id " + std::to_string(id));
    const std::lock_guard lock(state_->editMutex);
    state_->edits[columnKey({block.x >> 4, block.z >> 4})][{block.x, block.y, block.z}] = id;
    state_->edited = true;
}

std::uint64_t World::damagedChunks() const {
    return state_->source->damagedChunks();
}

WorldCounts countWorld(const WorldOptions& options, unsigned threads) {
    if (options.path.empty()) throw WorldError("the built-in world is endless; name a world to count");
    const WorldFiles files = findWorldFiles(options.path, options.dimension);
    const std::unique_ptr<BlockTable> table = makeTable(options.blockTable, options.log);
    WorldCounts counts{.vox = files.vox.has_value()};
    if (files.vox) {
        const std::vector<std::uint8_t> bytes = readWholeFile(*files.vox, kMaxVoxFileBytes);
        const VoxFile vox = naming(*files.vox, [&] { return parseVox(bytes); });
        counts.models = vox.models.size();
        for (const VoxModel& model : vox.models) counts.modelVoxels += model.voxels.size() / 4;
        return counts;
    }

    const std::unique_ptr<ColumnSource> source = openRegions(files.regions, *table, options.log);
    const std::vector<glm::ivec2> positions = source->positions();
    std::atomic<std::uint64_t> sections = 0;
    std::atomic<std::uint64_t> blocks = 0;
    parallelFor(positions.size(), threads, [&](std::size_t i) {
        const Column column = source->load(positions[i]);
        for (const std::vector<BlockId>& section : column.pages) {
            std::uint16_t filled = 0;
            for (std::size_t cell = 0; cell < kSectionBlocks; ++cell) filled += section[cell] != kAir ? 1 : 0;
            blocks += filled;
            sections += filled > 0 ? 1 : 0;
        }
    });
    counts.damagedChunks = source->damagedChunks();
    counts.chunks = positions.size() - counts.damagedChunks;
    counts.sections = sections;
    counts.blocks = blocks;
    return counts;
}

}  // namespace viewer
