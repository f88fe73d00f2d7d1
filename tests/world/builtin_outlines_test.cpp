// The outlines that the built-in world keeps at a distance: of shores, caves and crowns.
#include "look_fixture.hpp"
#include "world/caves.hpp"
#include "world/coarse_trees.hpp"

#include <glm/geometric.hpp>

namespace viewer {
namespace {

using terracull::Material;
using terracull::SectionCells;
using terracull::SectionPos;

/// Whether a cell of level 1 shows sand over the middle of one of its quarters.
bool showsSand(const terracull::Palette& palette, BlockId id, int quarter) {
    const Material& material = palette.materials[id];
    if (material.form != Material::Form::Shapes || !material.fluid) return material.form != Material::Form::Fluid;
    return std::ranges::any_of(palette.shapes.subspan(material.firstShape, material.shapeCount),
                               [&](const terracull::Shape& sheet) {
                                   return glm::ivec3(2.0F * sheet.corner) == glm::ivec3(quarter & 1, 1, quarter >> 1);
                               });
}

TEST(BuiltinOutlines, ALowShoreIsExactAtLevelOneAndTheSeaStaysLevelAroundIt) {
    const World world({.looks = true});
    for (const bool looks : {false, true}) {
        int shoreCells = 0;
        for (int i = 0; i < 16; ++i) {
            const SectionPos pos{106 + i % 4, 1, -249 + i / 4, 1};
            Looked section(world, pos);
            SectionCells& cells = section.cells->blocks;
            if (!looks) world.fill(pos, cells);
            const terracull::Palette palette = looks ? world.blocks().lookPalette() : world.blocks().palette();
            for (int k = 0; k < 32 * 32; ++k) {
                const int x = k % 32;
                const int z = k / 32;
                const BlockId id = cells.at(x / 2, 15, z / 2);
                const float height = groundHeight(pos.x * 32 + x, pos.z * 32 + z);
                ASSERT_EQ(showsSand(palette, id, x % 2 + z % 2 * 2), height >= kSeaLevel) << i << ", " << k;
                const Material& material = palette.materials[id];
                if (material.form != Material::Form::Shapes || !material.fluid) continue;
                ++shoreCells;
                EXPECT_EQ(palette.materials[*material.fluid].fluidHeight * 16, looks ? 7 : 8);
            }
        }
        EXPECT_GT(shoreCells, 50);
    }
}

TEST(BuiltinOutlines, CavesOpenWhereTheyDoNearby) {
    World world;
    const auto blockAt = [&](const glm::ivec3& block, int level) {
        const glm::ivec3 cell = block >> level;
        SectionCells cells;
        if (world.fill({cell.x >> 4, cell.y >> 4, cell.z >> 4, level}, cells) < Content::Buried) return kAir;
        return cells.at(cell.x & 15, cell.y & 15, cell.z & 15);
    };
    const BlockId turf = world.blocks().named("terracull:turf");
    int mouths = 0;
    int lids = 0;
    for (int i = 0; i < 200 * 200; ++i) {
        glm::ivec3 top(201 + i % 200 * 2, 0, 301 + i / 200 * 2);
        const float height = groundHeight(top.x, top.z);
        top.y = static_cast<int>(height) - 1;
        const std::uint32_t tunnels = tunnelsFrom(top);
        if (!cavesOpen(top.y - 2, forestAt(top.x, top.z, height - 2)) || (tunnels & 7) == 0) continue;
        const bool opened = blockAt(top, 0) == kAir;
        ASSERT_EQ(opened, (tunnels & 1) != 0) << top.x << ", " << top.z;
        ++(opened ? mouths : lids);
        bool green = false;
        for (int dy = -3; dy <= 2; ++dy) green |= blockAt(top + glm::ivec3(0, dy, 0), 1) == turf;
        if (!opened && blockAt(top, 0) != turf) continue;
        EXPECT_NE(green, opened) << top.x << ", " << top.z;
    }
    EXPECT_GT(mouths, 20);
    EXPECT_GT(lids, 20);
}

TEST(BuiltinOutlines, ACrownStaysOverItsTrunkAndKeepsItsTip) {
    for (const auto& [species, height] : {std::pair{Tree::Species::Oak, 8}, {Tree::Species::Spruce, 12}}) {
        for (int i = 0; i < 64; ++i) {
            const Tree tree{{100 + (i & 3), 70 + (i >> 2 & 3), 100 + (i >> 4)}, height, species};
            glm::vec3 sum(0);
            float count = 0;
            int top = 0;
            for (const TreeCell& part : coarseTree(tree, {0, 0, 0}, 1)) {
                if (part.part != Tree::Part::Leaves) continue;
                sum += glm::vec3(2 * part.cell + 1 - tree.foot) - 0.5F;
                ++count;
                top = std::max(top, 2 * part.cell.y + 2 - tree.foot.y);
            }
            EXPECT_LT(glm::length(glm::vec2(sum.x, sum.z)) / count, 0.4F) << i;
            EXPECT_NEAR(top, height, 2) << i;

            const std::vector<TreeCell> far = coarseTree(tree, {0, 0, 0}, 2);
            const auto rank = [](const TreeCell& cell) {
                return std::pair(cell.part != Tree::Part::None, cell.cell.y);
            };
            EXPECT_EQ(std::ranges::max(far, {}, rank).part, Tree::Part::Leaves) << i;
        }
    }
}

TEST(BuiltinOutlines, SprucesKeepTheirMeanHeightAtLevelTwo) {
    int sum = 0;
    for (int i = 0; i < 64; ++i) {
        const Tree tree{{100 + (i & 3), 70 + (i >> 2 & 3), 100 + (i >> 4)}, 12, Tree::Species::Spruce};
        int top = 0;
        for (const TreeCell& part : coarseTree(tree, {0, 0, 0}, 2)) {
            if (part.part == Tree::Part::Leaves || part.tip) top = std::max(top, 4 * part.cell.y + 4 - tree.foot.y);
        }
        sum += top;
    }
    EXPECT_NEAR(sum / 64.0, 11, 1.0) << "its highest block is a lone one";
}

}  // namespace
}  // namespace viewer
