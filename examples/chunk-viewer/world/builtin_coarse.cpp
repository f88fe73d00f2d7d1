// The built-in world's levels of detail, sampled straight from its height field.
#include "world/builtin_light.hpp"
#include "world/builtin_source.hpp"
#include "world/caves.hpp"
#include "world/look_cells.hpp"
#include "world/noise.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <climits>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionPos;

constexpr int kLastLevelWithTrees = 2;
constexpr float kSteepestWithHalves = 0.5F;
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
            // Half cells keep a hill's steps as low and as close as they are nearby, and a beach level with its sea.
            const int halves = nearestCell(stack.groundBlocks + offset.y, pos.level - 1);
            // Where steps are less than a cell apart, they would only cost quads.
            const bool gentle = grid.slope(2 * i, 2 * k) < kSteepestWithHalves || stack.groundBlocks == kSeaLevel;
            if (pos.level == 1 && gentle && !wet && halves % 2 != 0) {
                stack.groundCells = halves >> 1;
                stack.thin = snowy ? snowySlab_ : covers_[static_cast<int>(cover)].slab;
            }
            stack.thinCell = stack.groundCells;
            if (pos.level <= kLastLevelWithTrees && cavesOpen(stack.groundBlocks, forestAt(x, z, height))) {
                stack.hollow = hollowCells({x, stack.groundCells * size - size / 2 - offset.y, z}, size);
                if (stack.isHollow(stack.groundCells - 1)) stack.thin = kAir;
            }
            if (!shelter) continue;
            stack.headroom = static_cast<std::uint8_t>(std::max(shelter->corner.y - stack.groundBlocks, 0));
            stack.thin = roof_;
            stack.thinCell = std::max((shelter->corner.y + offset.y) >> pos.level, stack.groundCells);
        }
    }
    if (pos.level <= kLastLevelWithTrees) {
        forEachTree(firstX, firstZ, SectionCells::kSide * size,
                    [&](const Tree& tree) { column.trees.push_back(tree); });
    }
    return column;
}

std::shared_ptr<const BuiltinSource::CoarseColumn> BuiltinSource::stampCoarse(const SectionPos& pos,
                                                                              const glm::ivec3& offset,
                                                                              int highestWater,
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
    const int sea = highestWater - base;
    const int floor = (offset.y >> pos.level) - base;
    for (int z = -1; z <= kSectionSize; ++z) {
        for (int x = -1; x <= kSectionSize; ++x) {
            const CoarseColumn::Stack& stack = column->stacks[z + 1][x + 1];
            const bool wet = stack.groundBlocks < kSeaLevel;
            const int top = std::min(stack.groundCells - 1 - base, wet ? std::max(sea - 1, floor) : INT_MAX);
            const BlockId ground = wet && top >= sea ? kWaterStandIn : stack.ground;
            for (int y = first; y <= std::min(std::max(top, sea), kSectionSize); ++y) {
                cells.at(x, y, z) = y > top ? kWater : y >= top - 1 ? ground : kStone;
                if (stack.isHollow(base + y)) cells.at(x, y, z) = kAir;
            }
            const int thin = stack.thinCell - base;
            if (stack.thin != kAir && thin >= -1 && thin <= kSectionSize) cells.at(x, thin, z) = stack.thin;
        }
    }
    for (const Tree& tree : column->trees) {
        if (tree.foot.y > origin.y + (kSectionSize + 1) * size || tree.foot.y + tree.height < origin.y - size) continue;
        stampTree(tree, origin, pos.level, [&](const glm::ivec3& p, BlockId id) {
            if (glm::any(glm::lessThan(p, glm::ivec3(-1))) || glm::any(glm::greaterThan(p, glm::ivec3(kSectionSize))))
                return;
            BlockId& cell = cells.at(p.x, p.y, p.z);
            const CoarseColumn::Stack& stack = column->stacks[p.z + 1][p.x + 1];
            if (cell == kAir || (cell == stack.thin && cell != roof_)) cell = id;
        });
    }
    return column;
}

bool BuiltinSource::fillCoarse(const SectionPos& pos, const glm::ivec3& offset, SectionCells& cells) const {
    // As in terracull::downsample(), a sea of cubes that ends within a cell sinks to the one beneath.
    const bool sinks = (kSeaLevel + offset.y) % (1 << pos.level) != 0;
    return stampCoarse(pos, offset, seaCell(offset, pos.level) - (sinks ? 1 : 0), cells) != nullptr;
}

bool BuiltinSource::fillCoarseLook(const SectionPos& pos, const glm::ivec3& offset, SectionCells& cells,
                                   terracull::SectionChannels& light) const {
    const std::shared_ptr<const CoarseColumn> column = stampCoarse(pos, offset, seaCell(offset, pos.level), cells);
    if (!column) return false;
    if (looks_) {
        lightCoarse(pos, offset, *column, cells, light);
    } else {
        light.values.fill(channelsOf(kDaylight));
    }
    LookTable& looks = table_.looks();
    fillDistantBlocks(looks, cells);

    const int sea = seaCell(offset, pos.level);
    const int y = sea - pos.y * kSectionSize;
    if (y < -1 || y > kSectionSize) return true;
    const int wholeBlocks = kSeaLevel - 1 + offset.y - sea * (1 << pos.level);
    const BlockId surface = looks.waterAtHeight((16 * wholeBlocks + kSourceSixteenths) >> pos.level);
    BlockId* layer = &cells.at(-1, y, -1);
    std::replace(layer, layer + SectionCells::kSide * SectionCells::kSide, looks.distant(kWater), surface);
    return true;
}

// As castLight(), a level is lost for each block of water, of leaves, or of air under a roof.
void BuiltinSource::lightCoarse(const SectionPos& pos, const glm::ivec3& offset, const CoarseColumn& column,
                                const SectionCells& cells, terracull::SectionChannels& light) const {
    const int size = 1 << pos.level;
    const std::span<const Appearance> looks = table_.appearances();
    for (int z = -1; z <= kSectionSize; ++z) {
        for (int x = -1; x <= kSectionSize; ++x) {
            const CoarseColumn::Stack& stack = column.stacks[z + 1][x + 1];
            int leaves = 0;
            for (int y = kSectionSize; y >= -1; --y) {
                const int cell = pos.y * kSectionSize + y;
                const BlockId id = cells.at(x, y, z);
                int lost = leaves;
                if (stack.thin == roof_ && cell < stack.thinCell)
                    lost += cell <= stack.groundCells ? stack.headroom : (stack.thinCell - cell) * size;
                for (int over = cell + 1; stack.isHollow(cell) && over < stack.groundCells; ++over)
                    lost += stack.isHollow(over) ? 0 : kRockFade * size;
                if (id == kWater) {
                    // The bed is lit by its true depth, however far rounding has moved it.
                    const int block = cell == stack.groundCells ? stack.groundBlocks : (cell + 1) * size - offset.y - 1;
                    lost += std::max(kSeaLevel - block, 1);
                }
                if (looks[id].kind == BlockKind::Leaves) leaves += size;
                light.at(x, y, z) = channelsOf(makeLight(std::max(kMaxLightLevel - lost, 0), 0));
            }
        }
    }
}

}  // namespace viewer
