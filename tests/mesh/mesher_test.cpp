#include "mesh/support.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace terracull::test {
namespace {

/// Layer, x, y, z, facing, shape, double-sided, data, and the occlusion of four corners.
using UnitFace = std::array<std::int64_t, 12>;

UnitFace unitFace(Layer layer, const QuadDesc& q) {
    return {int(layer),
            q.cell.x,
            q.cell.y,
            q.cell.z,
            int(q.facing),
            q.shape,
            q.doubleSided,
            q.data,
            q.ambientOcclusion[0],
            q.ambientOcclusion[1],
            q.ambientOcclusion[2],
            q.ambientOcclusion[3]};
}

/// The rules of mesh.hpp, one cell and one face at a time.
struct BruteForce {
    const SectionCells& blocks;
    const TestPalette& palette;
    MeshOptions options;
    std::vector<UnitFace> faces = {};

    [[nodiscard]] BlockId id(glm::ivec3 p) const { return blocks.at(p.x, p.y, p.z); }
    [[nodiscard]] bool solid(glm::ivec3 p) const {
        const Material& material = palette.materials[id(p)];
        return material.form == Material::Form::Cube && material.layer == Layer::Solid;
    }
    [[nodiscard]] std::uint32_t light(glm::ivec3 p) const {
        return options.light != nullptr ? std::uint32_t{options.light->at(p.x, p.y, p.z)} << 16 : 0;
    }
    [[nodiscard]] std::uint8_t corner(glm::ivec3 front, glm::ivec3 u, glm::ivec3 v) const {
        if (solid(front + u) && solid(front + v)) return 3;
        return solid(front + u) + solid(front + v) + solid(front + u + v);
    }

    void addFace(glm::ivec3 cell, int facing, const Material& material) {
        const glm::ivec3 front = cell + normalOf(facing);
        const bool outside = front[facing % 3] < 0 || front[facing % 3] > 15;
        if (solid(front) && !(options.closed && outside && solid(cell))) return;
        if (!solid(cell) && material.joins && id(front) == id(cell)) return;
        QuadDesc face{
            .cell = cell,
            .facing = Facing(facing),
            .doubleSided = material.doubleSided,
            .data = material.data[facing] |
                    light(solid(front) ? buriedLightFrom(blocks, palette, cell, facing, options.light) : front)};
        if (options.ambientOcclusion && material.layer != Layer::Translucent && !solid(front)) {
            const glm::ivec3 u = unit(facing + 1);
            const glm::ivec3 v = unit(facing + 2);
            face.ambientOcclusion = {corner(front, -u, -v), corner(front, u, -v), corner(front, u, v),
                                     corner(front, -u, v)};
        }
        faces.push_back(unitFace(material.layer, face));
    }

    void addShapes(glm::ivec3 cell, const Material& material) {
        for (int i = 0; i < material.shapeCount; ++i) {
            const auto shape = static_cast<std::uint16_t>(material.firstShape + i);
            const Facing side = palette.shapes[shape].hiddenBy;
            if (side != Facing::Unassigned && solid(cell + normalOf(int(side)))) continue;
            faces.push_back(unitFace(material.layer, {.cell = cell,
                                                      .facing = Facing::Unassigned,
                                                      .shape = shape,
                                                      .doubleSided = material.doubleSided,
                                                      .data = material.data[6] | light(cell)}));
        }
    }

    std::vector<UnitFace> run() {
        for (int i = 0; i < 4096; ++i) {
            const glm::ivec3 cell(i % 16, i / 16 % 16, i / 256);
            const Material& material = palette.materials[id(cell)];
            if (material.form == Material::Form::Shapes) addShapes(cell, material);
            if (material.form != Material::Form::Cube) continue;
            for (int facing = 0; facing < 6; ++facing) addFace(cell, facing, material);
        }
        std::sort(faces.begin(), faces.end());
        return faces;
    }
};

void addUnitFaces(Layer layer, const QuadDesc& quad, std::vector<UnitFace>& faces) {
    // Only then does each unit face have the corners of the whole.
    const auto& corners = quad.ambientOcclusion;
    EXPECT_TRUE(quad.width == 1 || (corners[0] == corners[1] && corners[3] == corners[2]));
    EXPECT_TRUE(quad.height == 1 || (corners[0] == corners[3] && corners[1] == corners[2]));
    for (int i = 0; i < quad.width * quad.height; ++i) {
        QuadDesc face = quad;
        face.cell += unit(int(quad.facing) + 1) * (i % quad.width) + unit(int(quad.facing) + 2) * (i / quad.width);
        faces.push_back(unitFace(layer, face));
    }
}

std::vector<UnitFace> unitFaces(const SectionMesh& mesh) {
    std::vector<UnitFace> faces;
    for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
        for (const Quad quad : mesh.layer(layer).quads) addUnitFaces(layer, unpackQuad(quad), faces);
    }
    std::sort(faces.begin(), faces.end());
    return faces;
}

TEST(Mesher, MatchesBruteForceFaceByFace) {
    const TestPalette palette;
    for (std::uint32_t seed = 0; seed < 64; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        const int specks = std::array{0, 30, 300, 4000}[seed / 8 % 4];
        const SectionCells blocks = randomCells(random, seed < 32 ? kBlockCount : kGrass + 1, specks);
        SectionCells light = randomCells(random, 3, 20);
        for (std::uint16_t& value : light.values) value *= 0x7FFF;
        const MeshOptions options{.ambientOcclusion = (seed & 1) == 0,
                                  .closed = (seed & 2) != 0,
                                  .light = (seed & 4) != 0 ? &light : nullptr};

        const std::vector<UnitFace> expected = BruteForce{blocks, palette, options}.run();
        const std::vector<UnitFace> actual = unitFaces(meshSection(blocks, palette, options));
        ASSERT_FALSE(expected.empty());
        ASSERT_EQ(actual.size(), expected.size());
        const auto [got, wanted] = std::mismatch(actual.begin(), actual.end(), expected.begin());
        ASSERT_TRUE(got == actual.end()) << testing::PrintToString(*got) << testing::PrintToString(*wanted);
    }
}

TEST(Mesher, MakesSixQuadsOfABoxWhoseBlocksLookAlike) {
    SectionCells blocks;
    fillBox(blocks, {0, 0, 0}, {15, 15, 15}, kStone);
    fillBox(blocks, {0, 3, 0}, {7, 9, 15}, kStoneTwin);
    const SectionMesh mesh = meshSection(blocks, TestPalette());
    EXPECT_EQ(mesh.quadCount(), 6U);
    EXPECT_EQ(mesh.layer(Layer::Solid).posts, (Posts{0, 1, 2, 3, 4, 5, 6, 6}));
}

TEST(Mesher, LeavesBuriedSectionsEmptyUnlessClosed) {
    SectionCells blocks;
    EXPECT_EQ(meshSection(blocks, TestPalette(), {.closed = true}).quadCount(), 0U);
    blocks.values.fill(kStone);
    EXPECT_EQ(meshSection(blocks, TestPalette()).quadCount(), 0U);
    EXPECT_EQ(meshSection(blocks, TestPalette(), {.closed = true}).quadCount(), 6U);
}

TEST(Mesher, MergesTheShadeOfAWallAlongItOnly) {
    SectionCells blocks;
    fillBox(blocks, {-1, -1, -1}, {16, 0, 16}, kStone);
    fillBox(blocks, {-1, 1, -1}, {-1, 1, 16}, kStone);
    const std::vector<Quad> expected{
        packQuad({.cell = {0, 0, 0}, .width = 16, .height = 1, .ambientOcclusion = {2, 2, 0, 0}, .data = 1}),
        packQuad({.cell = {1, 0, 0}, .width = 16, .height = 15, .data = 1})};
    const SectionMesh mesh = meshSection(blocks, TestPalette());
    const std::vector<Quad>& quads = mesh.layer(Layer::Solid).quads;
    EXPECT_TRUE(std::is_permutation(quads.begin(), quads.end(), expected.begin(), expected.end()));
}

TEST(Mesher, MergesTranslucentFacesAsFarAsTheirOrderAllows) {
    SectionCells blocks;
    fillBox(blocks, {1, 2, 3}, {4, 6, 9}, kGlass);
    const SectionMesh mesh = meshSection(blocks, TestPalette());
    const std::array<std::pair<int, int>, 3> sizeByAxis{{{1, 7}, {7, 4}, {1, 1}}};
    EXPECT_EQ(mesh.quadCount(), 2U * (5 + 1 + 4 * 5));
    for (const Quad quad : mesh.layer(Layer::Translucent).quads) {
        const QuadDesc desc = unpackQuad(quad);
        EXPECT_EQ(std::pair(desc.width, desc.height), sizeByAxis[int(desc.facing) % 3]);
    }
}

TEST(Mesher, HoldsEveryFaceOfASectionFullOfLeaves) {
    SectionCells blocks;
    SectionCells light;
    blocks.values.fill(kLeaves);
    for (std::size_t i = 0; i < light.values.size(); ++i) light.values[i] = static_cast<std::uint16_t>(i);
    EXPECT_EQ(meshSection(blocks, TestPalette(), {.light = &light}).quadCount(), 6U * 4096);
}

TEST(Mesher, TakesTheHighestBlockId) {
    TestPalette palette;
    palette.materials.resize(65536);
    palette.materials[65535] = palette.materials[32767] = palette.materials[kGlass];
    SectionCells blocks;
    fillBox(blocks, {0, 0, 0}, {1, 0, 0}, 65535);
    blocks.at(2, 0, 0) = 32767;
    EXPECT_EQ(unitFaces(meshSection(blocks, palette)).size(), 16U);
}

TEST(Mesher, NamesWhatThePaletteLacks) {
    TestPalette palette;
    SectionCells blocks;
    const auto mesh = [&] { meshSection(blocks, palette); };
    EXPECT_EQ(errorOf([&] { meshSection(blocks, {}); }), "InvalidArgument");
    blocks.at(16, 16, 16) = kBlockCount;
    EXPECT_EQ(errorOf(mesh), "InvalidArgument");

    blocks = {};
    blocks.at(3, 3, 3) = kSlab;
    EXPECT_EQ(errorOf(mesh), "no error");
    palette.shapes.pop_back();
    EXPECT_EQ(errorOf(mesh), "InvalidArgument");

    blocks.at(3, 3, 3) = kGlass;
    palette.materials[kGlass].layer = Layer{3};
    EXPECT_EQ(errorOf(mesh), "InvalidArgument");
}

/// The coarse cell (1, 1, 1) made from a lower and an upper layer of four blocks each, with `above` over them.
BlockId halve(std::array<BlockId, 4> lower, std::array<BlockId, 4> upper, BlockId above = kAir,
              const TestPalette& palette = {}) {
    SectionCells child;
    for (int i = 0; i < 4; ++i) {
        child.at(2 + i % 2, 2, 2 + i / 2) = lower[i];
        child.at(2 + i % 2, 3, 2 + i / 2) = upper[i];
        child.at(2 + i % 2, 4, 2 + i / 2) = above;
    }
    return downsample({&child}, palette).at(1, 1, 1);
}

constexpr std::array<BlockId, 4> four(BlockId id) {
    return {id, id, id, id};
}

TEST(Downsample, KeepsThinFloorsAndWalls) {
    EXPECT_EQ(halve(four(kStone), {}), kStone);
    EXPECT_EQ(halve({}, four(kStone)), kStone);
    EXPECT_EQ(halve({kAir, kStone, kAir, kStone}, {kAir, kStone, kAir, kStone}), kStone);
    EXPECT_EQ(halve({kWater, kStone, kWater, kStone}, {kWater, kStone, kWater, kStone}), kStone);
    EXPECT_EQ(halve({kLeaves, kLeaves, kLeaves, kStone}, four(kLeaves)), kGrass) << "solid, as the leaves' stand-in";
    EXPECT_EQ(halve({kGlass, kGlass, kGlass, kStone}, four(kGlass)), kStone);
}

TEST(Downsample, TakesTheLookFromAbove) {
    EXPECT_EQ(halve(four(kStone), four(kGrass)), kGrass);
    EXPECT_EQ(halve(four(kGrass), four(kPlant)), kGrass);
    EXPECT_EQ(halve(four(kStone), {kStone, kGrass, kGrass, kGrass}), kGrass);
    EXPECT_EQ(halve({kStone, kStone, kStone, kGrass}, {kStone, kStone, kStone, kAir}, kStone), kGrass);
}

TEST(Downsample, KeepsWater) {
    EXPECT_EQ(halve(four(kWater), four(kWater)), kWater);
    EXPECT_EQ(halve(four(kWater), four(kLowWater)), kWater);
    EXPECT_EQ(halve(four(kStone), four(kWater)), kSolidWater);
    EXPECT_EQ(halve(four(kStone), four(kLowWater)), kSolidWater);
    EXPECT_EQ(halve(four(kStone), four(kWater), kWater), kStone) << "a deep bed shows through the water above it";
    EXPECT_EQ(halve(four(kStone), four(kGlass)), kStone) << "glass has no stand-in";
}

TEST(Downsample, KeepsLoneCubesAndDropsShapes) {
    EXPECT_EQ(halve({kLeaves}, {}), kLeaves);
    EXPECT_EQ(halve({kStone}, four(kLeaves)), kGrass) << "a trunk under leaves takes their stand-in";
    EXPECT_EQ(halve(four(kSlab), four(kPlant)), kAir);
    EXPECT_EQ(halve(four(kSlab), four(kSlab)), kAir);
}

TEST(Downsample, PlacesEachChildAndItsShell) {
    SectionCells child;
    child.values.fill(kStone);
    for (int index = 0; index < 8; ++index) {
        std::array<const SectionCells*, 8> children{};
        children[index] = &child;
        const glm::ivec3 low = glm::ivec3(index & 1, index >> 1 & 1, index >> 2) * 9 - 1;
        SectionCells expected;
        fillBox(expected, low, low + 8, kStone);
        EXPECT_TRUE(downsample(children, TestPalette()).values == expected.values) << "child " << index;
    }
    child = {};
    child.at(-1, 5, 6) = kGrass;
    SectionCells expected;
    expected.at(-1, 2, 3) = kGrass;
    EXPECT_TRUE(downsample({&child}, TestPalette()).values == expected.values);
}

TEST(Downsample, NamesABadPalette) {
    EXPECT_EQ(errorOf([] { halve({kBlockCount}, {}); }), "InvalidArgument");
    EXPECT_EQ(errorOf([] { downsample({}, {}); }), "InvalidArgument");
    TestPalette palette;
    palette.materials[kWater].solidStandIn = kGlass;
    EXPECT_EQ(errorOf([&] { halve(four(kStone), four(kWater), kAir, palette); }), "InvalidArgument");
    palette.materials[0] = palette.materials[kStone];
    EXPECT_EQ(errorOf([&] { downsample({}, palette); }), "InvalidArgument");
}

}  // namespace
}  // namespace terracull::test
