#include "world/builtin_source.hpp"

#include "world/builtin_light.hpp"
#include "world/caves.hpp"
#include "world/look_table.hpp"
#include "world/noise.hpp"

#include <algorithm>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr Octave kMeadows{3, 4, 8, 20};

}  // namespace

BuiltinSource::Steps BuiltinSource::stepsOf(BlockTable& table, std::string_view name) {
    const BlockId slab = table.named(name);
    Steps steps{};
    for (int quarters = 1; quarters < 4; ++quarters) {
        for (int sides = 0; sides < kSnowVariants; ++sides)
            steps[quarters - 1][sides] = table.shaped(slab, snowShapes(quarters * kSnowLayers / 4, sides));
    }
    return steps;
}

BuiltinSource::TreeBlocks BuiltinSource::treeOf(BlockTable& table, const std::string& species) {
    TreeBlocks blocks{table.named(species + "_log"), table.named(species + "_leaves"), {}, {}};
    for (int level = 1; level <= 2; ++level) {
        for (int i = 0; i < 16; ++i)
            blocks.pillars[level - 1][i / 4][i % 4] = table.shaped(blocks.trunk, pillarShapes(i % 4, i / 4, level));
    }
    for (int i = 0; i < 4; ++i) blocks.tips[i / 2][i % 2] = table.shaped(blocks.leaves, pillarShapes(i % 2, i / 2, 1));
    return blocks;
}

BuiltinSource::BuiltinSource(BlockTable& table, bool looks)
    : table_(table),
      looks_(looks),
      covers_{{{table.named("terracull:turf"), table.named("dirt"), stepsOf(table, "terracull:turf_slab")},
               {table.named("sand"), table.named("sand"), stepsOf(table, "terracull:sand_slab")},
               {table.named("gravel"), table.named("gravel"), stepsOf(table, "terracull:gravel_slab")},
               {kStone, kStone, stepsOf(table, "terracull:rock_slab")},
               {table.named("snow_block"), table.named("snow_block"), stepsOf(table, "terracull:snow_slab")}}},
      trees_{{treeOf(table, "oak"), treeOf(table, "birch"), treeOf(table, "spruce")}},
      flowers_{table.named("dandelion"), table.named("poppy"), table.named("oxeye_daisy"), table.named("cornflower")},
      snowySteps_(stepsOf(table, "terracull:snowy_turf_slab")),
      plainShores_(shoresOf(table, 16)),
      lookShores_(shoresOf(table, kSourceSixteenths)),
      tuft_(table.named("short_grass")),
      snow_(table.named("snow")),
      roof_(table.named("brick_slab")),
      upperRoof_(table.named("brick_slab", {.half = BlockState::Half::Top})),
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

void BuiltinSource::stampTree(const Tree& tree, const glm::ivec3& origin, Column& column) const {
    const TreeBlocks& blocks = trees_[static_cast<int>(tree.species)];
    const glm::ivec3 foot = tree.foot - origin;
    for (int y = foot.y; y < foot.y + tree.height; ++y) {
        for (int z = std::max(foot.z - kMaxTreeRadius, 0); z <= std::min(foot.z + kMaxTreeRadius, kSectionSize - 1);
             ++z) {
            for (int x = std::max(foot.x - kMaxTreeRadius, 0); x <= std::min(foot.x + kMaxTreeRadius, kSectionSize - 1);
                 ++x) {
                const Tree::Part part = tree.partAt(origin + glm::ivec3(x, y, z));
                BlockId& cell = column.cell(x, y, z);
                if (part == Tree::Part::Trunk) cell = blocks.trunk;
                if (part == Tree::Part::Leaves && cell == kAir) cell = blocks.leaves;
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

    for (const Tree& tree : trees) stampTree(tree, origin, column);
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
