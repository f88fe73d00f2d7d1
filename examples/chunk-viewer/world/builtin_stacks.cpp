// What a column of the built-in world holds at a level of detail, sampled straight from its height field.
#include "world/builtin_source.hpp"
#include "world/caves.hpp"
#include "world/coarse_trees.hpp"
#include "world/noise.hpp"

#include <algorithm>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionPos;

constexpr int kLastLevelWithTrees = 2;
constexpr int kLastLevelWithSteps = 2;
constexpr float kCanopyHeight = 6.0F;
/// Less than from the conifers down to the beach.
constexpr float kMostReach = 16.0F;

/// What lies on most of a coarse cell's ground, and its mean height.
struct GroundSample {
    float height = 0.0F;
    Cover cover = Cover::Grass;
    bool snowy = false;
    std::uint8_t shore = 0;  ///< As Stack's.
};

using QuarterGrid = HeightGrid<2 * SectionCells::kSide>;

/// `grid` has a point for each quarter of a cell, half a cell apart from `first`.
GroundSample sampleGround(const QuarterGrid& grid, glm::ivec2 first, int level, glm::ivec2 cell) {
    std::array<std::pair<Cover, bool>, 4> tops{};
    float sum = 0.0F;
    float highest = 0.0F;
    int dry = 0;
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 point = 2 * cell + glm::ivec2(i & 1, i >> 1);
        const glm::ivec2 block = first + point * (1 << (level - 1));
        const float height = grid.height(point.x, point.y);
        const float slope = grid.slope(point.x, point.y);
        // A cell's sides reach further down a mountain than a block's, and would take the snow line with them.
        const float reach = std::min(slope * static_cast<float>((1 << level) - 1) / 4.0F, kMostReach);
        const Cover cover = coverAt(block.x, block.y, height > kConiferLine ? height - reach : height, slope);
        // Ties fall one way and the other by turns, so that no border moves.
        tops[(cell.x + cell.y) % 2 == 0 ? i : 3 - i] = {cover, snowLiesAt(block.x, block.y, height, cover)};
        sum += height;
        highest = std::max(highest, height);
        dry |= height >= kSeaLevel ? 1 << i : 0;
    }
    if (level <= kLastLevelWithSteps && dry != 0 && dry != kShoreVariants - 1 && highest < kSeaLevel + 1)
        return {kSeaLevel - 1, Cover::Sand, false, static_cast<std::uint8_t>(dry)};
    const auto most = std::ranges::max(tops, {}, [&](const auto& top) { return std::ranges::count(tops, top); });
    // Blocks end half of one below the height field, on average. Their own mean would often tie between two cells.
    return {sum / 4.0F - 0.5F, most.first, most.second};
}

/// The boundary between cells that is nearest to `offset + height`.
int nearestCell(int offset, float height, int level) {
    return (offset + static_cast<int>(std::floor(height + std::ldexp(0.5F, level)))) >> level;
}

/// The level whose cells are as tall as the steps of ground at `level` should be. Steps that were less than a cell
/// apart would only cost quads.
int stepLevel(float slope, int level) {
    int step = 0;
    while (step < level && std::ldexp(slope, level - step) >= 1.0F) ++step;
    return step;
}

/// As Stack::hollow, from tunnelsFrom() the top of the true ground. The cells end `raised` blocks over that.
std::uint8_t hollowCells(std::uint32_t tunnels, int raised, int size) {
    int hollow = 0;
    // However thin a tunnel's roof is, it stays.
    for (int cell = (tunnels & 1) != 0 ? 0 : 1; cell < 8 && (cell + 1) * size - raised <= kProbedBlocks; ++cell) {
        int blocks = 0;
        for (int i = 0; i < size; ++i) blocks += static_cast<int>(tunnels >> std::max(cell * size - raised + i, 0) & 1);
        if (2 * blocks >= size) hollow |= 1 << cell;
    }
    return static_cast<std::uint8_t>(hollow);
}

}  // namespace

BuiltinSource::CoarseColumn BuiltinSource::sampleCoarse(const SectionPos& pos, const glm::ivec3& offset) const {
    const int size = 1 << pos.level;
    const int firstX = (pos.x * kSectionSize - 1) * size - offset.x;
    const int firstZ = (pos.z * kSectionSize - 1) * size - offset.z;
    const glm::ivec2 firstPoint = glm::ivec2(firstX, firstZ) + size / 4;
    const QuarterGrid grid(firstPoint.x, firstPoint.y, size / 2);
    const int floorCell = offset.y >> pos.level;
    const int seaCells = seaCell(offset, pos.level) + 1;

    CoarseColumn column;
    for (int k = 0; k < SectionCells::kSide; ++k) {
        for (int i = 0; i < SectionCells::kSide; ++i) {
            const int x = firstX + i * size + size / 2;
            const int z = firstZ + k * size + size / 2;
            auto [height, cover, snowy, shore] = sampleGround(grid, firstPoint, pos.level, {i, k});
            CoarseColumn::Stack& stack = column.stacks[k][i];
            stack.shore = shore;
            stack.groundBlocks = static_cast<int>(std::lround(height));
            column.highestSample = std::max(column.highestSample, stack.groundBlocks);
            // A step is a whole cell tall here, and bare soil on each would turn the hills brown.
            stack.ground = covers_[static_cast<int>(cover)].top;
            const std::optional<Shelter> shelter = shelterNear(x, z, 0);
            if (!shelter && pos.level > kLastLevelWithTrees && cover == Cover::Grass &&
                unitHash(x, -7, z) < forestAt(x, z, height)) {
                stack.ground = conifersAt(x, z, height) ? farConifers_ : farForest_;
                height += kCanopyHeight;
            } else if (snowy) {
                stack.thin = snow_;
            }
            const int nearest = nearestCell(offset.y, height, pos.level);
            // The shallowest water keeps a cell of its own, unless that cell is needed for the floor.
            const bool wet = stack.groundBlocks < kSeaLevel;
            stack.groundCells =
                std::max(wet ? std::min(nearest, seaCells - 1) : std::max(nearest, seaCells), floorCell + 1);
            if (wet && stack.groundCells >= seaCells) stack.ground = kWaterStandIn;
            if (pos.level <= kLastLevelWithSteps && !wet) {
                // Steps in snow and bare rock and the edge of a beach stand out, so they keep every block of their
                // height.
                const bool exact =
                    snowy || cover == Cover::Snow || cover == Cover::Rock || stack.groundBlocks == kSeaLevel;
                const int step = exact ? 0 : stepLevel(grid.slope(2 * i, 2 * k), pos.level);
                if (step < pos.level) {
                    const int blocks = nearestCell(offset.y, height, step) << step;
                    stack.groundCells = blocks >> pos.level;
                    stack.quarters = static_cast<std::uint8_t>((blocks & (size - 1)) * 4 / size);
                    stack.step = snowy ? &snowySteps_ : &covers_[static_cast<int>(cover)].steps;
                }
            }
            stack.thinCell = stack.groundCells;
            if (pos.level <= kLastLevelWithTrees && cavesOpen(stack.groundBlocks, forestAt(x, z, height))) {
                const int top = static_cast<int>(groundHeight(x, z));
                const std::uint32_t tunnels = tunnelsFrom({x, top - 1, z});
                stack.hollow = hollowCells(tunnels, stack.groundCells * size - offset.y - top, size);
                stack.bared = covers_[static_cast<int>(cover)].under;
                if ((tunnels & 1) != 0) {
                    stack.ground = stack.bared;
                    stack.thin = kAir;
                    stack.quarters = 0;
                }
            }
            if (!shelter) continue;
            stack.headroom = static_cast<std::uint8_t>(std::max(shelter->corner.y - stack.groundBlocks, 0));
            stack.roofed = true;
            stack.thin = ((shelter->corner.y + offset.y) & size / 2) != 0 ? upperRoof_ : roof_;
            stack.quarters = 0;
            stack.thinCell = std::max((shelter->corner.y + offset.y) >> pos.level, stack.groundCells);
        }
    }
    shapeSteps(column);
    if (pos.level <= kLastLevelWithTrees) plantCoarse({firstX + size, -offset.y, firstZ + size}, pos.level, column);
    return column;
}

void BuiltinSource::shapeSteps(CoarseColumn& column) {
    const auto top = [](const CoarseColumn::Stack& stack) { return 4 * stack.groundCells + stack.quarters; };
    for (int z = 0; z < kSectionSize; ++z) {
        for (int x = 0; x < kSectionSize; ++x) {
            CoarseColumn::Stack& stack = column.stacks[z + 1][x + 1];
            if (stack.quarters == 0) continue;
            int sides = 0;
            for (std::size_t side = 0; side < kSnowSides.size(); ++side) {
                const int facing = static_cast<int>(kSnowSides[side]);
                glm::ivec3 next(x, 0, z);
                next[facing % 3] += facing < 3 ? 1 : -1;
                const CoarseColumn::Stack& other = column.stacks[next.z + 1][next.x + 1];
                // The next section may be at another level.
                const bool outside = std::min(next.x, next.z) < 0 || std::max(next.x, next.z) == kSectionSize;
                if (outside || other.hollow != 0 || top(other) < top(stack)) sides |= 1 << side;
            }
            stack.thin = (*stack.step)[stack.quarters - 1][sides];
        }
    }
}

void BuiltinSource::plantCoarse(const glm::ivec3& origin, int level, CoarseColumn& column) const {
    const int size = 1 << level;
    forEachTree(origin.x - size, origin.z - size, SectionCells::kSide * size, [&](const Tree& tree) {
        const TreeBlocks& blocks = trees_[static_cast<int>(tree.species)];
        const glm::ivec3 foot = tree.foot - origin;
        const BlockId trunk = blocks.pillars[level - 1][foot.z & 3][foot.x & 3];
        for (const auto& [cell, part, leaves, tip] : coarseTree(tree, origin, level)) {
            if (std::min(cell.x, cell.z) < -1 || std::max(cell.x, cell.z) > kSectionSize) continue;
            BlockId id = part == Tree::Part::Trunk ? trunk : part == Tree::Part::Leaves ? blocks.leaves : kAir;
            if (tip) id = blocks.tips[foot.z >> 1 & 1][foot.x >> 1 & 1];
            column.trees.push_back({cell.y, static_cast<std::int8_t>(cell.x), static_cast<std::int8_t>(cell.z), id,
                                    part == Tree::Part::Trunk, static_cast<std::uint8_t>(leaves)});
        }
    });
}

}  // namespace viewer
