#include "world/block_shapes.hpp"
#include "world/look_cells.hpp"
#include "world/noise.hpp"

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;

/// Calls visit(cell, id) for those in the section and its shell.
template <typename Visit>
void forEachUnusualBlock(const Surroundings& around, Visit visit) {
    for (int i = 0; i < 9; ++i) {
        const glm::ivec2 corner = glm::ivec2(i % 3 - 1, i / 3 - 1) * kSectionSize;
        const Surroundings::Place place = around.place(corner.x, corner.y);
        if (place.look == nullptr) continue;
        const std::vector<UnusualBlock>& blocks = place.look->unusual;
        auto block = std::partition_point(blocks.begin(), blocks.end(),
                                          [&](const UnusualBlock& b) { return b.y < around.columnY(-1); });
        for (; block != blocks.end() && block->y <= around.columnY(kSectionSize); ++block) {
            // The place of a mirrored column's corner is 15, and otherwise 0.
            const std::array cell{corner.x + (block->x ^ place.x), block->y - around.columnY(0),
                                  corner.y + (block->z ^ place.z)};
            if (inShell(cell)) visit(cell, block->look);
        }
    }
}

/// Which of its variants the block at `cell` takes.
int variantAt(const glm::ivec3& cell, const terracull::SectionPos& pos, const LookTable& table,
              const SectionCells& cells) {
    const auto traitsAt = [&](const glm::ivec3& p) -> const LookTraits& {
        return table.traits(cells.at(p.x, p.y, p.z));
    };
    const LookTraits& own = traitsAt(cell);
    int variant = 0;
    if (own.snowLayers > 0) {
        for (std::size_t side = 0; side < kSnowSides.size(); ++side) {
            const int facing = static_cast<int>(kSnowSides[side]);
            glm::ivec3 next = cell;
            next[facing % 3] += facing < 3 ? 1 : -1;
            if (traitsAt(next).snowLayers < own.snowLayers) variant |= 1 << side;
        }
        return variant;
    }
    // Y is left out, so that the parts of a tall plant stay in line.
    variant = static_cast<int>(hash(pos.x * kSectionSize + cell.x, -8, pos.z * kSectionSize + cell.z) % own.offsets);
    return own.sways && traitsAt(cell + glm::ivec3(0, 1, 0)).sways ? variant + own.offsets : variant;
}

}  // namespace

void fitVariants(const terracull::SectionPos& pos, const LookTable& table, SectionCells& cells) {
    for (int y = 0; y < kSectionSize; ++y) {
        for (int z = 0; z < kSectionSize; ++z) {
            for (int x = 0; x < kSectionSize; ++x) {
                BlockId& id = cells.at(x, y, z);
                if (table.traits(id).varies()) id = static_cast<BlockId>(id + variantAt({x, y, z}, pos, table, cells));
            }
        }
    }
}

bool fillLookBlocks(const Surroundings& around, const terracull::SectionPos& pos, const LookEdits& edits,
                    LookTable& table, SectionCells& cells) {
    // Most sections have no plant, snow or partial block, and so need no further pass.
    bool anyVaries = false;
    bool anyBorrows = false;
    const auto noted = [&](BlockId id) {
        anyVaries |= table.traits(id).varies();
        anyBorrows |= table.traits(id).borrowsLight;
        return id;
    };
    const auto put = [&](const std::array<int, 3>& cell, BlockId id) {
        cells.at(cell[0], cell[1], cell[2]) = noted(id);
    };
    convertIds(cells, [&](BlockId plain) { return noted(table.usual(plain)); });
    forEachUnusualBlock(around, put);
    for (const auto& [cell, id] : edits) {
        if (inShell(cell)) put(cell, id);
    }
    if (anyVaries) fitVariants(pos, table, cells);
    return anyBorrows;
}

void fillDistantBlocks(LookTable& table, SectionCells& cells) {
    convertIds(cells, [&](BlockId plain) { return table.usual(plain); });
}

}  // namespace viewer
