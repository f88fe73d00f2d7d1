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

TEST_F(LevelSeams, ShowNoDrySeaBed) {
    const strata::Blocks blocks;
    Painter painter(
        {.shapes = blocks.shapes, .maxLevel = 2, .freeCorners = true},
        "paint = c.data == " + std::to_string(strata::kGround) + "u ? vec4(1, 0, 0, 0) : vec4(0, 1, 0, 0);");
    for (const BlockId sea : {strata::kCubeSea, strata::kFluid, strata::kBareCubeSea}) {
        for (const int top : {29, 30, 31, 32, 33}) {
            SCOPED_TRACE(testing::Message() << "block " << sea << " up to " << top);
            strata::Levels world(blocks, strata::groundUnder(24, sea, top));
            loadStrip(painter.terrain, world, [&](const strata::Section& section) {
                return meshSection(section.blocks, blocks, {.closed = true});
            });
            const std::vector<glm::vec4> paint = paintStrip(painter, top);
            const auto wet = std::ranges::count_if(paint, [](const glm::vec4& p) { return p.y > 0.5F; });
            const auto dry = std::ranges::count_if(paint, [](const glm::vec4& p) { return p.x > 0.5F && p.y < 0.5F; });
            EXPECT_GT(wet, 20'000);
            // Cubes without a stand-in are the control: they show that these cameras do look into seams.
            // Translucent quads are not expanded, so a stray pixel may miss the water where they meet.
            EXPECT_EQ(dry > 4, sea == strata::kBareCubeSea && top != 32) << dry << " dry pixels";
            if (sea == strata::kFluid) {
                EXPECT_LT(std::ranges::count_if(paint, [](const glm::vec4& p) { return p.y > 1.5F; }), wet / 100);
            }
        }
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

}  // namespace
}  // namespace terracull::test
