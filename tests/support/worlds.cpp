#include "support/worlds.hpp"

#include <cmath>

namespace terracull::test {
namespace {

std::uint64_t keyOf(const glm::ivec3& section) {
    return sectionKey({section.x, section.y, section.z});
}

std::size_t indexOf(const glm::ivec3& block) {
    return (block.y & 15) * 256 + (block.z & 15) * 16 + (block.x & 15);
}

template <typename Visit>
void forEach(const glm::ivec3& low, const glm::ivec3& high, Visit visit) {
    for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
            for (int x = low.x; x <= high.x; ++x) visit(glm::ivec3(x, y, z));
        }
    }
}

std::vector<Material> makeMaterials() {
    std::vector<Material> materials(kBlockCount);
    for (BlockId id = kStone; id < kBlockCount; ++id) {
        materials[id].form = Material::Form::Cube;
        materials[id].layer = id >= kWater ? Layer::Translucent : Layer::Solid;
        materials[id].data.fill(id);
    }
    materials[kLeaves].layer = materials[kGrate].layer = materials[kPlant].layer = Layer::Cutout;
    materials[kGrate].doubleSided = materials[kPlant].doubleSided = true;
    materials[kPlant].form = materials[kRamp].form = Material::Form::Shapes;
    materials[kPlant].shapeCount = materials[kRamp].shapeCount = materials[kRamp].firstShape = 2;
    return materials;
}

}  // namespace

const Palette& palette() {
    static const std::vector<Material> materials = makeMaterials();
    static const std::array<Shape, 4> shapes{{{{0, 0, 0}, {1, 0, 1}, {0, 1, 0}},
                                              {{0, 0, 1}, {1, 0, -1}, {0, 1, 0}},
                                              {{0, 0, 0}, {0, 0, 1}, {0.5F, 0.75F, 0}},
                                              {{0.5F, 0.75F, 0}, {0, 0, 1}, {0.5F, 0, 0}}}};
    static const Palette tables{materials, shapes};
    return tables;
}

// SplitMix64.
std::uint64_t Random::next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

const World::Blocks* World::find(const glm::ivec3& section) const {
    const auto found = sections_.find(keyOf(section));
    return found == sections_.end() ? nullptr : &found->second;
}

BlockId World::at(const glm::ivec3& block) const {
    const Blocks* blocks = find(block >> 4);
    return blocks != nullptr ? (*blocks)[indexOf(block)] : BlockId{kAir};
}

World& World::fill(const glm::ivec3& low, const glm::ivec3& high, BlockId block) {
    forEach(low >> 4, high >> 4, [&](const glm::ivec3& section) {
        if (block == kAir && find(section) == nullptr) return;
        Blocks& blocks = sections_[keyOf(section)];
        forEach(glm::max(low, section * 16), glm::min(high, section * 16 + 15),
                [&](const glm::ivec3& position) { blocks[indexOf(position)] = block; });
    });
    forEach((low - 1) >> 4, (high + 1) >> 4, [&](const glm::ivec3& section) { edited_.insert(keyOf(section)); });
    return *this;
}

World& World::rubble(const glm::ivec3& section, BlockId block) {
    forEach(glm::ivec3(0), glm::ivec3(4), [&](const glm::ivec3& step) { set(section * 16 + 1 + step * 3, block); });
    return *this;
}

SectionCells World::cells(const SectionPos& pos) const {
    SectionCells result;
    const int sectionSize = 1 << pos.level;
    glm::ivec3 section(INT32_MAX);
    const Blocks* blocks = nullptr;
    forEach(glm::ivec3(-1), glm::ivec3(16), [&](const glm::ivec3& cell) {
        const glm::ivec3 block = originOf(pos) + cell * sectionSize + sectionSize / 2;
        if (section != block >> 4) {
            section = block >> 4;
            blocks = find(section);
        }
        if (blocks != nullptr) result.at(cell.x, cell.y, cell.z) = (*blocks)[indexOf(block)];
    });
    return result;
}

SectionMesh World::mesh(const SectionPos& pos, const MeshOptions& options) const {
    return meshSection(cells(pos), palette(), options);
}

std::vector<SectionPos> World::sections() const {
    std::vector<SectionPos> positions;
    positions.reserve(sections_.size());
    for (const auto& [key, blocks] : sections_) positions.push_back(sectionPos(key));
    return positions;
}

std::vector<SectionPos> World::takeEdited() {
    std::vector<SectionPos> positions;
    for (const std::uint64_t key : edited_) {
        if (sections_.contains(key)) positions.push_back(sectionPos(key));
    }
    edited_.clear();
    return positions;
}

World hills(int radius, std::uint64_t seed) {
    Random random(seed);
    World world;
    const int edge = radius * 16;
    const glm::dvec3 phase = random.point(glm::dvec3(0), glm::dvec3(6));
    forEach({-edge, 0, -edge}, {edge - 1, 0, edge - 1}, [&](const glm::ivec3& column) {
        const int x = column.x;
        const int z = column.z;
        const auto top =
            static_cast<int>(2 + 4 * std::sin((x >> 1) * 0.25 + phase.x) + 3 * std::sin((z >> 1) * 0.3 + phase.z));
        world.fill({x, -32, z}, {x, top, z}, kStone);
        if (top < -1) {
            world.fill({x, top + 1, z}, {x, -1, z}, kWater);
        } else if (random.chance(0.03)) {
            world.set({x, top + 1, z}, random.pick({kPlant, kPlant, kRamp, kGrate, kGlass}));
        } else if (random.chance(0.004)) {
            world.fill({x, top + 3, z}, {x + 1, top + 4, z + 1}, kLeaves).fill({x, top, z}, {x, top + 3, z}, kDirt);
        }
    });
    for (int cave = 0; cave < radius * radius * 150; ++cave) {
        const glm::ivec3 corner(random.point({2 - edge, -30, 2 - edge}, {edge - 5, -19, edge - 5}));
        world.fill(corner, corner + glm::ivec3(random.point(glm::dvec3(0), glm::dvec3(3))), kAir);
    }
    return world;
}

SectionMesh meshOfQuads(std::size_t count, Layer layer) {
    std::array<std::vector<Quad>, kLayerCount> quads;
    for (int i = 0; i < static_cast<int>(count); ++i) {
        quads[static_cast<int>(layer)].push_back(packQuad({.cell = {i & 15, i >> 8, (i >> 4) & 15}, .data = kStone}));
    }
    return SectionMesh(std::move(quads));
}

SectionPos childOf(const SectionPos& parent, int child) {
    return {2 * parent.x + (child & 1), 2 * parent.y + (child >> 1 & 1), 2 * parent.z + (child >> 2), parent.level - 1};
}

}  // namespace terracull::test
