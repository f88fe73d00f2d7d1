#include "world/builtin_source.hpp"

#include "world/builtin_light.hpp"
#include "world/caves.hpp"
#include "world/noise.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionPos;

constexpr int kSoilDepth = 3;
constexpr int kWorldHeight = kMaxGroundHeight + kMaxTreeHeight;
constexpr int kLastLevelWithTrees = 2;
constexpr float kCanopyHeight = 6.0F;
constexpr Octave kMeadows{3, 4, 8, 20};

/// The heights of `Side` by `Side` points, `step` blocks apart, and of one more row and column for slopes.
template <int Side>
class HeightGrid {
public:
    HeightGrid(int firstX, int firstZ, int step) : step_(static_cast<float>(step)) {
        for (int z = 0; z <= Side; ++z) {
            for (int x = 0; x <= Side; ++x) heights_[z][x] = groundHeight(firstX + x * step, firstZ + z * step);
        }
    }
    [[nodiscard]] float height(int x, int z) const { return heights_[z][x]; }
    [[nodiscard]] float slope(int x, int z) const {
        return std::hypot(height(x + 1, z) - height(x, z), height(x, z + 1) - height(x, z)) / step_;
    }

private:
    float step_;
    std::array<std::array<float, Side + 1>, Side + 1> heights_;
};

/// The boundary between cells that is nearest to `y`.
int nearestCell(int y, int level) {
    return (y + (1 << level) / 2) >> level;
}

}  // namespace

BuiltinSource::BuiltinSource(BlockTable& table, bool looks)
    : table_(table),
      looks_(looks),
      covers_{{{table.named("terracull:turf"), table.named("dirt")},
               {table.named("sand"), table.named("sand")},
               {table.named("gravel"), table.named("gravel")},
               {kStone, kStone},
               {table.named("snow_block"), table.named("snow_block")}}},
      trees_{{{table.named("oak_log"), table.named("oak_leaves")},
              {table.named("birch_log"), table.named("birch_leaves")},
              {table.named("spruce_log"), table.named("spruce_leaves")}}},
      flowers_{table.named("dandelion"), table.named("poppy"), table.named("oxeye_daisy"), table.named("cornflower")},
      tuft_(table.named("short_grass")),
      lava_(table.named("lava")),
      farForest_(table.named("terracull:distant_forest")),
      farConifers_(table.named("terracull:distant_conifers")) {}

Extent BuiltinSource::extent() const {
    return {.max = {0, (kWorldHeight - 1) / kSectionSize, 0}, .endless = true};
}

std::optional<Viewpoint> BuiltinSource::viewpoint() const {
    // Over a wood, across a lake, to a snowy range.
    return Viewpoint{{1502.5, 96.0, 1612.5}, {1574.5, 93.0, 1682.5}};
}

BlockId BuiltinSource::plantAt(int x, int z, float forest) const {
    const float chance = unitHash(x, -4, z);
    if (chance > 0.1F) return kAir;
    if (chance < 0.05F * (1.0F - forest) && noise(x, z, kMeadows) > 0.2F) {
        return flowers_[(hash(x >> 4, -5, z >> 4) + hash(x, -6, z) % 2) % flowers_.size()];
    }
    return tuft_;
}

template <typename Write>
void BuiltinSource::stampTree(const Tree& tree, const glm::ivec3& origin, int level, Write write) const {
    const TreeBlocks& blocks = trees_[static_cast<int>(tree.species)];
    const glm::ivec3 reach(kMaxTreeRadius, 0, kMaxTreeRadius);
    const glm::ivec3 first = (tree.foot - reach - origin) >> level;
    const glm::ivec3 last = (tree.foot + reach + glm::ivec3(0, tree.height - 1, 0) - origin) >> level;
    const glm::ivec3 trunk = (tree.foot - origin) >> level;
    for (int y = first.y; y <= last.y; ++y) {
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                glm::ivec3 sample = origin + glm::ivec3(x, y, z) * (1 << level) + (1 << level) / 2;
                if (x == trunk.x && z == trunk.z) sample = {tree.foot.x, std::max(sample.y, tree.foot.y), tree.foot.z};
                const Tree::Part part = tree.partAt(sample);
                // A trunk as wide as a coarse cell would turn a forest brown.
                const bool wood = part == Tree::Part::Trunk && (level == 0 || (level == 1 && y <= first.y + 1));
                if (part != Tree::Part::None) write(glm::ivec3(x, y, z), wood ? blocks.trunk : blocks.leaves);
            }
        }
    }
}

Column BuiltinSource::load(glm::ivec2 pos) const {
    const glm::ivec3 origin(pos.x * kSectionSize, 0, pos.y * kSectionSize);
    const HeightGrid<kSectionSize> grid(origin.x, origin.z, 1);
    std::vector<Tree> trees;
    forEachTree(origin.x, origin.z, kSectionSize, [&](const Tree& tree) { trees.push_back(tree); });
    int lowest = kWorldHeight;
    int highest = kSeaLevel - 1;
    for (int i = 0; i < kSectionSize * kSectionSize; ++i) {
        const int ground = static_cast<int>(grid.height(i % kSectionSize, i / kSectionSize));
        lowest = std::min(lowest, ground);
        highest = std::max(highest, ground);
    }
    for (const Tree& tree : trees) highest = std::max(highest, tree.foot.y + tree.height - 1);

    Column column{.floorSection = 0, .complete = true};
    column.allocate(0, highest / kSectionSize);
    const int stoneTop = lowest - kSoilDepth - 1;
    for (int y = 0; y < stoneTop; ++y) std::fill_n(&column.cell(0, y, 0), kSectionSize * kSectionSize, kStone);
    std::array<int, 256> caveCeilings{};
    for (int z = 0; z < kSectionSize; ++z) {
        for (int x = 0; x < kSectionSize; ++x) {
            const float height = grid.height(x, z);
            const int ground = static_cast<int>(height);
            const CoverBlocks& cover =
                covers_[static_cast<int>(coverAt(origin.x + x, origin.z + z, height, grid.slope(x, z)))];
            for (int y = stoneTop; y < ground - 1; ++y)
                column.cell(x, y, z) = y < ground - 1 - kSoilDepth ? kStone : cover.under;
            column.cell(x, ground - 1, z) = cover.top;
            for (int y = ground; y < kSeaLevel; ++y) column.cell(x, y, z) = kWater;
            const float forest = forestAt(origin.x + x, origin.z + z, height);
            if (cover.top == covers_[0].top) column.cell(x, ground, z) = plantAt(origin.x + x, origin.z + z, forest);
            // Caves open only where they leave no water hanging and no tree standing on air.
            const bool opens = ground > kSeaLevel + 8 && forest == 0.0F;
            caveCeilings[z * kSectionSize + x] = opens ? ground : ground - 6;
        }
    }
    carveCaves(pos, caveCeilings, lava_, column);
    for (int i = 0; i < kSectionSize * kSectionSize; ++i) {
        const glm::ivec3 top(i % kSectionSize, caveCeilings[i], i / kSectionSize);
        const bool opened =
            top.y == static_cast<int>(grid.height(top.x, top.z)) && column.cell(top.x, top.y - 1, top.z) == kAir;
        if (opened) column.cell(top.x, top.y, top.z) = kAir;  // Its plant has lost its ground.
    }

    for (const Tree& tree : trees) {
        stampTree(tree, origin, 0, [&](const glm::ivec3& p, BlockId id) {
            if (std::min(p.x, p.z) < 0 || std::max(p.x, p.z) >= kSectionSize) return;
            const bool trunk = id == trees_[static_cast<int>(tree.species)].trunk;
            if (trunk || column.cell(p.x, p.y, p.z) == kAir) column.cell(p.x, p.y, p.z) = id;
        });
    }
    column.trim();
    if (looks_) column.look = std::make_shared<const ColumnLook>(ColumnLook{.light = castLight(column, table_)});
    return column;
}

BuiltinSource::CoarseColumn BuiltinSource::sampleCoarse(const SectionPos& pos, const glm::ivec3& offset) const {
    const int size = 1 << pos.level;
    const int firstX = (pos.x * kSectionSize - 1) * size - offset.x;
    const int firstZ = (pos.z * kSectionSize - 1) * size - offset.z;
    const HeightGrid<SectionCells::kSide> grid(firstX + size / 2, firstZ + size / 2, size);
    const int floorCell = offset.y >> pos.level;
    const int seaCells = nearestCell(kSeaLevel + offset.y, pos.level);

    CoarseColumn column;
    for (int k = 0; k < SectionCells::kSide; ++k) {
        for (int i = 0; i < SectionCells::kSide; ++i) {
            const int x = firstX + i * size + size / 2;
            const int z = firstZ + k * size + size / 2;
            float height = grid.height(i, k);
            column.highestSample = std::max(column.highestSample, static_cast<int>(height));
            const Cover cover = coverAt(x, z, height, grid.slope(i, k));
            CoverBlocks blocks = covers_[static_cast<int>(cover)];
            // A step is a whole cell tall here, and bare soil on each would turn the hills brown.
            blocks.under = blocks.top;
            if (pos.level > kLastLevelWithTrees && cover == Cover::Grass &&
                unitHash(x, -7, z) < forestAt(x, z, height)) {
                blocks.top = blocks.under = conifersAt(x, z, height) ? farConifers_ : farForest_;
                height += kCanopyHeight;
            }
            int groundCells = nearestCell(static_cast<int>(height) + offset.y, pos.level);
            // The shallowest water keeps a cell of its own, unless that cell is needed for the floor.
            if (height < kSeaLevel) groundCells = std::min(groundCells, seaCells - 1);
            groundCells = std::max(groundCells, floorCell + 1);
            if (height < kSeaLevel && groundCells >= seaCells) blocks.top = kWaterStandIn;
            column.stacks[k][i] = {groundCells, blocks};
        }
    }
    if (pos.level <= kLastLevelWithTrees) {
        forEachTree(firstX, firstZ, SectionCells::kSide * size,
                    [&](const Tree& tree) { column.trees.push_back(tree); });
    }
    return column;
}

bool BuiltinSource::fillCoarse(const SectionPos& pos, const glm::ivec3& offset, SectionCells& cells) const {
    const int size = 1 << pos.level;
    const glm::ivec3 origin = glm::ivec3(pos.x, pos.y, pos.z) * (kSectionSize * size) - offset;
    // Rounding can lift the ground by half a cell.
    if (origin.y >= kWorldHeight + size / 2 || origin.y + kSectionSize * size <= 0) return false;
    const auto column =
        coarse_.get(terracull::sectionKey({pos.x, 0, pos.z, pos.level}), [&] { return sampleCoarse(pos, offset); });
    if (origin.y >= std::max(column->highestSample + kMaxGroundSlope * size / 2 + kMaxTreeHeight, kSeaLevel + size / 2))
        return false;

    cells.values.fill(kAir);
    const int base = pos.y * kSectionSize;
    const int first = std::max((offset.y >> pos.level) - base, -1);
    const int sea = nearestCell(kSeaLevel + offset.y, pos.level) - base;
    for (int z = -1; z <= kSectionSize; ++z) {
        for (int x = -1; x <= kSectionSize; ++x) {
            const auto& [groundCells, cover] = column->stacks[z + 1][x + 1];
            const int top = groundCells - 1 - base;
            for (int y = first; y <= std::min(std::max(top, sea - 1), kSectionSize); ++y) {
                cells.at(x, y, z) = y > top ? kWater : y == top ? cover.top : y == top - 1 ? cover.under : kStone;
            }
        }
    }
    for (const Tree& tree : column->trees) {
        if (tree.foot.y > origin.y + (kSectionSize + 1) * size || tree.foot.y + tree.height < origin.y - size) continue;
        stampTree(tree, origin, pos.level, [&](const glm::ivec3& p, BlockId id) {
            if (glm::any(glm::lessThan(p, glm::ivec3(-1))) || glm::any(glm::greaterThan(p, glm::ivec3(kSectionSize))))
                return;
            if (cells.at(p.x, p.y, p.z) == kAir) cells.at(p.x, p.y, p.z) = id;
        });
    }
    return true;
}

}  // namespace viewer
