// The walls that MeshOptions::closed keeps: gone between sections of one level, and watertight where levels meet.
#include "support/fixtures.hpp"
#include "support/looks.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace terracull::test {
namespace {

constexpr const char* kPaintOfFace = "paint = vec4(1 + c.facing, c.level, c.ambientOcclusion, 0);";

TerrainDesc descWithLevels(int maxLevel) {
    return {.shapes = lookPalette().shapes, .maxLevel = maxLevel, .overlayBits = kOverlays, .freeCorners = true};
}

/// An island of 3x2x3 sections. Half of the planes of its cliffs, overhangs, caves and pools lie on their sides.
World craggyIsland() {
    World world;
    Random random(5);
    world.fill({0, 0, 0}, {47, 15, 47}, kStone).fill({16, 16, 16}, {31, 23, 31}, kStone);
    for (int i = 0; i < 36; ++i) {
        glm::ivec3 low;
        glm::ivec3 high;
        for (int axis = 0; axis < 3; ++axis) {
            const int side = kSectionSize * random.between(1, axis == 1 ? 1 : 2);
            const int length = random.between(2, 9);
            low[axis] = side - random.pick({0, length, random.between(0, length)});
            high[axis] = low[axis] + length - 1;
        }
        world.fill(low, high, random.pick<BlockId>({kAir, kAir, kAir, kStone, kDirt, kTurf}));
    }
    return world.fill({10, 15, 2}, {21, 15, 6}, kLava).fill({2, 15, 28}, {6, 15, 31}, kLava);
}

struct Shooting {
    Camera camera;
    GLenum depthFormat;
};

/// From near and far, in either depth. Every other one sees a plane of sections' sides almost edge-on.
Shooting shootingOf(int number, double cellBlocks) {
    Random random(number);
    const glm::dvec3 point = random.point({12, 12, 12}, {36, 22, 36});
    const double distance = 40 * std::pow(2.0, random.real(0, 4));
    glm::dvec3 eye = point + distance * glm::normalize(random.point({-1, -0.2, -1}, {1, 1, 1}));
    if (number % 2 != 0) eye[number / 2 % 3] = kSectionSize + distance * random.real(-0.01, 0.02);
    const bool reversed = number / 6 % 2 != 0;
    const Lens lens{.fovDegrees = glm::degrees(2 * std::atan(20 / distance)),
                    .nearPlane = 0.5,
                    .farPlane = 4000,
                    .clip = {.reversed = reversed, .zeroToOne = reversed}};
    return {makeCamera(lookAt(eye * cellBlocks, point * cellBlocks), lens, {0, 0, 160, 120}),
            static_cast<GLenum>(reversed ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24)};
}

/// Where depth is equal, either of two true faces may have come first.
std::size_t pixelsOfOtherDepth(const Image& a, const Image& b) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.depth.size(); ++i) count += a.depth[i] != b.depth[i] ? 1 : 0;
    return count;
}

class WallsAtOneLevel : public GpuTest {
protected:
    /// With the empty sections around it.
    void loadIsland(Terrain& terrain, int level, bool closed) const {
        for (int i = 0; i < 5 * 4 * 5; ++i) {
            const SectionPos pos{i % 5 - 1, i / 25 - 1, i / 5 % 5 - 1};
            terrain.set({pos.x, pos.y, pos.z, level},
                        meshSection(island.cells(pos), lookPalette(), {.closed = closed}));
        }
    }

    const World island = craggyIsland();
    Painter walled{descWithLevels(2), kPaintOfFace};
};

TEST_F(WallsAtOneLevel, ChangeNoPixel) {
    for (const int level : {0, 2}) {
        Painter open(descWithLevels(level), kPaintOfFace);
        std::optional<Painter> coarse;
        Painter& closed = level == 0 ? walled : coarse.emplace(descWithLevels(level), kPaintOfFace);
        loadIsland(open.terrain, level, false);
        loadIsland(closed.terrain, level, true);
        View openView = open.terrain.createView();
        View closedView = closed.terrain.createView();
        std::size_t differing = 0;
        for (int i = 0; i < 48; ++i) {
            const auto [camera, depthFormat] = shootingOf(i + 1000 * level, 1 << level);
            const Image expected = open.paint(openView, camera, depthFormat);
            differing += pixelsOfOtherDepth(closed.paint(closedView, camera, depthFormat), expected);
            EXPECT_LT(countPainted(expected, 0.0F), expected.colour.size() * 9 / 10) << i;
        }
        EXPECT_EQ(differing, 0U) << "at level " << level;
    }
}

TEST_F(WallsAtOneLevel, ReturnWhenTheNeighbourCannotStandIn) {
    // The eye is in the rock of the neighbour, which has no face that points to it.
    const World rock = World().fill({-1, -1, -1}, {32, 16, 16}, kStone);
    const SectionMesh buried = meshSection(rock.cells({}), lookPalette(), {.closed = true});
    View view = walled.terrain.createView();
    const Camera camera = makeCamera(lookAt({24, 8, 8}, {16, 8, 8}), {.fovDegrees = 40}, {0, 0, 8, 8});
    const auto showsWall = [&] {
        const Image image = walled.paint(view, camera);
        EXPECT_EQ(image.colour[0].z, 0.0F) << "a wall has no occlusion";
        return countPainted(image, 1.0F) != 0;
    };
    Terrain& terrain = walled.terrain;
    terrain.set({}, buried);
    EXPECT_TRUE(showsWall());
    terrain.set({1, 0, 0}, buried);
    EXPECT_FALSE(showsWall());

    for (const BlockId block : {BlockId{kAir}, BlockId{kLava}}) {
        const World dug = World(rock).set({16, 3, 12}, block);
        terrain.set({1, 0, 0}, meshSection(dug.cells({1, 0, 0}), lookPalette(), {.closed = true}));
        EXPECT_TRUE(showsWall()) << "the shell is out of date";
    }
    terrain.set({1, 0, 0}, buried);
    EXPECT_FALSE(showsWall());

    // The tables grow, move and shrink.
    const std::vector<std::uint32_t> words(5000);
    terrain.setWords({}, words);
    terrain.addShapes(std::vector(100, palette().shapes[0]));
    for (int i = 0; i < 400; ++i) terrain.set({i, 9, 0}, buried);
    EXPECT_FALSE(showsWall());
    terrain.setWords({}, {});
    for (int i = 0; i < 400; ++i) terrain.remove({i, 9, 0});
    EXPECT_FALSE(showsWall());

    terrain.remove({1, 0, 0});
    EXPECT_TRUE(showsWall());
}

TEST_F(WallsAtOneLevel, StayInAHostsOwnDraws) {
    const SectionMesh buried = World().fill({-1, -1, -1}, {16, 16, 16}, kStone).mesh({}, {.closed = true});
    walled.terrain.set({}, buried);
    walled.terrain.set({1, 0, 0}, buried);
    View view = walled.terrain.createView();
    const Camera camera = makeCamera(lookAt({24, 8, 8}, {16, 8, 8}), {.fovDegrees = 40}, {0, 0, 8, 8});
    ASSERT_EQ(countPainted(walled.paint(view, camera), 1.0F), 0U);

    const QuadRange range = walled.terrain.locate({}, Pass::Primary).value_or(QuadRange{});
    const std::array<GLuint, 5> command{6 * 6, 1, 0, 4 * range.posts[0], range.baseInstance};
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, sizeof command, command.data(), 0);
    const Target target({{8, 8}});
    target.clear(1.0F);
    walled.terrain.drawCommands(view, range.page, {.buffer = buffer, .maxCount = 1});
    EXPECT_EQ(countPainted(target.read(), 1.0F), 64U);
    glDeleteBuffers(1, &buffer);
}

TEST_F(WallsAtOneLevel, LeaveAHostsOcclusionAlone) {
    const Quad face = packQuad(
        {.cell = {15, 0, 0}, .facing = Facing::PosX, .width = 16, .height = 16, .ambientOcclusion = {3, 0, 0, 0}});
    walled.terrain.set({}, SectionMesh({{{face}, {}, {}}}));
    View view = walled.terrain.createView();
    const Image image = walled.paint(view, makeCamera(lookAt({24, 1, 1}, {16, 1, 1}), {}, {0, 0, 1, 1}));
    EXPECT_NEAR(image.colour[0].z, 0.875F, 0.01F);
}

/// Two sections of rock, one on the other, of which the host cuts the upper one away.
class WallsUnderACut : public GpuTest {
protected:
    void load(Terrain& terrain) const {
        for (const SectionPos& pos : {kLower, kUpper}) terrain.set(pos, rock.mesh(pos, {.closed = true}));
    }

    static SectionHandle solidOf(Terrain& terrain, const SectionPos& pos) {
        return terrain.culler().sections().find(Pass::Primary, sectionKey(pos)).value_or(SectionHandle{});
    }

    /// The eye is in the upper section.
    static std::size_t topPixels(Painter& painter) {
        View view = painter.terrain.createView();
        const Camera camera = makeCamera(lookAt({8, 28, 9}, {8, 16, 8}), {.fovDegrees = 10}, {0, 0, 8, 8});
        return countPainted(painter.paint(view, camera), 2.0F);
    }

    static constexpr SectionPos kLower{0, 0, 0};
    static constexpr SectionPos kUpper{0, 1, 0};
    const World rock = World().fill({0, 0, 0}, {15, 31, 15}, kStone);
};

TEST_F(WallsUnderACut, ShowWhileTheNeighbourIsHidden) {
    Painter painter(descWithLevels(2), kPaintOfFace);
    Terrain& terrain = painter.terrain;
    PassState& pass = terrain.culler().passState(Pass::Primary);
    load(terrain);
    EXPECT_EQ(topPixels(painter), 0U);
    pass.setFacings(solidOf(terrain, kUpper), 0);
    EXPECT_EQ(topPixels(painter), 64U);
    load(terrain);
    EXPECT_EQ(topPixels(painter), 64U) << "a mask outlasts the mesh";
    pass.setFacings(solidOf(terrain, kUpper), kAllFacings);
    EXPECT_EQ(topPixels(painter), 0U);
}

TEST_F(WallsUnderACut, ShowWhenTheNeighbourIsNotListed) {
    TerrainDesc desc = descWithLevels(2);
    desc.submission = Submission::Immediate;
    Painter painter(desc, kPaintOfFace);
    load(painter.terrain);
    PassState& pass = painter.terrain.culler().passState(Pass::Primary);
    pass.beginList();
    pass.submit(solidOf(painter.terrain, kLower));
    EXPECT_EQ(topPixels(painter), 64U);
}

/// Ground that is solid below `top(x, z)`, in which a cell is solid if any of its blocks is.
template <typename Top>
SectionMesh meshOfGround(const SectionPos& pos, const Top& top) {
    SectionCells cells;
    const int cell = 1 << pos.level;
    for (int i = 0; i < SectionCells::kSide * SectionCells::kSide; ++i) {
        const int x = i % SectionCells::kSide - 1;
        const int z = i / SectionCells::kSide - 1;
        const glm::ivec3 block = pos.origin() + glm::ivec3(x, 0, z) * cell;
        int height = 0;
        for (int j = 0; j < cell * cell; ++j) height = std::max(height, top(block.x + j % cell, block.z + j / cell));
        for (int y = -1; y <= kSectionSize && block.y + y * cell < height; ++y) cells.at(x, y, z) = kStone;
    }
    return meshSection(cells, palette(), {.closed = true});
}

/// Three by three sections of level 1, each with its children.
class WallsWhereLevelsMeet : public GpuTest {
protected:
    template <typename Top>
    void load(const Top& top) {
        for (int i = 0; i < 9; ++i) {
            const SectionPos parent{i % 3 - 1, 0, i / 3 - 1, 1};
            painter.terrain.set(parent, meshOfGround(parent, top));
            for (int child = 0; child < kSectionChildren; ++child)
                painter.terrain.set(parent.child(child), meshOfGround(parent.child(child), top));
        }
    }

    /// Pixels that show something other than ground.
    struct Strays {
        std::size_t side = 0;    ///< Of the middle section.
        std::size_t beyond = 0;  ///< Sky, or another wall.
    };

    /// The point creeps across the centres of a row of pixels, by a quarter of a sub-pixel step each time. A block
    /// there spans two pixels.
    Strays creepAcross(const glm::dvec3& eye, const glm::dvec3& point, bool reversed) {
        Strays found;
        for (int i = -12; i <= 12; ++i) {
            const Lens lens{.fovDegrees = glm::degrees(2 * std::atan(0.25 / glm::distance(eye, point))),
                            .nearPlane = 0.5,
                            .clip = {.reversed = reversed, .zeroToOne = reversed},
                            .jitterPixels = {0, i / 1024.0}};
            const Image image = painter.paint(view, makeCamera(lookAt(eye, point), lens, {0, 0, 24, 1}),
                                              reversed ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24);
            found.side += countPainted(image, kSide);
            found.beyond += image.colour.size() - countPainted(image, kSide) - countPainted(image, kGround);
        }
        return found;
    }

    /// For each side of the middle section, from outside it and a twentieth of a degree above the ground at `height`.
    template <typename Check>
    void lookAtEachSide(int height, const Check& check) {
        for (const glm::dvec3& outward : {glm::dvec3(1, 0, 0), {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}) {
            for (const bool reversed : {false, true}) {
                SCOPED_TRACE(testing::Message() << outward.x << ", " << outward.z << ", reversed " << reversed);
                const glm::dvec3 point = glm::dvec3(16, height, 16) + 16.0 * outward;
                check(creepAcross(point + 200.0 * outward + glm::dvec3(0, 0.2, 0), point, reversed));
            }
        }
    }

    static constexpr float kGround = 1.0F;
    static constexpr float kSide = 2.0F;
    static constexpr SectionPos kMiddle{0, 0, 0, 1};
    Painter painter{{.maxLevel = 1}, R"(
        float fromMiddle = dot(vec3(c.sectionOrigin) + c.inSection - 16.0, c.normal);
        paint = vec4(c.facing == 1u ? 1 : fromMiddle == 16.0 ? 2 : 3);)"};
    View view = painter.terrain.createView();
};

TEST_F(WallsWhereLevelsMeet, LeaveNoCrackAtTheTopOfACliff) {
    load([](int x, int z) { return x >> 5 == 0 && z >> 5 == 0 ? 12 : 4; });
    lookAtEachSide(12, [](Strays found) { EXPECT_EQ(found.beyond, 0U); });
    painter.terrain.remove(kMiddle.child(7));
    lookAtEachSide(12, [](Strays found) { EXPECT_EQ(found.beyond, 0U); });
}

TEST_F(WallsWhereLevelsMeet, LeaveNoCrackAtTheTopOfAStep) {
    load([](int, int) { return 11; });
    painter.terrain.remove(kMiddle.child(7));
    lookAtEachSide(12, [](Strays found) {
        EXPECT_EQ(found.beyond, 0U);
        EXPECT_GT(found.side, 100U);
    });
}

TEST_F(WallsWhereLevelsMeet, DoNotSpeckLevelGround) {
    // A hollow at one corner tells the finer neighbours apart.
    load([](int x, int z) { return x >= 26 && z >= 26 ? 4 : 12; });
    painter.terrain.remove(kMiddle.child(7));
    lookAtEachSide(12, [](Strays found) { EXPECT_EQ(found.side + found.beyond, 0U); });
}

TEST_F(WallsWhereLevelsMeet, FollowTheChoiceOfTheViewThatWasCulled) {
    // The eye is in the ground, in a section that gives way to its children. Its neighbours may not.
    load([](int, int) { return 40; });
    const Camera camera = makeCamera(lookAt({27.5, 8, 8}, {32, 8, 8}), {.fovDegrees = 10}, {0, 0, 8, 8});
    View coarse = painter.terrain.createView({.lodPixels = 40});
    const auto wallPixels = [](const Image& image) { return image.colour.size() - countPainted(image, 0.0F); };
    EXPECT_EQ(countPainted(painter.paint(view, camera), 3.0F), 0U);
    const Image expected = painter.paint(coarse, camera);
    EXPECT_EQ(wallPixels(expected), 64U);

    const Target target({{8, 8}});
    target.clear(1.0F);
    for (const Phase phase : {Phase::Early, Phase::Late}) painter.terrain.draw(coarse, Pass::Primary, phase, &view);
    EXPECT_EQ(wallPixels(target.read()), 64U);
}

}  // namespace
}  // namespace terracull::test
