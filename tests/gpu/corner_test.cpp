// What a host's vertex shader is told of a corner: its place on the quad, its shade, and its section's words.
#include "support/fixtures.hpp"
#include "support/looks.hpp"

#include <glm/packing.hpp>

#include <numeric>

namespace terracull::test {
namespace {

using Corners = GpuTest;
using Words = GpuTest;

/// Looks down on the first four by four sections, so that pixel (x, y) shows the block at z = x, x = y.
const glm::vec4& overBlock(const Image& image, int x, int z) {
    return image.colour[static_cast<std::size_t>(x) * image.size.x + z];
}

SectionMesh floorOf(Layer layer, std::vector<QuadShades> shades = {}) {
    std::array<std::vector<Quad>, kLayerCount> quads;
    std::array<std::vector<QuadShades>, kLayerCount> shadesByLayer;
    quads[static_cast<int>(layer)] = {packQuad({.width = 16, .height = 16, .data = 7})};
    shadesByLayer[static_cast<int>(layer)] = std::move(shades);
    return {std::move(quads), shadesByLayer};
}

TEST_F(Corners, ShadesReachEachCornerInEveryPassAndRoute) {
    Painter painter({}, "paint = vec4(c.light.x, c.light.w, c.tint.y, c.data);");
    Random random(3);
    std::array<std::array<QuadShades, 256>, kLayerCount> given{};
    for (int layer = 0; layer < kLayerCount; ++layer) {
        std::array<std::vector<Quad>, kLayerCount> quads;
        std::array<std::vector<QuadShades>, kLayerCount> shades;
        for (int i = 0; i < 256; ++i) {
            for (Shade& shade : given[layer][i]) {
                shade = {static_cast<std::uint32_t>(random.next()), static_cast<std::uint32_t>(random.next())};
            }
            quads[layer].push_back(packQuad({.cell = {i / 16, 0, i % 16}, .data = 0xFF00U + i}));
            shades[layer].push_back(given[layer][i]);
        }
        painter.terrain.set({layer, 0, 0}, SectionMesh(std::move(quads), shades));
    }
    painter.terrain.set({3, 0, 0}, floorOf(Layer::Solid));

    // Each pixel is a quarter of the way along its block's width, and half way along its height.
    const Camera camera = makeCamera({{32, 60, 31.75}, 0, -90}, {.parallelHalfHeight = 32}, {0, 0, 64, 64});
    for (const std::uint32_t budget : {4096U, 20U, 0U}) {
        View view = painter.terrain.createView({.quadBudget = budget});
        for (int frame = 0; frame < 2; ++frame) {
            const Image image = painter.paint(view, camera);
            for (int i = 0; i < kLayerCount * 256; ++i) {
                const QuadShades& shades = given[i / 256][i % 256];
                const auto blend = [&](std::uint32_t Shade::*member) {
                    return 0.5F * glm::unpackUnorm4x8(shades[0].*member) +
                           0.25F * (glm::unpackUnorm4x8(shades[2].*member) + glm::unpackUnorm4x8(shades[3].*member));
                };
                const glm::vec4& paint = overBlock(image, i / 16, i % 16);
                ASSERT_NEAR(paint.x, blend(&Shade::light).x, 0.02) << "budget " << budget << ", quad " << i;
                ASSERT_NEAR(paint.y, blend(&Shade::light).w, 0.02);
                ASSERT_NEAR(paint.z, blend(&Shade::tint).y, 0.02);
                ASSERT_NEAR(paint.w, 0xFF00 + i % 256, 0.1);
            }
            EXPECT_EQ(overBlock(image, 50, 5), glm::vec4(1, 1, 1, 7));
        }
    }
}

TEST_F(Corners, TellTheirIndexSizeAndShape) {
    Shape shape{{0, 0.5F, 0}, {0, 0, 1}, {1, 0, 0}};
    shape.uv = {{{4, 8}, {6, 8}, {6, 12}, {4, 12}}};
    const std::array shapes{Shape{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, shape};
    Painter painter({.shapes = shapes}, R"(
        vec2 side = vec2(c.index == 1u || c.index == 2u, c.index >= 2u);
        paint = c.shape == terracullNoShape ? vec4(c.size, side * c.size - c.uv) : vec4(c.shape, c.doubleSided, c.uv);
    )");
    const Quad face = packQuad({.width = 5, .height = 3, .ambientOcclusion = {3, 0, 3, 0}});
    const Quad placed = packQuad({.cell = {8, 0, 8}, .facing = Facing::Unassigned, .shape = 1, .doubleSided = true});
    painter.terrain.set({}, SectionMesh({{{face, placed}, {}, {}}}));
    View view = painter.terrain.createView();
    const Image image = painter.paint(view, fromAbove().camera);
    const auto expectNear = [](const glm::vec4& got, const glm::vec4& wanted) {
        for (int i = 0; i < 4; ++i) EXPECT_NEAR(got[i], wanted[i], 0.03) << i;
    };
    expectNear(overBlock(image, 2, 4), {5, 3, 0, 0});
    expectNear(overBlock(image, 0, 1), {5, 3, 0, 0});
    expectNear(overBlock(image, 8, 8), {1, 1, 5, 10});
}

TEST_F(Corners, AtlasUvStaysInsideItsQuadWhereUvDoesNot) {
    std::vector<Shape> shapes(palette().shapes.begin(), palette().shapes.end());
    shapes.push_back({{0, 0.5F, 0}, {0, 0, 0.125F}, {0.125F, 0, 0}});
    std::vector<Quad> specks;
    specks.reserve(4096);
    for (int i = 0; i < 4096; ++i) {
        specks.push_back(packQuad({.cell = {i & 15, i >> 4 & 15, i >> 8}, .facing = Facing::Unassigned, .shape = 4}));
    }
    Painter painter({.shapes = shapes}, "paint = vec4(c.uv / c.size, c.atlasUv / c.size) + 8.0;");
    for (const SectionPos& pos : smallHills().sections()) {
        SectionMesh mesh = smallHills().mesh(pos);
        painter.terrain.set(pos, SectionMesh({mesh.layer(Layer::Solid).quads, mesh.layer(Layer::Cutout).quads, {}}));
    }
    for (const int x : {-1, 0}) painter.terrain.set({x, 1, x}, SectionMesh({specks, {}, {}}));
    View view = painter.terrain.createView();
    Random random(9);
    std::size_t uvOutside = 0;
    std::size_t atlasOutside = 0;
    float meanApart = 0;
    for (int i = 0; i < 12; ++i) {
        const Pose pose = lookAt(random.point({-40, 12, -40}, {40, 40, 40}), {0, 0, 0});
        for (const glm::vec4& paint : painter.paint(view, makeCamera(pose, {}, {0, 0, 256, 192})).colour) {
            if (paint.x == 0) continue;
            uvOutside += std::min(paint.x, paint.y) < 8 || std::max(paint.x, paint.y) >= 9 ? 1 : 0;
            atlasOutside += std::min(paint.z, paint.w) < 8 || std::max(paint.z, paint.w) >= 9 ? 1 : 0;
            meanApart += std::abs(paint.x - paint.z) / (12 * 256 * 192);
        }
    }
    EXPECT_GT(uvOutside, 100U);
    EXPECT_EQ(atlasOutside, 0U);
    EXPECT_LT(meanApart, 0.005);
}

constexpr const char* kPaintWords = R"(
    uint count = terracullWordCount(c);
    paint = vec4(count, terracullWord(c, 0u), terracullWord(c, count - 1u), terracullWord(c, count));
)";

std::vector<std::uint32_t> wordsFrom(std::uint32_t first, std::size_t count) {
    std::vector<std::uint32_t> words(count);
    std::iota(words.begin(), words.end(), first);
    return words;
}

void expectWords(const Image& image, int section, std::size_t first, std::size_t count) {
    const glm::ivec3 block = originOf(gridPos(section)) + 8;
    const glm::vec4 wanted = count == 0 ? glm::vec4(0) : glm::vec4(count, first, first + count - 1, 0);
    EXPECT_EQ(glm::round(overBlock(image, block.x, block.z)), wanted) << "section " << section;
}

std::uint32_t slotOf(Terrain& terrain, const SectionPos& pos) {
    return terrain.culler().sections().find(Pass::Primary, sectionKey(pos)).value_or(SectionHandle{}).slot;
}

TEST_F(Words, OutlastMeshesAndGoWithTheirSection) {
    Painter painter({}, kPaintWords);
    Terrain& terrain = painter.terrain;
    View view = terrain.createView();
    const auto paint = [&] { return painter.paint(view, fromAbove().camera); };
    EXPECT_FALSE(terrain.setWords(gridPos(0), wordsFrom(1, 3)));
    for (int i = 0; i < 4; ++i) terrain.set(gridPos(i), floorOf(static_cast<Layer>(i % 3)));
    expectWords(paint(), 0, 0, 0);

    for (int i = 0; i < 3; ++i) EXPECT_TRUE(terrain.setWords(gridPos(i), wordsFrom(10 * i + 1, 3 + i)));
    for (int i = 0; i < 3; ++i) expectWords(paint(), i, 10 * i + 1, 3 + i);
    expectWords(paint(), 3, 0, 0);

    terrain.set(gridPos(0), SectionMesh{});
    terrain.set(gridPos(0), floorOf(Layer::Cutout, {QuadShades{}}));
    terrain.setWords(gridPos(1), {});
    terrain.remove(gridPos(2));
    terrain.set(gridPos(2), floorOf(Layer::Translucent));
    expectWords(paint(), 0, 1, 3);
    expectWords(paint(), 1, 0, 0);
    expectWords(paint(), 2, 0, 0);

    terrain.enqueue({{.pos = gridPos(0), .words = wordsFrom(50, 9)},
                     {.pos = gridPos(4), .mesh = floorOf(Layer::Solid), .words = wordsFrom(70, 1)},
                     {.pos = gridPos(5), .words = wordsFrom(90, 2)}});
    expectWords(paint(), 0, 1, 3);
    EXPECT_EQ(terrain.commit().bytes, 12 * sizeof(std::uint32_t) + sizeof(Quad));
    expectWords(paint(), 0, 50, 9);
    expectWords(paint(), 4, 70, 1);
    EXPECT_FALSE(terrain.contains(gridPos(5)));
}

TEST_F(Words, SurviveGrowingShrinkingAndNewSlots) {
    Painter painter({}, kPaintWords);
    Terrain& terrain = painter.terrain;
    View view = terrain.createView();
    const auto expectAll = [&] {
        const Image image = painter.paint(view, fromAbove().camera);
        for (int i = 0; i < 16; ++i) expectWords(image, i, 100 * i + 1, 5 + i);
    };
    const auto fill = [&](int from, int to) {
        for (int i = from; i < to; ++i) {
            terrain.enqueue({{.pos = {100 + i, 0, 0}, .mesh = meshOfQuads(1), .words = wordsFrom(0, 200)}});
        }
        terrain.commit();
    };
    const std::size_t emptyBytes = terrain.stats().memory.liveBytes;
    for (int i = 0; i < 16; ++i) {
        fill(100 * i, 100 * i + 100);
        terrain.set(gridPos(i), floorOf(static_cast<Layer>(i % 3)));
        terrain.setWords(gridPos(i), wordsFrom(100 * i + 1, 5 + i));
        if (i % 4 == 0) painter.paint(view, fromAbove().camera);
    }
    expectAll();
    const MemoryStats full = terrain.stats().memory;
    EXPECT_GT(full.liveBytes, emptyBytes + std::size_t{1600} * 800);

    EXPECT_EQ(terrain.addShapes(std::vector<Shape>(300, palette().shapes[0])), 0U);
    expectAll();
    for (int i = 0; i < 1600; ++i) terrain.remove({100 + i, 0, 0});
    for (int frame = 0; frame < 20; ++frame) expectAll();
    EXPECT_LT(slotOf(terrain, gridPos(15)), 100U);
    EXPECT_LT(terrain.stats().memory.reservedBytes, full.reservedBytes - std::size_t{1600} * 800);
}

TEST_F(Words, StayInsideTheBudgetAndARefusalChangesNothing) {
    constexpr std::size_t kBudget = 1 << 18;
    Painter painter({.budgetBytes = kBudget}, kPaintWords);
    Terrain& terrain = painter.terrain;
    View view = terrain.createView();
    terrain.set(gridPos(0), floorOf(Layer::Solid));
    terrain.setWords(gridPos(0), wordsFrom(1, 2));
    EXPECT_ERROR(BudgetExceeded, terrain.setWords(gridPos(0), wordsFrom(1, kBudget / 4)));
    terrain.enqueue({{.pos = gridPos(0), .words = wordsFrom(5, 5)},
                     {.pos = gridPos(1), .mesh = floorOf(Layer::Solid), .words = wordsFrom(1, kBudget / 4)}});
    EXPECT_ERROR(BudgetExceeded, terrain.commit());
    terrain.discardBatch();
    EXPECT_FALSE(terrain.contains(gridPos(1)));
    expectWords(painter.paint(view, fromAbove().camera), 0, 1, 2);

    // Quads and words share it.
    constexpr std::size_t kSectionBytes = 256 * sizeof(Quad) + 1024;
    const auto add = [&](int i) {
        terrain.enqueue({{.pos = {100 + i, 0, 0}, .mesh = meshOfQuads(256), .words = wordsFrom(0, 256)}});
        terrain.commit();
    };
    int held = 0;
    while (errorOf([&] { add(held); }) == "no error") ++held;
    EXPECT_LT(held * kSectionBytes, kBudget);
    EXPECT_GT(held * kSectionBytes, kBudget * 2 / 3);
    terrain.discardBatch();
    EXPECT_EQ(terrain.addShapes(std::vector<Shape>(100, palette().shapes[0])), 0U);

    // A batch's own removals make room, even for more words than any of them had.
    std::vector<SectionUpdate> batch{{.pos = gridPos(1), .mesh = floorOf(Layer::Solid), .words = wordsFrom(3, 4000)}};
    for (int i = 0; i < 40; i += 2) batch.push_back({.pos = {100 + i, 0, 0}});
    const std::size_t reservedBytes = terrain.stats().memory.reservedBytes;
    terrain.enqueue(batch);
    terrain.commit();
    EXPECT_LT(terrain.stats().memory.reservedBytes, reservedBytes + 8000);
    const Image image = painter.paint(view, fromAbove().camera);
    expectWords(image, 0, 1, 2);
    expectWords(image, 1, 3, 4000);
}

TEST_F(Words, GetTheRoomThatPagesCanSpare) {
    Painter painter({.budgetBytes = 1 << 18}, kPaintWords);
    Terrain& terrain = painter.terrain;
    View view = terrain.createView();
    terrain.set(gridPos(0), floorOf(Layer::Solid));
    int held = 0;
    while (errorOf([&] { terrain.set({100 + held, 0, 0}, meshOfQuads(256)); }) == "no error") ++held;
    for (int i = 0; i < held; i += 3) terrain.remove({100 + i, 0, 0});
    int frames = 0;
    for (; frames < 100 && errorOf([&] { terrain.setWords(gridPos(0), wordsFrom(1, 5000)); }) != "no error"; ++frames) {
        painter.paint(view, fromAbove().camera);
    }
    EXPECT_GT(frames, 0);
    expectWords(painter.paint(view, fromAbove().camera), 0, 1, 5000);
}

}  // namespace
}  // namespace terracull::test
