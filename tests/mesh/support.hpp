#pragma once

#include <terracull/mesh.hpp>

#include <algorithm>
#include <random>
#include <string>

namespace terracull::test {

/// The name of the error that `call` throws.
template <typename Call>
std::string errorOf(const Call& call) {
    try {
        call();
    } catch (const Error& error) {
        return errorName(error.code());
    }
    return "no error";
}

/// Seeded, and the same with every standard library.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}
    int below(int limit) { return static_cast<int>(engine_() % static_cast<std::uint32_t>(limit)); }

private:
    std::mt19937 engine_;
};

enum Block : BlockId {
    kAir,
    kStone,
    kStoneTwin,  ///< Another id with the look of stone.
    kGrass,
    kTwoSidedStone,
    kLeaves,
    kBars,
    kWater,
    kGlass,
    kSlime,
    kPlant,
    kSlab,
    kLowWater,
    kSolidWater,
    kBlockCount
};

inline std::vector<Material> testMaterials() {
    using enum Material::Form;
    const auto all = [](std::uint32_t data) { return std::array{data, data, data, data, data, data, data}; };
    std::vector<Material> materials(kBlockCount);
    materials[kStone] = materials[kStoneTwin] = {.form = Cube, .data = all(1)};
    materials[kGrass] = {.form = Cube, .data = {2, 3, 4, 5, 1, 7, 0}};
    materials[kTwoSidedStone] = {.form = Cube, .doubleSided = true, .data = all(1)};
    materials[kLeaves] = {.form = Cube, .layer = Layer::Cutout, .joins = false, .data = all(1), .solidStandIn = kGrass};
    materials[kBars] = {.form = Cube, .layer = Layer::Cutout, .doubleSided = true, .data = all(8)};
    materials[kWater] = {
        .form = Cube, .layer = Layer::Translucent, .doubleSided = true, .data = all(9), .solidStandIn = kSolidWater};
    materials[kGlass] = {.form = Cube, .layer = Layer::Translucent, .data = all(10)};
    materials[kSlime] = {.form = Cube, .layer = Layer::Translucent, .joins = false, .data = all(10)};
    materials[kPlant] = {.form = Shapes, .layer = Layer::Cutout, .doubleSided = true, .data = all(11), .shapeCount = 1};
    materials[kSlab] = {.form = Shapes, .data = {0, 0, 0, 0, 0, 0, 12}, .firstShape = 1, .shapeCount = 6};
    materials[kLowWater] = {.form = Shapes,
                            .layer = Layer::Translucent,
                            .data = all(13),
                            .firstShape = 2,
                            .shapeCount = 2,
                            .solidStandIn = kSolidWater};
    materials[kSolidWater] = {.form = Cube, .data = all(14)};
    return materials;
}

/// Shape 0 is never hidden, and shape 1 + f is hidden from side f.
inline std::vector<Shape> testShapes() {
    std::vector<Shape> shapes(1);
    for (int side = 0; side < 6; ++side) shapes.push_back({.hiddenBy = static_cast<Facing>(side)});
    return shapes;
}

struct TestPalette {
    std::vector<Material> materials = testMaterials();
    std::vector<Shape> shapes = testShapes();

    operator Palette() const { return {materials, shapes}; }
};

/// Both corners are inclusive.
inline void fillBox(SectionCells& cells, glm::ivec3 low, glm::ivec3 high, std::uint16_t value) {
    for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
            for (int x = low.x; x <= high.x; ++x) cells.at(x, y, z) = value;
        }
    }
}

inline glm::ivec3 unit(int axis) {
    glm::ivec3 result(0);
    result[axis % 3] = 1;
    return result;
}

inline glm::ivec3 normalOf(int facing) {
    return facing < 3 ? unit(facing) : -unit(facing);
}

/// The cell whose MeshOptions::light a face that only `closed` keeps must have.
inline glm::ivec3 buriedLightFrom(const SectionCells& blocks, const Palette& palette, glm::ivec3 cell, int facing,
                                  const SectionCells* light) {
    const auto open = [&](glm::ivec3 p) {
        const Material& material = palette.materials[blocks.at(p.x, p.y, p.z)];
        return material.form != Material::Form::Cube || material.layer != Layer::Solid;
    };
    for (glm::ivec3 p = cell + unit(1); facing % 3 != 1 && p.y <= 16; ++p.y) {
        if (open(p)) return p;
        if (open(p + normalOf(facing))) return p + normalOf(facing);
    }
    const glm::ivec3 front = cell + normalOf(facing);
    for (int i = 0; light != nullptr && i < 18 * 18 * 18; ++i) {
        const glm::ivec3 p(i % 18 - 1, 16 - i / 324, 16 - i / 18 % 18);
        if (open(p)) return light->at(p.x, p.y, p.z) > light->at(front.x, front.y, front.z) ? p : front;
    }
    return front;
}

/// Overlapping boxes give large faces to merge, and specks break them up.
inline SectionCells randomCells(Random& random, int values, int specks) {
    SectionCells cells;
    for (int box = 0; box < 14; ++box) {
        glm::ivec3 low;
        glm::ivec3 high;
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::max(random.below(22) - 6, -1);
            high[axis] = std::min(low[axis] + random.below(18), 16);
        }
        fillBox(cells, low, high, random.below(values));
    }
    for (int i = 0; i < specks; ++i) cells.values[random.below(int(cells.values.size()))] = random.below(values);
    return cells;
}

}  // namespace terracull::test
