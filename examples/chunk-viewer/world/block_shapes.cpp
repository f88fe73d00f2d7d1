#include "world/block_shapes.hpp"

#include <vector>

namespace viewer {
namespace {

using terracull::Bounds;
using terracull::Facing;
using terracull::Layer;
using terracull::Material;
using terracull::Shape;

/// Above this level a pillar widens with its cell, or it would fall between the pixels.
constexpr int kFinestPillarLevel = 2;

class ShapeTable {
public:
    ShapeTable() {
        constexpr float kInset = 0.125F;
        constexpr float kWidth = 1.0F - 2.0F * kInset;
        plant = add({{{kInset, 0, kInset}, {kWidth, 0, kWidth}, {0, 1, 0}},
                     {{kInset, 0, 1.0F - kInset}, {kWidth, 0, -kWidth}, {0, 1, 0}}});
        flats[0] = add({{{0, 0.0625F, 0}, {0, 0, 1}, {1, 0, 0}}});
        post = add(box({{0.375F, 0, 0.375F}, {0.625F, 1, 0.625F}}));
        torch = add(box({{0.4375F, 0, 0.4375F}, {0.5625F, 0.625F, 0.5625F}}));
        for (int upper = 0; upper < 2; ++upper) {
            const float slabY = 0.5F * static_cast<float>(upper);
            const std::vector<Shape> half = box({{0, slabY, 0}, {1, slabY + 0.5F, 1}});
            slabs[upper] = add(half);
            for (int heading = 0; heading < 4; ++heading) {
                Bounds step{{0, 0.5F - slabY, 0}, {1, 1.0F - slabY, 1}};
                (heading % 2 == 0 ? step.min : step.max)[heading < 2 ? 0 : 2] = 0.5F;
                std::vector<Shape> faces = box(step);
                faces.erase(faces.begin() + static_cast<int>(upper == 0 ? Facing::NegY : Facing::PosY));
                faces.insert(faces.end(), half.begin(), half.end());
                stairs[upper][heading] = add(faces);
            }
        }
        for (int layers = 2; layers < kSnowLayers; ++layers) flats[layers - 1] = addSnow(layers, kSnowVariants - 1);
        for (int layers = 1; layers < kSnowLayers; ++layers) {
            for (int sides = 0; sides < kSnowVariants; ++sides) snow[layers - 1][sides] = addSnow(layers, sides);
            for (int quarters = 0; quarters < kShoreVariants; ++quarters)
                shores[layers - 1][quarters] = addShore(layers, quarters);
        }
        addPillars();
        plainCount = shapes.size();
        addOffsetPlants();
    }

    std::vector<Shape> shapes;
    std::size_t plainCount = 0;
    ShapeRun plant, post, torch;
    std::array<ShapeRun, kSnowLayers - 1> flats;  ///< A sheet, then ever deeper snow.
    std::array<ShapeRun, 2> slabs;
    std::array<std::array<ShapeRun, 4>, 2> stairs;
    std::array<ShapeRun, kPlantOffsets> offsetPlants;
    std::array<std::array<ShapeRun, kSnowVariants>, kSnowLayers - 1> snow;
    std::array<std::array<ShapeRun, kShoreVariants>, kSnowLayers - 1> shores;
    std::array<std::vector<ShapeRun>, kFinestPillarLevel> pillars;

private:
    void addPillars() {
        for (int level = 1; level <= kFinestPillarLevel; ++level) {
            const int side = 1 << level;
            const float width = 1.0F / static_cast<float>(side);
            for (int i = 0; i < side * side; ++i) {
                const glm::vec3 corner = glm::vec3(glm::ivec3(i % side, 0, i / side)) * width;
                std::vector<Shape> faces = box({corner, corner + glm::vec3(width, 1.0F, width)});
                faces.erase(faces.begin() + static_cast<int>(Facing::NegY));
                pillars[level - 1].push_back(add(faces));
            }
        }
    }

    /// A lattice of sixteen points, turned so that no two share a row: plants then never line up.
    void addOffsetPlants() {
        const auto offset = [](int step) { return (static_cast<float>(step % kPlantOffsets) - 7.5F) / 32.0F; };
        for (int i = 0; i < kPlantOffsets; ++i) {
            std::vector<Shape> blades(shapes.begin() + plant.first, shapes.begin() + plant.first + plant.count);
            for (Shape& blade : blades) blade.corner += glm::vec3(offset(i), 0.0F, offset(5 * i + 2));
            offsetPlants[i] = add(blades);
        }
    }

    /// It has no bottom, since it always lies on something.
    ShapeRun addSnow(int layers, int sides) {
        const std::vector<Shape> faces = box({{0, 0, 0}, {1, static_cast<float>(layers) / kSnowLayers, 1}});
        std::vector<Shape> shown{faces[static_cast<std::size_t>(Facing::PosY)]};
        for (std::size_t side = 0; side < kSnowSides.size(); ++side) {
            if ((sides >> side & 1) != 0) shown.push_back(faces[static_cast<std::size_t>(kSnowSides[side])]);
        }
        return add(shown);
    }

    ShapeRun addShore(int layers, int quarters) {
        constexpr float kClearance = 1.0F / 64.0F;  // Plain water stands as high as its shore.
        const float height = static_cast<float>(layers) / kSnowLayers + kClearance;
        std::vector<Shape> sheets;
        for (int i = 0; i < 4; ++i) {
            const glm::vec3 corner(0.5F * static_cast<float>(i & 1), height, 0.5F * static_cast<float>(i >> 1));
            if ((quarters >> i & 1) != 0) sheets.push_back({corner, {0, 0, 0.5F}, {0.5F, 0, 0}});
        }
        return add(sheets);
    }

    /// Six faces in the order of Facing.
    static std::vector<Shape> box(const Bounds& bounds) {
        std::vector<Shape> faces;
        for (int facing = 0; facing < 6; ++facing) {
            const int axis = facing % 3;
            const bool positive = facing < 3;
            const int u = (axis + (positive ? 1 : 2)) % 3;
            const int v = 3 - axis - u;
            Shape face{.corner = bounds.min};
            if (positive) face.corner[axis] = bounds.max[axis];
            face.edgeU[u] = bounds.max[u] - bounds.min[u];
            face.edgeV[v] = bounds.max[v] - bounds.min[v];
            if (face.corner[axis] == (positive ? 1.0F : 0.0F)) face.hiddenBy = static_cast<Facing>(facing);
            faces.push_back(face);
        }
        return faces;
    }

    ShapeRun add(const std::vector<Shape>& faces) {
        const ShapeRun run{static_cast<std::uint16_t>(shapes.size()), static_cast<std::uint16_t>(faces.size())};
        shapes.insert(shapes.end(), faces.begin(), faces.end());
        return run;
    }
};

const ShapeTable& shapeTable() {
    static const ShapeTable table;
    return table;
}

}  // namespace

std::span<const Shape> blockShapes() {
    return lookShapes().first(shapeTable().plainCount);
}

std::span<const Shape> lookShapes() {
    return shapeTable().shapes;
}

ShapeRun offsetPlant(int offset) {
    return shapeTable().offsetPlants.at(offset);
}

ShapeRun snowShapes(int layers, int sides) {
    return shapeTable().snow.at(layers - 1).at(sides);
}

ShapeRun shoreShapes(int layers, int quarters) {
    return shapeTable().shores.at(layers - 1).at(quarters);
}

ShapeRun pillarShapes(int x, int z, int level) {
    const int bits = std::min(level, kFinestPillarLevel);
    const auto place = [&](int block) { return block >> (level - bits) & ((1 << bits) - 1); };
    return shapeTable().pillars.at(bits - 1).at(place(z) << bits | place(x));
}

int layersOf(const Material& flat) {
    const auto& flats = shapeTable().flats;
    int layers = 1;
    while (layers < kSnowLayers && (isSolidCube(flat) || flats[layers - 1].first != flat.firstShape)) ++layers;
    return layers;
}

Material materialOf(BlockId id, const Appearance& look, BlockState state) {
    const ShapeTable& table = shapeTable();
    Material material{.form = Material::Form::Cube};
    material.data.fill(id);
    const auto useShapes = [&](ShapeRun run) {
        material.form = Material::Form::Shapes;
        material.firstShape = run.first;
        material.shapeCount = run.count;
    };
    const int upper = state.half == BlockState::Half::Top ? 1 : 0;
    switch (look.kind) {
        case BlockKind::Air: material.form = Material::Form::Empty; break;
        case BlockKind::Solid:
        case BlockKind::Emissive: break;
        case BlockKind::Leaves: material.layer = Layer::Cutout; break;
        case BlockKind::Glass: material.layer = Layer::Translucent; break;
        case BlockKind::Water:
            material.layer = Layer::Translucent;
            material.doubleSided = true;
            material.solidStandIn = kWaterStandIn;
            break;
        case BlockKind::Plant:
            useShapes(table.plant);
            material.layer = Layer::Cutout;
            material.doubleSided = true;
            break;
        case BlockKind::Flat:
            if (state.layers == kSnowLayers) break;
            useShapes(table.flats.at(state.layers - 1));
            material.doubleSided = state.layers == 1;
            if (look.topPattern == Pattern::Leaves) material.layer = Layer::Cutout;
            break;
        case BlockKind::Slab:
            if (state.half != BlockState::Half::Both) useShapes(table.slabs[upper]);
            break;
        case BlockKind::Stairs: useShapes(table.stairs[upper][static_cast<int>(state.heading)]); break;
        case BlockKind::Post: useShapes(table.post); break;
        case BlockKind::Torch: useShapes(table.torch); break;
    }
    return material;
}

}  // namespace viewer
