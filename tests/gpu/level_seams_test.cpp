// What shows where levels of detail meet, on flat worlds made by downsample().
#include "mesh/strata.hpp"
#include "support/fixtures.hpp"
#include "support/looks.hpp"

#include <algorithm>

namespace terracull::test {
namespace {

using LevelSeams = GpuTest;
using MeshOfStratum = std::function<SectionMesh(const strata::Section&)>;

/// Three cubes of 64 blocks along X, at levels 0, 1 and 2.
void loadStrip(Terrain& terrain, strata::Levels& world, const MeshOfStratum& meshOf) {
    for (int level = 2; level >= 0; --level) {
        const int side = 4 >> level;
        for (int y = 0; y < side; ++y) {
            const SectionMesh mesh = meshOf(world.section(y, level));
            for (int i = 0; i < side * side * (level + 1); ++i) terrain.set({i / side, y, i % side, level}, mesh);
        }
    }
}

/// Two frames that look along the strip, from `height`.
std::vector<glm::vec4> paintStrip(Painter& painter, double height) {
    View view = painter.terrain.createView({.lodPixels = 0.01F});
    std::vector<glm::vec4> paint;
    for (const double rise : {9.3, 27.1}) {
        const Pose pose = lookAt({1.3, height + rise, 30.7}, {80, height, 34});
        const Image image = painter.paint(view, makeCamera(pose, {.fovDegrees = 30}, {0, 0, 192, 192}));
        paint.insert(paint.end(), image.colour.begin(), image.colour.end());
    }
    return paint;
}

/// Pixels of a sea, by how many of its faces they show.
struct Wetness {
    std::ptrdiff_t dry = 0;
    std::ptrdiff_t wet = 0;
    std::ptrdiff_t doubled = 0;
};

class LevelSeas : public GpuTest {
protected:
    Wetness look(BlockId sea, int bed, int top, bool closed = true) {
        if (!painter_) {
            painter_.emplace(
                TerrainDesc{.shapes = blocks_.shapes, .maxLevel = 2, .freeCorners = true},
                "paint = c.data == " + std::to_string(strata::kGround) + "u ? vec4(1, 0, 0, 0) : vec4(0, 1, 0, 0);");
        }
        strata::Levels world(blocks_, strata::groundUnder(bed, sea, top));
        loadStrip(painter_->terrain, world, [&](const strata::Section& section) {
            return meshSection(section.blocks, blocks_, {.closed = closed});
        });
        Wetness found;
        for (const glm::vec4& paint : paintStrip(*painter_, top)) {
            found.dry += paint.x > 0.5F && paint.y < 0.5F ? 1 : 0;
            found.wet += paint.y > 0.5F ? 1 : 0;
            found.doubled += paint.y > 1.5F ? 1 : 0;
        }
        return found;
    }

private:
    strata::Blocks blocks_;
    std::optional<Painter> painter_;
};

TEST_F(LevelSeas, ShowNoDryBed) {
    for (const BlockId sea : {strata::kCubeSea, strata::kFluid, strata::kBareCubeSea}) {
        for (const int top : {29, 30, 31, 32, 33}) {
            SCOPED_TRACE(testing::Message() << "block " << sea << " up to " << top);
            const Wetness found = look(sea, 24, top);
            EXPECT_GT(found.wet, 20'000);
            // Translucent quads are not expanded, so a stray pixel may miss the water where they meet.
            EXPECT_LE(found.dry, 4);
            // At 33 cubes cannot sink, since the cell beneath lies in another section, and so have sides.
            EXPECT_LT(found.doubled, found.wet / (sea == strata::kFluid ? 100 : top == 33 ? 6 : 10));
        }
    }
}

TEST_F(LevelSeas, OfLavaAreClosed) {
    for (const int top : {29, 31, 33}) {
        EXPECT_EQ(look(strata::kLava, 24, top).dry, 0) << top;
        EXPECT_GT(look(strata::kLava, 24, top, false).dry, 50) << "these cameras do look into seams";
    }
}

TEST_F(LevelSeams, AndBuriedWallsAreLitAsTheGroundIs) {
    const strata::Blocks blocks;
    for (const bool smooth : {false, true}) {
        Painter painter({.maxLevel = 2}, std::string("paint = vec4(1, ") +
                                             (smooth ? "c.light.x * 255.0" : "c.data >> 16") + ", c.facing != 1u, 0);");
        for (const int top : {17, 32, 46, 47, 48}) {
            SCOPED_TRACE(testing::Message() << "ground up to " << top << ", smooth " << smooth);
            strata::Levels world(blocks, strata::groundUnder(top, strata::kEmpty, top));
            world.lit = true;
            loadStrip(painter.terrain, world, [&](const strata::Section& section) {
                return meshSection(section.blocks, blocks,
                                   {.closed = true,
                                    .light = smooth ? nullptr : &section.light,
                                    .smoothLight = smooth ? &section.smoothLight : nullptr});
            });
            const std::vector<glm::vec4> paint = paintStrip(painter, top);
            EXPECT_EQ(std::ranges::count_if(paint, [](const glm::vec4& p) { return p.x > 0.5F && p.y < 14.5F; }), 0);
            const auto walls = std::ranges::count_if(paint, [](const glm::vec4& p) { return p.z > 0.5F; });
            EXPECT_EQ(walls > 200, top % 4 != 0) << walls << " pixels of wall: a step shows, and nothing else";
        }
    }
}

TEST_F(LevelSeams, ShowNoWallThatIsBuried) {
    const strata::Blocks blocks;
    Painter painter({.maxLevel = 2}, "paint = vec4(c.facing == 1u ? 1 : 2, c.level, 0, 0);");
    View view = painter.terrain.createView({.lodPixels = 0.01F});
    for (const int top : {40, 47, 48}) {
        strata::Levels world(blocks, strata::groundUnder(top, strata::kEmpty, top));
        const auto meshOf = [&](const strata::Section& section) {
            return meshSection(section.blocks, blocks, {.closed = true});
        };
        loadStrip(painter.terrain, world, meshOf);
        for (int i = 0; i < 8; ++i) {
            SCOPED_TRACE(testing::Message() << "ground up to " << top << ", camera " << i);
            const Pose pose = lookAt({1.3, top + 1.62 + i * i * 0.7, 5.7 + 7.1 * i}, {70, top, 34});
            const Image image = painter.paint(view, makeCamera(pose, {.fovDegrees = 40}, {0, 0, 320, 180}));
            // At 47 there is a true step up to level 1. No other wall may show, and no crack.
            int walls = 0;
            for (std::size_t at = 320; at + 320 < image.colour.size(); ++at) {
                const auto isGround = [&](std::size_t pixel) { return std::lround(image.colour[pixel].x) == 1; };
                const bool step = top == 47 && image.colour[at].y > 0.5F && image.colour[at - 320].y < 0.5F;
                walls += !isGround(at) && isGround(at - 320) && isGround(at + 320) && !step ? 1 : 0;
            }
            EXPECT_GT(countPainted(image, 1.0F), 10'000U);
            EXPECT_EQ(top == 47 ? walls : walls + static_cast<int>(countPainted(image, 2.0F)), 0);
        }
    }
}

/// In a host's own quads, a terrain with levels cannot tell a true wall on a section's side from a buried one.
class TrueWalls : public GpuTest {
protected:
    static Quad wallAt(int z, int inset, std::uint32_t data) {
        const int side = kSectionSize - 2 * inset;
        return packQuad(
            {.cell = {inset, inset, z}, .facing = Facing::PosZ, .width = side, .height = side, .data = data});
    }
    Image paint(const Pose& pose, const Lens& lens, GLenum depthFormat = GL_DEPTH_COMPONENT24) {
        View view = painter.terrain.createView();
        return painter.paint(view, makeCamera(pose, lens, {0, 0, 96, 96}), depthFormat);
    }

    static constexpr std::uint32_t kOverlay = 4;
    const Shape sheet{.corner = {0, 0, 1}, .edgeU = {1, 0, 0}, .edgeV = {0, 1, 0}};
    Painter painter{{.shapes = {&sheet, 1}, .maxLevel = 1, .overlayBits = kOverlay}, "paint = vec4(c.data, 0, 0, 0);"};
};

TEST_F(TrueWalls, HideWhatIsBehindThemInCoarseDepth) {
    painter.terrain.set({}, SectionMesh({{{wallAt(15, 0, 1), wallAt(13, 2, 2)}, {}, {}}}), true);
    for (const double distance : {400, 600, 800}) {
        const Image image = paint(lookAt({9, 9, distance}, {8, 8, 16}), {.fovDegrees = 4, .farPlane = 4000});
        EXPECT_GT(countPainted(image, 1.0F), 500U) << distance;
        EXPECT_EQ(countPainted(image, 2.0F), 0U) << distance;
    }
}

TEST_F(TrueWalls, StayClippedBeforeTheNearPlane) {
    // The far face keeps the section in the frustum.
    painter.terrain.set({}, SectionMesh({{{wallAt(15, 0, 1), wallAt(3, 0, 2)}, {}, {}}}), true);
    const Image image =
        paint(lookAt({8, 8, 17}, {8, 8, 0}), {.parallelHalfHeight = 4, .nearPlane = 1.1, .farPlane = 500'000});
    EXPECT_EQ(countPainted(image, 2.0F), image.colour.size());
}

TEST_F(TrueWalls, WinAsOverlays) {
    const Quad base = packQuad({.cell = {8, 8, 15}, .facing = Facing::Unassigned, .data = 1});
    painter.terrain.set({}, SectionMesh({{{base}, {wallAt(15, 0, kOverlay)}, {}}}), true);
    const Image image = paint(lookAt({8.5, 8.5, 26}, {8.5, 8.5, 16}), {.fovDegrees = 17});
    EXPECT_EQ(countPainted(image, kOverlay), image.colour.size());
}

TEST_F(TrueWalls, LeaveNoCrackBesideOneThatIsNearlyEdgeOn) {
    const Quad side = packQuad({.cell = {15, 0, 0}, .facing = Facing::PosX, .width = 16, .height = 16, .data = 1});
    painter.terrain.set({}, SectionMesh({{{wallAt(15, 0, 1), side}, {}, {}}}), true);
    painter.terrain.set({1, 0, -1}, SectionMesh({{{wallAt(15, 0, 1)}, {}, {}}}), true);
    View view = painter.terrain.createView();
    const Pose pose = lookAt({16.25, 8, 216}, {16, 8, 16});
    // The corner creeps across the centres of a column of pixels, by a quarter of a sub-pixel step each time.
    for (int i = -16; i <= 16; ++i) {
        const Lens lens{.fovDegrees = 1.5, .jitterPixels = {0.5 + i / 1024.0, 0}};
        const Image image = painter.paint(view, makeCamera(pose, lens, {0, 0, 16, 16}));
        EXPECT_EQ(countPainted(image, 1.0F), image.colour.size()) << i;
    }
}

}  // namespace
}  // namespace terracull::test
