#include "world/builtin_source.hpp"

#include "world/builtin_light.hpp"
#include "world/caves.hpp"
#include "world/noise.hpp"

#include <algorithm>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr int kSoilDepth = 3;
constexpr Octave kMeadows{3, 4, 8, 20};

/// What the cell at `corner` shows of a tree, by eight samples. A trunk as wide as a cell would turn a forest brown,
/// so only level 1 has one, and only a dark one.
Tree::Part coarsePart(const Tree& tree, const glm::ivec3& corner, int level) {
    const int half = 1 << (level - 1);
    int leaves = 0;
    int wood = 0;
    for (int i = 0; i < 8; ++i) {
        const Tree::Part part = tree.partAt(corner + glm::ivec3(i & 1, i >> 1 & 1, i >> 2) * half + half / 2);
        leaves += part == Tree::Part::Leaves ? 1 : 0;
        wood += part == Tree::Part::Trunk ? 1 : 0;
    }
    if (leaves + wood >= 4) return Tree::Part::Leaves;
    if (level > 1 || wood == 0) return Tree::Part::None;
    return leaves > 0 || tree.species == Tree::Species::Birch ? Tree::Part::Leaves : Tree::Part::Trunk;
}

}  // namespace

BuiltinSource::BuiltinSource(BlockTable& table, bool looks)
    : table_(table),
      looks_(looks),
      covers_{{{table.named("terracull:turf"), table.named("dirt"), table.named("terracull:turf_slab")},
               {table.named("sand"), table.named("sand"), table.named("terracull:sand_slab")},
               {table.named("gravel"), table.named("gravel"), table.named("terracull:gravel_slab")},
               {kStone, kStone, table.named("terracull:rock_slab")},
               {table.named("snow_block"), table.named("snow_block"), table.named("terracull:snow_slab")}}},
      trees_{{{table.named("oak_log"), table.named("oak_leaves")},
              {table.named("birch_log"), table.named("birch_leaves")},
              {table.named("spruce_log"), table.named("spruce_leaves")}}},
      flowers_{table.named("dandelion"), table.named("poppy"), table.named("oxeye_daisy"), table.named("cornflower")},
      tuft_(table.named("short_grass")),
      snow_(table.named("snow")),
      snowySlab_(table.named("terracull:snowy_turf_slab")),
      roof_(table.named("brick_slab")),
      post_(table.named("oak_fence")),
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

void BuiltinSource::stampTree(const Tree& tree, const glm::ivec3& origin, int level, const WriteCell& write) const {
    const TreeBlocks& blocks = trees_[static_cast<int>(tree.species)];
    const glm::ivec3 reach(kMaxTreeRadius, 0, kMaxTreeRadius);
    const glm::ivec3 first = (tree.foot - reach - origin) >> level;
    const glm::ivec3 last = (tree.foot + reach + glm::ivec3(0, tree.height - 1, 0) - origin) >> level;
    for (int y = first.y; y <= last.y; ++y) {
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                const glm::ivec3 corner = origin + glm::ivec3(x, y, z) * (1 << level);
                const Tree::Part part = level == 0 ? tree.partAt(corner) : coarsePart(tree, corner, level);
                if (part != Tree::Part::None)
                    write({x, y, z}, part == Tree::Part::Trunk ? blocks.trunk : blocks.leaves);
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
    const std::optional<Shelter> shelter =
        shelterNear(origin.x + kSectionSize / 2, origin.z + kSectionSize / 2, kSectionSize / 2);
    if (shelter) highest = std::max(highest, shelter->corner.y);

    Column column{.floorSection = 0, .complete = true};
    column.allocate(0, highest / kSectionSize);
    const int stoneTop = lowest - kSoilDepth - 1;
    for (int y = 0; y < stoneTop; ++y) std::fill_n(&column.cell(0, y, 0), kSectionSize * kSectionSize, kStone);
    std::array<int, 256> caveCeilings{};
    for (int z = 0; z < kSectionSize; ++z) {
        for (int x = 0; x < kSectionSize; ++x) {
            const float height = grid.height(x, z);
            const int ground = static_cast<int>(height);
            const Cover kind = coverAt(origin.x + x, origin.z + z, height, grid.slope(x, z));
            const CoverBlocks& cover = covers_[static_cast<int>(kind)];
            for (int y = stoneTop; y < ground - 1; ++y)
                column.cell(x, y, z) = y < ground - 1 - kSoilDepth ? kStone : cover.under;
            column.cell(x, ground - 1, z) = cover.top;
            for (int y = ground; y < kSeaLevel; ++y) column.cell(x, y, z) = kWater;
            const float forest = forestAt(origin.x + x, origin.z + z, height);
            if (kind == Cover::Grass) column.cell(x, ground, z) = plantAt(origin.x + x, origin.z + z, forest);
            if (snowLiesAt(origin.x + x, origin.z + z, height, kind)) column.cell(x, ground, z) = snow_;
            caveCeilings[z * kSectionSize + x] = cavesOpen(ground, forest) ? ground : ground - 6;
        }
    }
    carveCaves(pos, caveCeilings, lava_, column);
    for (int i = 0; i < kSectionSize * kSectionSize; ++i) {
        const glm::ivec3 top(i % kSectionSize, caveCeilings[i], i / kSectionSize);
        const bool opened =
            top.y == static_cast<int>(grid.height(top.x, top.z)) && column.cell(top.x, top.y - 1, top.z) == kAir;
        if (opened) column.cell(top.x, top.y, top.z) = kAir;  // Its plant or snow has lost its ground.
    }

    for (const Tree& tree : trees) {
        stampTree(tree, origin, 0, [&](const glm::ivec3& p, BlockId id) {
            if (std::min(p.x, p.z) < 0 || std::max(p.x, p.z) >= kSectionSize) return;
            const bool trunk = id == trees_[static_cast<int>(tree.species)].trunk;
            if (trunk || column.cell(p.x, p.y, p.z) == kAir) column.cell(p.x, p.y, p.z) = id;
        });
    }
    if (shelter) stampShelter(*shelter, origin, column);
    column.trim();
    if (looks_) column.look = std::make_shared<const ColumnLook>(ColumnLook{.light = castLight(column, table_)});
    return column;
}

void BuiltinSource::stampShelter(const Shelter& shelter, const glm::ivec3& origin, Column& column) const {
    constexpr int kLast = Shelter::kSide - 1;
    for (int i = 0; i < kSectionSize * kSectionSize; ++i) {
        const int x = i % kSectionSize;
        const int z = i / kSectionSize;
        const glm::ivec3 under = origin + glm::ivec3(x, 0, z) - shelter.corner;
        if (std::min(under.x, under.z) < 0 || std::max(under.x, under.z) > kLast) continue;
        column.cell(x, shelter.corner.y, z) = roof_;
        if (under.x % kLast != 0 || under.z % kLast != 0) continue;
        for (auto y = static_cast<int>(groundHeight(origin.x + x, origin.z + z)); y < shelter.corner.y; ++y)
            column.cell(x, y, z) = post_;
    }
}

}  // namespace viewer
