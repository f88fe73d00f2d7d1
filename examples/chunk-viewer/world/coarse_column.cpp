#include "world/coarse_column.hpp"

#include "world/block_shapes.hpp"
#include "world/look_table.hpp"
#include "world/pared_column.hpp"

#include <algorithm>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionCells;
using terracull::SectionChannels;

/// Halving never looks sideways, so four lengths of a column, each two children tall, go through it side by side.
constexpr int kHalvedLength = 2 * kSectionSize;

/// Snow that shares its cell with the ground moves up a cell, which may lie in the next section.
bool needsRoomAbove(const Column& fine, const terracull::Palette& palette) {
    bool cubes = false;
    bool shapes = false;
    for (int i = 0; fine.sectionCount > 0 && i < 2 * fine.side() * fine.side(); ++i) {
        const BlockId id = fine.cell(i / 2 % fine.side(), fine.top() - 1 - i % 2, i / 2 / fine.side());
        cubes |= palette.materials[id].form == terracull::Material::Form::Cube;
        shapes |= palette.materials[id].form == terracull::Material::Form::Shapes;
    }
    return cubes && shapes;
}

class ColumnHalver {
public:
    ColumnHalver(const Column& fine, const BlockTable& table, Ids ids)
        : fine_(fine), table_(table), lit_(ids == Ids::Look), plainPalette_(table.palette()), light_(lit_ ? 8 : 0) {}

    Column run() {
        if (fine_.level == 0) pared_ = paredColumn(fine_, table_);
        Column coarse{.level = fine_.level + 1, .complete = fine_.complete, .distant = fine_.distant};
        const bool room = needsRoomAbove(fine_, fine_.level == 0 ? plainPalette_ : palette());
        coarse.allocate(fine_.firstSection, fine_.firstSection + fine_.sectionCount - (room ? 0 : 1));
        if (lit_) coarse.allocateLight();
        for (int bottom = coarse.bottom(); bottom < coarse.top(); bottom += 2 * kHalvedLength) halve(bottom, coarse);
        coarse.pillars = (pared_ ? *pared_ : fine_).pillars;
        standPillars(coarse);
        return coarse;
    }

private:
    [[nodiscard]] terracull::Palette palette() const { return lit_ ? table_.lookPalette() : table_.palette(); }

    void copyIds(int y, int z, BlockId* to) const {
        BlockId from = kAir;
        BlockId converted = kAir;
        for (int x = 0; x < fine_.side(); ++x) {
            const BlockId id = (pared_ ? *pared_ : fine_).at(x, y, z);
            if (id != from) converted = fine_.level > 0 ? id : idToHalve(id, table_, lit_ ? Ids::Look : Ids::Plain);
            from = id;
            to[x] = converted;
        }
    }

    void copyLightOf(int y, int z, const BlockId* ids, std::uint32_t* to) const {
        if (fine_.level > 0 || !fine_.look) {
            for (int x = 0; x < fine_.side(); ++x) to[x] = channelsOf(fine_.coarseLight(x, y, z));
            return;
        }
        const Light* own = fine_.look->light.row(y, z);
        const Light* above = fine_.look->light.row(y + 1, z);
        const LookTable& looks = table_.looks();
        for (int x = 0; x < kSectionSize; ++x) {
            const bool pared = own[x] == 0 && ids[x] == kAir && fine_.at(x, y, z) != kAir;
            const bool borrows = own[x] == 0 && looks.traits(ids[x]).borrowsLight;
            to[x] = channelsOf(pared ? brightestInCell(x, y, z) : borrows ? above[x] : own[x]);
        }
    }

    /// Of the coarse cell that holds a block of level 0.
    [[nodiscard]] Light brightestInCell(int x, int y, int z) const {
        Light light = 0;
        for (int i = 0; i < 8; ++i)
            light = brighter(light, fine_.look->light.row(y ^ i >> 2, z ^ (i >> 1 & 1))[x ^ (i & 1)]);
        return light;
    }

    /// Writes up to four lengths of `coarse`, from `bottom`.
    void halve(int bottom, Column& coarse) {
        std::array<const SectionCells*, 8> blocks{};
        std::array<const SectionChannels*, 8> light{};
        for (int child = 0; child < 8; ++child) {
            const int length = (child & 1) + (child >> 2) * 2;
            const int base = 2 * bottom + length * kHalvedLength + (child >> 1 & 1) * kSectionSize;
            if (base >= 2 * coarse.top()) continue;
            blocks[child] = &blocks_[child];
            if (lit_) light[child] = &light_[child];
            for (int y = -1; y <= kSectionSize; ++y) {
                for (int z = 0; z < fine_.side(); ++z) {
                    copyIds(base + y, z, &blocks_[child].at(0, y, z));
                    if (lit_) copyLightOf(base + y, z, &blocks_[child].at(0, y, z), &light_[child].at(0, y, z));
                }
            }
        }
        // Only now does the palette cover the ids.
        const SectionCells halved = terracull::downsample(blocks, palette());
        forEachCell(bottom, coarse, [&](const glm::ivec3& to, std::size_t from) {
            coarse.cell(to.x, to.y, to.z) = halved.values[from];
        });
        if (!lit_) return;
        const SectionChannels halvedLight = terracull::downsampleLight(blocks, light, palette(), 0);
        forEachCell(bottom, coarse, [&](const glm::ivec3& to, std::size_t from) {
            coarse.setCoarseLight(to.x, to.y, to.z, lightOf(halvedLight.values[from]));
        });
    }

    /// As cubes they would double in width with each level. A cell has the piece that reaches its middle.
    void standPillars(Column& coarse) const {
        const int size = 1 << coarse.level;
        for (const PillarPiece& piece : coarse.pillars) {
            BlockId& cell = coarse.cell(piece.x >> coarse.level, piece.y >> coarse.level, piece.z >> coarse.level);
            if (cell != kAir || (piece.y & (size - 1)) / 2 != size / 4) continue;
            const BlockId id = table_.shaped(piece.plain, pillarShapes(piece.x, piece.z, coarse.level));
            cell = lit_ ? table_.looks().usual(id) : id;
        }
    }

    /// Calls visit(cell of the column, index in the halved section).
    template <typename Visit>
    static void forEachCell(int bottom, const Column& coarse, Visit visit) {
        for (int y = 0; y < std::min(2 * kHalvedLength, coarse.top() - bottom); ++y) {
            const int length = y / kSectionSize;
            const glm::ivec2 corner = glm::ivec2(length & 1, length >> 1) * (kSectionSize / 2);
            for (int z = 0; z < coarse.side(); ++z) {
                for (int x = 0; x < coarse.side(); ++x)
                    visit({x, bottom + y, z}, SectionCells::index(corner.x + x, y % kSectionSize, corner.y + z));
            }
        }
    }

    const Column& fine_;
    const BlockTable& table_;
    bool lit_;
    terracull::Palette plainPalette_;
    std::optional<Column> pared_;
    std::vector<SectionCells> blocks_ = std::vector<SectionCells>(8);
    std::vector<SectionChannels> light_;
};

}  // namespace

BlockId idToHalve(BlockId plain, const BlockTable& table, Ids ids) {
    const terracull::Material& material = table.palette().materials[plain];
    if (material.layer == terracull::Layer::Cutout) plain = material.solidStandIn.value_or(plain);
    if (ids == Ids::Look) return table.looks().usual(plain);
    return plain == kWater ? kDistantWater : plain;
}

Column halveColumn(const Column& fine, const BlockTable& table, Ids ids) {
    return ColumnHalver(fine, table, ids).run();
}

}  // namespace viewer
