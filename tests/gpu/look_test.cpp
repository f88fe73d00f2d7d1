// Quads that are not still sides of blocks: those that move, free shapes, lowered faces and overlays.
#include "support/fixtures.hpp"
#include "support/looks.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace terracull::test {
namespace {

using MovingQuads = GpuTest;
using FreeShapes = GpuTest;
using LiftedQuads = GpuTest;
using Ships = GpuTest;

const Shape kSheet{{0, 0.5F, 0}, {0, 0, 1}, {1, 0, 0}};

Quad shapeAt(const glm::ivec3& cell, std::uint16_t shape, std::uint32_t data, bool doubleSided = false) {
    return packQuad(
        {.cell = cell, .facing = Facing::Unassigned, .shape = shape, .doubleSided = doubleSided, .data = data});
}

SectionMesh meshIn(Layer layer, std::vector<Quad> quads) {
    std::array<std::vector<Quad>, kLayerCount> byLayer;
    byLayer[static_cast<int>(layer)] = std::move(quads);
    return SectionMesh(std::move(byLayer));
}

/// The fewest pixels of paint 1 in two frames of each route from a section to its draw.
std::size_t leastPainted(Painter& painter, const Camera& camera, ViewSettings settings = {}) {
    std::size_t least = SIZE_MAX;
    for (const std::uint32_t budget : {4096U, 0U}) {
        settings.quadBudget = budget;
        View view = painter.terrain.createView(settings);
        for (int frame = 0; frame < 2; ++frame) least = std::min(least, countPainted(painter.paint(view, camera), 1));
    }
    return least;
}

// It raises the end that is further along X, so a level quad turns its top to an eye that looks that way.
constexpr const char* kTilt = "paint = vec4(1); displacement.y = 0.5 * (c.inSection.x - 8.5);";

Camera alongX(double eyeY, double eyeX = 4) {
    return makeCamera(lookAt({eyeX, eyeY, 8.5}, {8.5, 8.5, 8.5}), {.fovDegrees = 30}, {0, 0, 96, 96});
}

TEST_F(MovingQuads, ThatAreDoubleSidedAreNotRejectedByTheirUnmovedPlane) {
    Painter padded({.shapes = {&kSheet, 1}, .padding = {0.25F, 0.25F, 0.25F}}, kTilt);
    Painter paddedByView({.shapes = {&kSheet, 1}}, kTilt);
    for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
        for (Painter* painter : {&padded, &paddedByView}) {
            const ViewSettings settings{.padding = painter == &padded ? 0.0F : 0.25F};
            painter->terrain.set({}, meshIn(layer, {shapeAt({8, 8, 8}, 0, 0, true)}));
            EXPECT_GT(leastPainted(*painter, alongX(8.5), settings), 500U);
            painter->terrain.set({}, meshIn(layer, {packQuad({.cell = {8, 8, 8}, .doubleSided = true})}));
            EXPECT_GT(leastPainted(*painter, alongX(9), settings), 500U);
            EXPECT_GT(leastPainted(*painter, alongX(8.8), settings), 400U);
        }
    }
}

TEST_F(MovingQuads, WithoutAMarkShowNoBack) {
    Painter painter({.padding = {0.25F, 0.25F, 0.25F}}, "paint = vec4(1);");
    View view = painter.terrain.createView();
    for (const Layer layer : {Layer::Solid, Layer::Translucent}) {
        painter.terrain.set({}, meshIn(layer, {packQuad({.cell = {8, 8, 8}})}));
        EXPECT_EQ(countPainted(painter.paint(view, alongX(8.8)), 1), 0U);
        EXPECT_GT(countPainted(painter.paint(view, alongX(9.2)), 1), 0U);
    }
}

TEST_F(MovingQuads, ThatAreMarkedShowWhereverTheyCanTurnAndTheRestAsIfStill) {
    Painter painter({.padding = {0.25F, 0.25F, 0.25F}, .movingBits = kMoves},
                    std::string(kTilt) + "if ((c.data & 0x8000u) == 0u) displacement.y = 0.0;");
    for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
        painter.terrain.set({}, meshIn(layer, {packQuad({.cell = {8, 8, 8}, .data = kMoves})}));
        EXPECT_GT(leastPainted(painter, alongX(9)), 500U);
        EXPECT_GT(leastPainted(painter, alongX(7.5, 0)), 50U);
        painter.terrain.set({}, meshIn(layer, {packQuad({.cell = {8, 8, 8}})}));
        View view = painter.terrain.createView();
        EXPECT_EQ(countPainted(painter.paint(view, alongX(8.8)), 1), 0U);
        EXPECT_GT(leastPainted(painter, alongX(11)), 300U);
    }
}

TEST_F(MovingQuads, AloneCostMore) {
    World world = hills(2);
    Random random(4);
    for (int i = 0; i < 1500; ++i) {
        glm::ivec3 block(random.point({-32, 12, -32}, {32, 12, 32}));
        while (world.at(block - glm::ivec3(0, 1, 0)) == kAir) --block.y;
        world.set(block, i % 2 == 0 ? BlockId{kReed} : BlockId{kLeaves});
    }
    const auto drawn = [&](TerrainScene& scene, float sway) {
        for (const SectionPos& pos : world.sections()) scene.set(pos, meshWithLooks(world, pos));
        View view = scene.createView();
        Shot shot{makeCamera({{-20.3, 11.6, -11.2}, 25, -5}, {}, {0, 0, 320, 180})};
        shot.sway = sway;
        scene.settle(view, shot);
        const ViewReport& report = finishedReport(view);
        return glm::dvec2(report.passes[0].primitives[0] + report.passes[0].primitives[1],
                          report.passes[1].primitives[0] + report.passes[1].primitives[1]);
    };
    const glm::dvec2 still = drawn(terrainScene({.looks = true}), 0);
    const glm::dvec2 swaying = drawn(terrainScene(kWithLooks), kWithLooks.padding);
    EXPECT_LT(swaying.x, 1.05 * still.x);
    EXPECT_LT(swaying.y, 1.3 * still.y);
    EXPECT_GT(still.y, 500);
}

TEST_F(FreeShapes, CoverWhatTheirCornersSayAndCanBeAddedBetweenPhases) {
    Painter painter({.freeCorners = true}, "paint = vec4(c.data);");
    Terrain& terrain = painter.terrain;
    // Seen from above at 16 pixels a block.
    const Camera camera = makeCamera({{16, 60, 16}, 0, -90}, {.parallelHalfHeight = 3}, {0, 0, 96, 96});
    const std::array<std::pair<Shape, double>, 4> areas{
        {{shapeThrough({{{-1, 0, -1}, {-1, 0, 2}, {2, 0, 2}, {2, 0, -1}}}), 9.0},
         {shapeThrough({{{1, 0, 1}, {1, 0, 2}, {2, 1, 2}, {2, 1, 2}}}), 0.5},
         {shapeThrough({{{0, 0, 0}, {0, 2, 2}, {1, -1, 1}, {1, 0, 0}}}), 1.5},
         // Its second half is folded under the first, and faces down.
         {shapeThrough({{{0, 1, 0}, {0, 1, 2}, {2, 1, 2}, {-1, 0, 0.5F}}}), 2.0}}};
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const SectionMesh mesh =
            meshIn(static_cast<Layer>(i % 3), {shapeAt({15, 15, 15}, static_cast<std::uint16_t>(i), 1)});
        EXPECT_ERROR(InvalidArgument, terrain.set({}, mesh));
        View view = terrain.createView();
        view.setCamera(camera);
        terrain.cullEarly(view);
        EXPECT_EQ(terrain.addShapes({&areas[i].first, 1}), i);
        terrain.cullLate(view, DepthSource::none());
        terrain.set({}, mesh);
        EXPECT_NEAR(static_cast<double>(leastPainted(painter, camera)) / 256, areas[i].second, 0.08) << "shape " << i;
    }

    // A view that holds none of the section sees what reaches out of it.
    terrain.set({}, meshIn(Layer::Solid, {shapeAt({15, 15, 15}, 0, 1)}));
    const Camera beside = makeCamera({{16.7, 60, 16.7}, 0, -90}, {.parallelHalfHeight = 0.25}, {0, 0, 16, 16});
    EXPECT_EQ(leastPainted(painter, beside), 256U);
}

TEST_F(FreeShapes, AndLoweredFacesAreRefusedByName) {
    Terrain& terrain = terrainScene().terrain();
    const auto add = [&](const Shape& shape) { terrain.addShapes({&shape, 1}); };
    EXPECT_ERROR(InvalidArgument, add(lookPalette().shapes.back()));
    EXPECT_ERROR(InvalidArgument, terrain.set({}, meshIn(Layer::Solid, {packQuad({.lowering = {1, 1, 1, 1}})})));

    Terrain& free = terrainScene(kWithLooks).terrain();
    const std::uint32_t count = free.addShapes({});
    Shape unmapped = kSheet;
    unmapped.uv[2].x = NAN;
    for (const Shape& shape : {Shape{{0, 0, 0}, {2.01F, 0, 0}, {0, 1, 0}}, Shape{{0, 0, 0}, {1, 0, 0}, {0.5F, 0, 0}},
                               Shape{{NAN, 0, 0}, {1, 0, 0}, {0, 1, 0}}, unmapped}) {
        EXPECT_ERROR(InvalidArgument, free.addShapes(std::array{kSheet, shape}));
    }
    EXPECT_ERROR(LimitExceeded, free.addShapes(std::vector<Shape>(65536, kSheet)));
    EXPECT_EQ(free.addShapes({}), count);
}

TEST_F(FreeShapes, LoweredFacesLieWhereTheirCornersSay) {
    Painter painter({.freeCorners = true}, "paint = vec4(1.0, c.inSection.y, c.facing, c.normal.y);");
    View view = painter.terrain.createView();
    const auto paintOf = [&](const QuadDesc& desc, const Pose& pose) {
        painter.terrain.set({}, meshIn(Layer::Translucent, {packQuad(desc)}));
        return painter.paint(view, makeCamera(pose, {.parallelHalfHeight = 2}, {0, 0, 64, 64}));
    };
    const Pose above{{2, 30, 2}, 0, -90};
    const Image level = paintOf({.width = 3, .height = 2, .lowering = {2, 2, 2, 2}}, above);
    EXPECT_EQ(countPainted(level, 1), 6U * 256);
    EXPECT_EQ(level.colour[64 * 20 + 40], glm::vec4(1, 0.875, 1, 1));

    // Pixel (x, y) is at z = (x + 0.5) / 16, x = (y + 0.5) / 16.
    const Image sloped = paintOf({.lowering = {0, 4, 14, 8}}, above);
    EXPECT_NEAR(sloped.colour[0].y, 1, 0.04);
    EXPECT_NEAR(sloped.colour[15].y, 0.75, 0.04);
    EXPECT_NEAR(sloped.colour[64 * 15 + 15].y, 0.125, 0.04);
    EXPECT_NEAR(sloped.colour[std::size_t{64} * 15].y, 0.5, 0.04);

    for (const Facing facing : {Facing::PosX, Facing::PosZ, Facing::NegX, Facing::NegZ}) {
        const int axis = static_cast<int>(facing) % 3;
        glm::dvec3 outward(0);
        outward[axis] = facing < Facing::NegX ? 10 : -10;
        const QuadDesc side{.facing = facing,
                            .lowering = axis == 0 ? std::array<std::uint8_t, 4>{0, 2, 10, 0}
                                                  : std::array<std::uint8_t, 4>{0, 0, 10, 2}};
        EXPECT_EQ(countPainted(paintOf(side, lookAt(-outward, glm::dvec3(0))), 1), 0U);
        const Image image = paintOf(side, lookAt(outward, glm::dvec3(0)));
        EXPECT_NEAR(static_cast<double>(countPainted(image, 1)), 256 * 0.625, 4);
        // The end that is at zero, in the middle of the view, is the higher.
        const auto atHeight = [&](int x) { return image.colour[64 * (32 + 12) + x]; };
        EXPECT_EQ((atHeight(31) + atHeight(32)).x, 1);
        EXPECT_EQ((atHeight(31) + atHeight(32)).z, static_cast<int>(facing));
    }
}

TEST_F(LiftedQuads, AlwaysWinOverTheirBase) {
    const Shape lying{{0.125F, 1, 0}, {0, 0, 1}, {0.75F, 0, 0}};
    // Single faces and shapes, over a merged face and over faces whose diagonal runs the other way.
    std::vector<Quad> solid{packQuad({.width = 16, .height = 8, .data = 1})};
    std::vector<Quad> cutout;
    for (int i = 0; i < 256; ++i) {
        const glm::ivec3 cell(i / 16, 0, i % 16);
        if (cell.x >= 8) solid.push_back(packQuad({.cell = cell, .ambientOcclusion = {3, 0, 2, 0}, .data = 1}));
        cutout.push_back(i % 3 == 0 ? shapeAt(cell, 0, 2 | kOverlays)
                                    : packQuad({.cell = cell, .data = 2 | kOverlays}));
    }
    struct Depth {
        GLenum format;
        int bits;
        bool reversed;
    };
    for (const auto& [format, bits, reversed] :
         {Depth{GL_DEPTH_COMPONENT32F, 0, true}, {GL_DEPTH24_STENCIL8, 0, false}, {GL_DEPTH_COMPONENT16, 16, true}}) {
        Painter painter({.shapes = {&lying, 1}, .overlayBits = kOverlays, .depthBits = bits},
                        "paint = vec4(c.data & 255u);");
        View view = painter.terrain.createView();
        Random random(8);
        std::size_t covered = 0;
        for (int i = 0; i < 40; ++i) {
            const double distance = random.pick({0.3, 3.0, 20.0, 100.0});
            const glm::dvec3 target = random.point({0, 1, 0}, {16, 1, 16});
            const Pose pose = lookAt(target + distance * random.point({-1, 0.01, -1}, {1, 1, 1}), target);
            Lens lens{.fovDegrees = std::min(random.real(30, 130), 2000 / distance), .farPlane = 1000};
            lens.clip = {.reversed = reversed, .zeroToOne = reversed || i % 2 == 0};
            if (i % 5 == 0) lens.parallelHalfHeight = 12;
            const Viewport viewport{0, 0, 128, 96, i % 7 == 0 ? 4 : 1};
            painter.terrain.set({}, SectionMesh({{{}, cutout, {}}}));
            const Image alone = painter.paint(view, makeCamera(pose, lens, viewport), format);
            painter.terrain.set({}, SectionMesh({solid, cutout, {}}));
            const Image over = painter.paint(view, makeCamera(pose, lens, viewport), format);
            EXPECT_EQ(countPainted(over, 2), countPainted(alone, 2)) << "format " << format << ", camera " << i;
            covered += countPainted(alone, 2);
        }
        EXPECT_GT(covered, 100000U);
    }
}

TEST_F(LiftedQuads, StayBehindWhatHidesTheirBase) {
    Painter painter({.shapes = {&kSheet, 1}, .overlayBits = kOverlays}, "paint = vec4(c.data & 255u);");
    const Quad cover = packQuad({.cell = {0, 1, 0}, .width = 16, .height = 16, .data = 1});
    painter.terrain.set({}, SectionMesh({{{cover}, {shapeAt({8, 1, 8}, 0, 2 | kOverlays)}, {}}}));
    View view = painter.terrain.createView({.occlusion = false});
    for (const bool reversed : {true, false}) {
        const double distance = reversed ? 2000 : 100;
        Lens lens{.fovDegrees = 300 / distance, .farPlane = 5000};
        lens.clip = {.reversed = reversed, .zeroToOne = reversed};
        const Camera camera = makeCamera(lookAt({8 - distance * 0.6, distance * 0.8, 8}, {8.5, 1.5, 8.5}), lens);
        const Image image = painter.paint(view, camera, reversed ? GL_DEPTH_COMPONENT32F : GL_DEPTH24_STENCIL8);
        EXPECT_GT(countPainted(image, 1), 1000U);
        EXPECT_EQ(countPainted(image, 2), 0U);
    }
}

TEST_F(LiftedQuads, ThatMoveStayBehindAWallWithTheEyeInTheirPlane) {
    Painter painter({.padding = {0.25F, 0.25F, 0}, .movingBits = kMoves, .overlayBits = kOverlays},
                    "paint = vec4(c.data & 255u); if (c.data > 1u) displacement.y = -0.25;");
    const Quad overlay = packQuad({.cell = {8, 8, 8}, .data = 2 | kMoves | kOverlays});
    const Quad wall = packQuad({.cell = {6, 0, 0}, .facing = Facing::NegX, .width = 16, .height = 16, .data = 1});
    View view = painter.terrain.createView({.occlusion = false});
    for (const double above : {0.0, 1e-5, 1e-3}) {
        painter.terrain.set({}, SectionMesh({{{}, {overlay}, {}}}));
        EXPECT_GT(countPainted(painter.paint(view, alongX(9 + above)), 2), 50U);
        painter.terrain.set({}, SectionMesh({{{wall}, {overlay}, {}}}));
        EXPECT_EQ(countPainted(painter.paint(view, alongX(9 + above)), 2), 0U);
    }
}

/// The camera as a body sees it, whose blocks `rotation` turns about the body's origin at `position`.
Camera seenFromBody(Camera camera, const glm::dvec3& position, const glm::dmat3& rotation) {
    camera.origin = glm::transpose(rotation) * (camera.origin - position);
    camera.clipFromOrigin = camera.clipFromOrigin * glm::dmat4(rotation);
    return camera;
}

TEST_F(Ships, ASecondTerrainTurnsAndIsHiddenByTheFirst) {
    Painter land({}, "paint = vec4(1);");
    Painter ship({}, "paint = vec4(2);");
    land.terrain.set({}, World().fill({0, 0, 0}, {0, 15, 15}, kStone).mesh({}));
    ship.terrain.set({}, World().rubble({0, 0, 0}).mesh({}));
    View landView = land.terrain.createView();
    View shipView = ship.terrain.createView();
    const Camera camera = makeCamera({{-14.2, 8.3, 8.1}}, {}, {0, 0, 128, 96});
    const Target target({{128, 96}});
    land.paint(landView, camera);

    const auto frame = [&](const Camera& aboard, bool culled) {
        target.clear(1.0F);
        land.use();
        land.terrain.drawUnculled(landView, Pass::Primary);
        ship.use();
        shipView.setCamera(aboard);
        if (culled) {
            ship.terrain.cullEarly(shipView);
            ship.terrain.draw(shipView, Pass::Primary, Phase::Early);
            ship.terrain.cullLate(shipView, DepthSource::texture(target.depthTexture()));
            ship.terrain.draw(shipView, Pass::Primary, Phase::Late);
        } else {
            ship.terrain.drawUnculled(shipView, Pass::Primary);
        }
        return target.read();
    };
    std::size_t shown = 0;
    for (int step = 0; step < 24; ++step) {
        const bool behindTheWall = step >= 12;
        const glm::dmat3 rotation(glm::rotate(glm::dmat4(1.0), 0.4 * step, glm::dvec3(0.3, 1, 0.2)));
        const glm::dvec3 centre = behindTheWall ? glm::dvec3(40, 8, 8) : glm::dvec3(20, 8, 28);
        const Camera aboard = seenFromBody(camera, centre - rotation * glm::dvec3(8), rotation);
        const Image culled = frame(aboard, true);
        const std::uint32_t late = finishedReport(shipView).passes[0].primitives[1];
        EXPECT_TRUE(culled.depth == frame(aboard, false).depth) << "step " << step;
        shown += countPainted(culled, 2);
        if (behindTheWall) {
            EXPECT_EQ(late + countPainted(culled, 2), 0U);
        }
    }
    EXPECT_GT(shown, 2000U);
}

}  // namespace
}  // namespace terracull::test
