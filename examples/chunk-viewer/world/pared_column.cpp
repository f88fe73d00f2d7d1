#include "world/pared_column.hpp"

#include <algorithm>

namespace viewer {
namespace {

/// What the eight blocks of a coarse cell are.
struct Census {
    std::uint8_t air = 0;
    std::uint8_t solid = 0;
    std::uint8_t plants = 0;
    std::uint8_t leaves = 0;
    std::uint8_t lamps = 0;  ///< Of `solid`.

    /// Water, snow and the like would be left hanging if the rock went.
    [[nodiscard]] bool isBare() const { return air + solid + plants == 8; }
};

class Parer {
public:
    Parer(const Column& column, const BlockTable& table)
        : column_(column),
          palette_(table.palette()),
          looks_(table.appearances()),
          cells_(static_cast<std::size_t>(column.sectionCount) * kCellsOfSection) {}

    Column run() {
        for (std::size_t i = 0; i < cells_.size(); ++i) cells_[i] = count(cornerOf(i));
        Column pared{
            .firstSection = column_.firstSection, .sectionCount = column_.sectionCount, .pages = column_.pages};
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            const Census& cell = cells_[i];
            const glm::ivec3 corner = cornerOf(i);
            if (cell.leaves > 0 && cell.air > 4) dropLeaves(corner, pared);
            if (cell.solid == 2 && cell.isBare() && !touchesMassSideways(corner) && takePillar(corner, pared)) continue;
            const bool mostlyOpen = cell.solid > 0 && (cell.solid < 4 || (cell.solid == 4 && hangs(corner)));
            if (mostlyOpen && cell.lamps < 2 && cell.isBare() && at(corner + glm::ivec3(0, 2, 0)).isBare() &&
                (cell.solid == 1 || touchesMass(corner)))
                dropRock(corner, pared);
        }
        return pared;
    }

private:
    static constexpr std::size_t kCellsOfSection = kSectionBlocks / 8;
    static constexpr int kLeastMass = 6;

    [[nodiscard]] glm::ivec3 cornerOf(std::size_t i) const {
        return glm::ivec3(0, column_.bottom(), 0) + 2 * glm::ivec3(i % 8, i / 64, i / 8 % 8);
    }
    /// Outside the column is air.
    [[nodiscard]] Census at(const glm::ivec3& corner) const {
        const glm::ivec3 p = (corner - glm::ivec3(0, column_.bottom(), 0)) / 2;
        const bool inside = std::min({p.x, p.y, p.z}) >= 0 && std::max(p.x, p.z) < 8 && corner.y < column_.top();
        return inside ? cells_[(p.y * 8 + p.z) * 8 + p.x] : Census{.air = 8};
    }
    static glm::ivec3 blockOf(const glm::ivec3& corner, int i) {
        return corner + glm::ivec3(i & 1, i >> 2, i >> 1 & 1);
    }

    [[nodiscard]] bool isSolid(BlockId id) const { return isSolidCube(palette_.materials[id]); }
    [[nodiscard]] bool isLeaves(BlockId id) const {
        const terracull::Material& material = palette_.materials[id];
        return material.layer == terracull::Layer::Cutout && material.solidStandIn;
    }

    [[nodiscard]] Census count(const glm::ivec3& corner) const {
        Census census;
        for (int i = 0; i < 8; ++i) {
            const glm::ivec3 p = blockOf(corner, i);
            const BlockId id = column_.cell(p.x, p.y, p.z);
            if (id == kAir) {
                ++census.air;
            } else if (isSolid(id)) {
                ++census.solid;
                census.lamps += looks_[id].emissive() ? 1 : 0;
            } else if (isLeaves(id)) {
                ++census.leaves;
            } else if (palette_.materials[id].layer == terracull::Layer::Cutout) {
                ++census.plants;
            }
        }
        return census;
    }

    [[nodiscard]] bool massAlong(const glm::ivec3& corner, const glm::ivec3& axis) const {
        return std::max(at(corner + 2 * axis).solid, at(corner - 2 * axis).solid) >= kLeastMass;
    }
    [[nodiscard]] bool touchesMassSideways(const glm::ivec3& corner) const {
        return massAlong(corner, {1, 0, 0}) || massAlong(corner, {0, 0, 1});
    }
    [[nodiscard]] bool touchesMass(const glm::ivec3& corner) const {
        return touchesMassSideways(corner) || massAlong(corner, {0, 1, 0});
    }

    /// A floor that half fills its cell rises, so a ceiling must too, or caves would close.
    [[nodiscard]] bool hangs(const glm::ivec3& corner) const {
        const glm::ivec3 up(0, 2, 0);
        return at(corner).lamps == 0 && at(corner + up).solid >= kLeastMass && at(corner - up).solid < 4;
    }

    /// Returns whether the cell's rock is a piece of a pillar.
    bool takePillar(const glm::ivec3& corner, Column& pared) const {
        for (int i = 0; i < 4; ++i) {
            const glm::ivec3 p = blockOf(corner, i);
            if (!isSolid(column_.cell(p.x, p.y, p.z)) || !isSolid(column_.cell(p.x, p.y + 1, p.z))) continue;
            pared.pillars.push_back({static_cast<std::int16_t>(p.y), static_cast<std::uint8_t>(p.x),
                                     static_cast<std::uint8_t>(p.z), column_.cell(p.x, p.y + 1, p.z)});
            pared.cell(p.x, p.y, p.z) = pared.cell(p.x, p.y + 1, p.z) = kAir;
            return true;
        }
        return false;
    }

    void dropLeaves(const glm::ivec3& corner, Column& pared) const {
        for (int i = 0; i < 8; ++i) {
            const glm::ivec3 p = blockOf(corner, i);
            if (isLeaves(pared.cell(p.x, p.y, p.z))) pared.cell(p.x, p.y, p.z) = kAir;
        }
    }

    /// What was on top goes to the block that is bared, so that grass stays grass.
    void dropRock(const glm::ivec3& corner, Column& pared) const {
        for (int i = 0; i < 8; ++i) {
            const glm::ivec3 p = blockOf(corner, i);
            const BlockId id = std::exchange(pared.cell(p.x, p.y, p.z), kAir);
            if (isSolid(id) && isSolid(pared.at(p.x, corner.y - 1, p.z))) pared.cell(p.x, corner.y - 1, p.z) = id;
        }
    }

    const Column& column_;
    terracull::Palette palette_;
    std::span<const Appearance> looks_;
    std::vector<Census> cells_;
};

}  // namespace

Column paredColumn(const Column& column, const BlockTable& table) {
    return Parer(column, table).run();
}

}  // namespace viewer
