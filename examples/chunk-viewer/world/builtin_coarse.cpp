// The cells and light of the built-in world's levels of detail.
#include "world/builtin_light.hpp"
#include "world/builtin_source.hpp"
#include "world/look_cells.hpp"

#include <algorithm>
#include <climits>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionPos;

/// Light is smoothed over whole cells, which would make a crown's shade paler than it is nearby.
constexpr float kShadeDepth = 1.25F;

/// How much of seaCell() the sea fills, where it fills `ofBlock` sixteenths of its highest block.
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
                cells.at(x, y, z) = y > top ? kWater : y >= top - kSoilDepth ? ground : kStone;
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

BuiltinSource::Shores BuiltinSource::shoresOf(BlockTable& table, int ofBlock) {
    const BlockId sand = table.named("terracull:sand_slab");
    Shores shores{};
    for (int level = 1; level <= 2; ++level) {
        // An offset is whole sections, so it moves the sea by whole cells of these levels.
        const int layers = seaSixteenths({}, level, 16) * kSnowLayers / 16;
        const BlockId water = distantWaterAtHeight(seaSixteenths({}, level, ofBlock));
        for (int quarters = 1; quarters < kShoreVariants - 1; ++quarters)
            shores[level - 1][quarters] = table.shaped(sand, shoreShapes(layers, quarters), water);
    }
    return shores;
}

void BuiltinSource::stampShore(const SectionPos& pos, const glm::ivec3& offset, const CoarseColumn& column,
                               const Shores& shores, SectionCells& cells) {
    const int y = seaCell(offset, pos.level) - pos.y * kSectionSize;
    if (y < -1 || y > kSectionSize) return;
    for (int z = -1; z <= kSectionSize; ++z) {
        for (int x = -1; x <= kSectionSize; ++x) {
            const int quarters = column.stacks[z + 1][x + 1].shore;
            if (quarters != 0 && cells.at(x, y, z) == kWater) cells.at(x, y, z) = shores.at(pos.level - 1)[quarters];
        }
    }
}

bool BuiltinSource::fillCoarse(const SectionPos& pos, const glm::ivec3& offset, SectionCells& cells) const {
    const std::shared_ptr<const CoarseColumn> column = stampCoarse(pos, offset, cells);
    if (!column) return false;
    stampShore(pos, offset, *column, plainShores_, cells);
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
    stampShore(pos, offset, *column, lookShores_, cells);
    LookTable& looks = table_.looks();
    fillDistantBlocks(looks, cells);
    lowerSea(pos, offset, looks.usual(kWater), looks.waterAtHeight(seaSixteenths(offset, pos.level, kSourceSixteenths)),
             cells);
    return true;
}

// As castLight(), a level is lost for each block of water, of leaves, or of air under a roof.
void BuiltinSource::lightCoarse(const SectionPos& pos, const glm::ivec3& offset, const CoarseColumn& column,
                                const SectionCells& cells, terracull::SectionChannels& light) const {
    const int size = 1 << pos.level;
    const float shadePerLeaf = std::ldexp(kShadeDepth, -2 * pos.level);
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
                auto lost = static_cast<int>(std::lround(shadePerLeaf * static_cast<float>(leaves)));
                if (stack.roofed && cell < stack.thinCell)
                    lost += cell <= stack.groundCells ? stack.headroom : (stack.thinCell - cell) * size;
                for (int over = cell + 1; stack.isHollow(cell) && over < stack.groundCells; ++over)
                    lost += stack.isHollow(over) ? 0 : kRockFade * size;
                if (id == kWater) {
                    // The bed is lit by its true depth, however far rounding has moved it. A surface that lies low in
                    // its cell takes much of that cell's light, which is therefore the air's.
                    const int block = cell == stack.groundCells ? stack.groundBlocks : (cell + 1) * size - offset.y - 1;
                    const bool surface =
                        cell == seaCell(offset, pos.level) && (cell != stack.groundCells || stack.shore != 0);
                    lost += surface ? 0 : std::max(kSeaLevel - block, 1);
                }
                light.at(x, y, z) = channelsOf(makeLight(std::max(kMaxLightLevel - lost, 0), 0));
            }
        }
    }
}

}  // namespace viewer
