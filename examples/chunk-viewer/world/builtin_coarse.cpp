// The built-in world's levels of detail, sampled straight from its height field.
#include "world/block_shapes.hpp"
#include "world/builtin_light.hpp"
#include "world/builtin_source.hpp"
#include "world/caves.hpp"
#include "world/coarse_trees.hpp"
#include "world/look_cells.hpp"
#include "world/noise.hpp"

#include <algorithm>
#include <climits>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionPos;

constexpr int kLastLevelWithTrees = 2;
constexpr int kLastLevelWithSteps = 2;
constexpr float kCanopyHeight = 6.0F;

/// What lies on most of a coarse cell's ground, and its mean height.
struct GroundSample {
    float height = 0.0F;
    Cover cover = Cover::Grass;
    bool snowy = false;
};

using QuarterGrid = HeightGrid<2 * SectionCells::kSide>;

/// `grid` has a point for each quarter of a cell, `step` blocks apart from `first`.
GroundSample sampleGround(const QuarterGrid& grid, glm::ivec2 first, int step, glm::ivec2 cell) {
    std::array<std::pair<Cover, bool>, 4> tops{};
    float sum = 0.0F;
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 point = 2 * cell + glm::ivec2(i & 1, i >> 1);
        const glm::ivec2 block = first + point * step;
        const float height = grid.height(point.x, point.y);
        const Cover cover = coverAt(block.x, block.y, height, grid.slope(point.x, point.y));
        // Ties fall one way and the other by turns, so that no border moves.
        tops[(cell.x + cell.y) % 2 == 0 ? i : 3 - i] = {cover, snowLiesAt(block.x, block.y, height, cover)};
        sum += std::floor(height);
    }
    const auto most = std::ranges::max(tops, {}, [&](const auto& top) { return std::ranges::count(tops, top); });
    return {sum / 4.0F, most.first, most.second};
}

/// The boundary between cells that is nearest to `y`.
int nearestCell(int y, int level) {
    return (y + (1 << level) / 2) >> level;
}

/// The level whose cells are as tall as the steps of ground at `level` should be. Steps that were less than a cell
/// apart would only cost quads.
int stepLevel(float slope, int level) {
    int step = 0;
    while (step < level && std::ldexp(slope, level - step) >= 1.0F) ++step;
    return step;
}

/// As Stack::hollow, for ground whose highest cell has block `top` in its middle.
std::uint8_t hollowCells(glm::ivec3 top, int size) {
    constexpr int kDeepestBlocks = 12;
    int hollow = 0;
    for (int depth = 0; depth * size < kDeepestBlocks; ++depth, top.y -= size) hollow |= tunnelAt(top) ? 1 << depth : 0;
    return static_cast<std::uint8_t>(hollow);
}

/// The cell that holds the sea's surface.
int seaCell(const glm::ivec3& offset, int level) {
    return (kSeaLevel - 1 + offset.y) >> level;
}

/// How much of that cell it fills, where it fills `ofBlock` sixteenths of its highest block.
int seaSixteenths(const glm::ivec3& offset, int level, int ofBlock) {
    const int wholeBlocks = (kSeaLevel - 1 + offset.y) & ((1 << level) - 1);
    return (16 * wholeBlocks + ofBlock) >> level;
}

void lowerSea(const SectionPos& pos, const glm::ivec3& offset, BlockId deep, BlockId surface, SectionCells& cells) {
    const int y = seaCell(offset, pos.level) - pos.y * kSectionSize;
    if (y < -1 || y > kSectionSize) return;
    BlockId* layer = &cells.at(-1, y, -1);
    std::replace(layer, layer + SectionCells::kSide * SectionCells::kSide, deep, surface);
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
            auto [height, cover, snowy] = sampleGround(grid, firstPoint, size / 2, {i, k});
            CoarseColumn::Stack& stack = column.stacks[k][i];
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
            const int nearest = nearestCell(static_cast<int>(height) + offset.y, pos.level);
            // The shallowest water keeps a cell of its own, unless that cell is needed for the floor.
            const bool wet = stack.groundBlocks < kSeaLevel;
            stack.groundCells =
                std::max(wet ? std::min(nearest, seaCells - 1) : std::max(nearest, seaCells), floorCell + 1);
            if (wet && stack.groundCells >= seaCells) stack.ground = kWaterStandIn;
            if (pos.level <= kLastLevelWithSteps && !wet) {
                // Green steps in snow and the edge of a beach stand out, so they keep every block of their height.
                const bool exact = snowy || stack.groundBlocks == kSeaLevel;
                const int step = exact ? 0 : stepLevel(grid.slope(2 * i, 2 * k), pos.level);
                if (step < pos.level) {
                    const int blocks = nearestCell(stack.groundBlocks + offset.y, step) << step;
                    stack.groundCells = blocks >> pos.level;
                    stack.quarters = static_cast<std::uint8_t>((blocks & (size - 1)) * 4 / size);
                    stack.step = snowy ? &snowySteps_ : &covers_[static_cast<int>(cover)].steps;
                }
            }
            stack.thinCell = stack.groundCells;
            if (pos.level <= kLastLevelWithTrees && cavesOpen(stack.groundBlocks, forestAt(x, z, height))) {
                stack.hollow = hollowCells({x, stack.groundCells * size - size / 2 - offset.y, z}, size);
                stack.bared = covers_[static_cast<int>(cover)].under;
                if (stack.isHollow(stack.groundCells - 1)) {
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
        for (const auto& [cell, part, leaves] : coarseTree(tree, origin, level)) {
            if (std::min(cell.x, cell.z) < -1 || std::max(cell.x, cell.z) > kSectionSize) continue;
            const BlockId id = part == Tree::Part::Trunk ? trunk : part == Tree::Part::Leaves ? blocks.leaves : kAir;
            column.trees.push_back({cell.y, static_cast<std::int8_t>(cell.x), static_cast<std::int8_t>(cell.z), id,
                                    part == Tree::Part::Trunk, static_cast<std::uint8_t>(leaves)});
        }
    });
}

std::shared_ptr<const BuiltinSource::CoarseColumn> BuiltinSource::stampCoarse(const SectionPos& pos,
                                                                              const glm::ivec3& offset,
                                                                              SectionCells& cells) const {
    const int size = 1 << pos.level;
    const glm::ivec3 origin = glm::ivec3(pos.x, pos.y, pos.z) * (kSectionSize * size) - offset;
    // Rounding can lift the ground by half a cell, and snow lies on that.
    if (origin.y >= kWorldHeight + size || origin.y + kSectionSize * size <= 0) return nullptr;
    auto column =
        coarse_.get(terracull::sectionKey({pos.x, 0, pos.z, pos.level}), [&] { return sampleCoarse(pos, offset); });
    if (origin.y >= std::max(column->highestSample + kMaxGroundSlope * size / 2 + kMaxTreeHeight, kSeaLevel))
        return nullptr;

    cells.values.fill(kAir);
    const int base = pos.y * kSectionSize;
    const int first = std::max((offset.y >> pos.level) - base, -1);
    const int sea = seaCell(offset, pos.level) - base;
    const int floor = (offset.y >> pos.level) - base;
    for (int z = -1; z <= kSectionSize; ++z) {
        for (int x = -1; x <= kSectionSize; ++x) {
            const CoarseColumn::Stack& stack = column->stacks[z + 1][x + 1];
            const bool wet = stack.groundBlocks < kSeaLevel;
            const int top = std::min(stack.groundCells - 1 - base, wet ? std::max(sea - 1, floor) : INT_MAX);
            const BlockId ground = wet && top >= sea ? kWaterStandIn : stack.ground;
            for (int y = first; y <= std::min(std::max(top, sea), kSectionSize); ++y) {
                cells.at(x, y, z) = y > top ? kWater : y >= top - 1 ? ground : kStone;
                if (stack.isHollow(base + y + 1))
                    cells.at(x, y, z) = (top - y) * size <= kSoilDepth ? stack.bared : kStone;
                if (stack.isHollow(base + y)) cells.at(x, y, z) = kAir;
            }
            const int thin = stack.thinCell - base;
            if (stack.thin != kAir && thin >= -1 && thin <= kSectionSize) cells.at(x, thin, z) = stack.thin;
        }
    }
    for (const CoarseColumn::Wood& wood : column->trees) {
        const int y = wood.y - base;
        if (y < -1 || y > kSectionSize || wood.id == kAir) continue;
        BlockId& cell = cells.at(wood.x, y, wood.z);
        const CoarseColumn::Stack& stack = column->stacks[wood.z + 1][wood.x + 1];
        if (cell == kAir || (!wood.trunk && cell == stack.thin && !stack.roofed)) cell = wood.id;
    }
    return column;
}

bool BuiltinSource::fillCoarse(const SectionPos& pos, const glm::ivec3& offset, SectionCells& cells) const {
    if (!stampCoarse(pos, offset, cells)) return false;
    std::ranges::replace(cells.values, kWater, kDistantWater);
    lowerSea(pos, offset, kDistantWater, distantWaterAtHeight(seaSixteenths(offset, pos.level, 16)), cells);
    return true;
}

bool BuiltinSource::fillCoarseLook(const SectionPos& pos, const glm::ivec3& offset, SectionCells& cells,
                                   terracull::SectionChannels& light) const {
    const std::shared_ptr<const CoarseColumn> column = stampCoarse(pos, offset, cells);
    if (!column) return false;
    if (looks_) {
        lightCoarse(pos, offset, *column, cells, light);
    } else {
        light.values.fill(channelsOf(kDaylight));
    }
    LookTable& looks = table_.looks();
    fillDistantBlocks(looks, cells);
    lowerSea(pos, offset, looks.distant(kWater),
             looks.waterAtHeight(seaSixteenths(offset, pos.level, kSourceSixteenths)), cells);
    return true;
}

// As castLight(), a level is lost for each block of water, of leaves, or of air under a roof.
void BuiltinSource::lightCoarse(const SectionPos& pos, const glm::ivec3& offset, const CoarseColumn& column,
                                const SectionCells& cells, terracull::SectionChannels& light) const {
    const int size = 1 << pos.level;
    // The true leaves in the cell over each, and for the highest in all above it.
    SectionCells leavesOver;
    leavesOver.values.fill(0);
    for (const CoarseColumn::Wood& wood : column.trees) {
        const int y = std::min(wood.y - 1 - pos.y * kSectionSize, kSectionSize);
        if (y >= -1) leavesOver.at(wood.x, y, wood.z) += wood.leaves;
    }
    for (int z = -1; z <= kSectionSize; ++z) {
        for (int x = -1; x <= kSectionSize; ++x) {
            const CoarseColumn::Stack& stack = column.stacks[z + 1][x + 1];
            int leaves = 0;
            for (int y = kSectionSize; y >= -1; --y) {
                const int cell = pos.y * kSectionSize + y;
                const BlockId id = cells.at(x, y, z);
                leaves += leavesOver.at(x, y, z);
                int lost = (leaves + size * size / 2) / (size * size);
                if (stack.roofed && cell < stack.thinCell)
                    lost += cell <= stack.groundCells ? stack.headroom : (stack.thinCell - cell) * size;
                for (int over = cell + 1; stack.isHollow(cell) && over < stack.groundCells; ++over)
                    lost += stack.isHollow(over) ? 0 : kRockFade * size;
                if (id == kWater) {
                    // The bed is lit by its true depth, however far rounding has moved it. A surface that lies low in
                    // its cell takes much of that cell's light, which is therefore the air's.
                    const int block = cell == stack.groundCells ? stack.groundBlocks : (cell + 1) * size - offset.y - 1;
                    const bool surface = cell == seaCell(offset, pos.level) && cell != stack.groundCells;
                    lost += surface ? 0 : std::max(kSeaLevel - block, 1);
                }
                light.at(x, y, z) = channelsOf(makeLight(std::max(kMaxLightLevel - lost, 0), 0));
            }
        }
    }
}

}  // namespace viewer
