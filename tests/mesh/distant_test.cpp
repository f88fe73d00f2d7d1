// What levels of detail show from above, against the heights and light of the worlds that they are made from.
#include "mesh/looks_support.hpp"
#include "mesh/strata.hpp"

#include <gtest/gtest.h>
#include <glm/common.hpp>

namespace terracull::test {
namespace {

constexpr int kDistantLevels = 3;
/// Within a cell, on its edge, and on either side of the edge of a section at each level.
constexpr std::array kDistantHeights{23, 26, 31, 32, 33, 48, 59, 63, 64, 65};

struct Surface {
    double height = 0;  ///< In blocks.
    std::uint32_t id = 0;
    std::uint32_t light = 0;
};

enum class LightKind { None, Flat, Smooth };

/// The quads that point up over one spot, from the top down as far as the first opaque one.
std::vector<Surface> seenFromAbove(strata::Levels& world, const Palette& palette, int level,
                                   LightKind kind = LightKind::None) {
    std::vector<Surface> found;
    for (int y = 79 >> (4 + level); y >= 0; --y) {
        const strata::Section& section = world.section(y, level);
        const MeshOptions options{.light = kind == LightKind::Flat ? &section.light : nullptr,
                                  .smoothLight = kind == LightKind::Smooth ? &section.smoothLight : nullptr};
        for (const auto& [layer, quad, shades] : lookUp(meshSection(world.blocksToMesh(y, level), palette, options))) {
            if (quad.cell.x != 0 || quad.cell.z != 0) continue;
            double top = cornerOf(quad, 0).y;
            if (quad.facing == Facing::Unassigned) {
                const Shape& shape = palette.shapes[quad.shape];
                if (shape.edgeU.z * shape.edgeV.x <= 0) continue;
                top = quad.cell.y + static_cast<double>(shape.corner.y);
            } else if (quad.facing != Facing::PosY) {
                continue;
            }
            found.push_back({(y * kSectionSize + top) * (1 << level), quad.data & 0xFFFF,
                             kind == LightKind::Smooth ? shades[0].light : quad.data >> 16});
        }
    }
    std::ranges::sort(found, std::greater(), &Surface::height);
    const auto opaque = std::ranges::find_if(
        found, [&](const Surface& surface) { return palette.materials[surface.id].layer == Layer::Solid; });
    if (opaque != found.end()) found.erase(opaque + 1, found.end());
    return found;
}

TEST(DistantSeas, OfFluidKeepTheirHeightAndNeverRise) {
    const strata::Blocks blocks;
    for (const int top : kDistantHeights) {
        strata::Levels world(blocks, strata::groundUnder(3, strata::kFluid, top));
        double finer = top - 0.125;
        for (int level = 1; level <= kDistantLevels; ++level) {
            SCOPED_TRACE(testing::Message() << "sea level " << top << ", level " << level);
            const std::vector<Surface> seen = seenFromAbove(world, blocks, level);
            ASSERT_EQ(seen.size(), 2U) << "one surface, and the bed";
            EXPECT_EQ(seen[0].id, strata::kFluid);
            EXPECT_LE(seen[0].height, finer);
            EXPECT_NEAR(seen[0].height, top - 0.125, (1 << level) / 8.0);
            finer = seen[0].height;
        }
    }
}

TEST(DistantSeas, AreWholeAtAnyDepthAndOpaqueOnlyWhereTheyCannotSink) {
    const strata::Blocks blocks(false);
    for (const BlockId sea : {strata::kCubeSea, strata::kFluid}) {
        for (const int top : {26, 31, 32, 33}) {
            for (const int depth : {1, 2, 20}) {
                strata::Levels world(blocks, strata::groundUnder(top - depth, sea, top));
                for (int level = 1; level <= 2; ++level) {
                    SCOPED_TRACE(testing::Message() << sea << " up to " << top << ", " << depth << " deep, " << level);
                    const Surface surface = seenFromAbove(world, blocks, level).at(0);
                    EXPECT_NEAR(surface.height, top, 1 << level);
                    const bool stuck = depth < 20 || top == 33;
                    EXPECT_TRUE(surface.id == sea || (surface.id == strata::kSolidSea && stuck)) << surface.id;
                }
            }
        }
    }
}

TEST(DistantSeas, OfCubesRiseOnlyAsTheirStandIn) {
    const strata::Blocks blocks;
    for (const strata::Shells shells : {strata::Shells::Halved, strata::Shells::Gathered}) {
        for (const int top : {31, 33, 35, 63, 65, 66, 67}) {
            strata::Levels world(blocks, strata::groundUnder(3, strata::kCubeSea, top));
            world.shells = shells;
            bool lid = false;
            for (int level = 1; level <= kDistantLevels; ++level) {
                SCOPED_TRACE(testing::Message() << "up to " << top << ", level " << level);
                const int sunk = top >> level << level;
                lid = lid || (sunk < top && sunk % (kSectionSize << level) == 0);
                const std::vector<Surface> seen = seenFromAbove(world, blocks, level);
                ASSERT_EQ(seen.size(), lid ? 1U : 2U);
                EXPECT_EQ(seen[0].id, lid ? strata::kSolidSea : strata::kCubeSea);
                EXPECT_EQ(seen[0].height, lid ? sunk + (1 << level) : sunk);
            }
        }
    }
}

TEST(DistantSeas, KeepASheetOfTheirStandInAtAnyHeight) {
    const strata::Blocks blocks;
    for (const int height : {14, 15, 16, 17}) {
        strata::Levels world(blocks, [=](int y) {
            return y < height ? strata::kCubeSea : y == height ? strata::kSolidSea : strata::kEmpty;
        });
        EXPECT_EQ(seenFromAbove(world, blocks, 1).at(0).id, strata::kSolidSea) << height;
    }
}

TEST(DistantSeas, OfCubesHaveSidesOnlyWhereTheyRise) {
    const strata::Blocks blocks;
    for (const int top : kDistantHeights) {
        for (const int depth : {1, 20}) {
            strata::Levels world(blocks, strata::groundUnder(top - depth, strata::kBareCubeSea, top));
            double finer = top;
            for (int level = 1; level <= (depth == 1 ? top % 2 : kDistantLevels); ++level) {
                SCOPED_TRACE(testing::Message() << "up to " << top << ", " << depth << " deep, level " << level);
                const std::vector<Surface> seen = seenFromAbove(world, blocks, level);
                ASSERT_EQ(seen.size(), 2U) << "one surface, and the bed";
                const int y = static_cast<int>(seen[0].height - 1) >> (4 + level);
                const SectionMesh mesh = meshSection(world.section(y, level).blocks, blocks, {.closed = true});
                const bool rises = seen[0].height > finer;
                if (rises || finer <= top) {
                    EXPECT_EQ(mesh.layer(Layer::Translucent).quads.size() > 1, rises);
                }
                EXPECT_TRUE(!rises || depth == 1 || top == 33 || top == 65) << "deep water sinks if it can";
                finer = seen[0].height;
            }
        }
    }
}

TEST(DistantSeas, TakeOnlyIdsThatLookTheSame) {
    strata::Blocks blocks;
    blocks.materials[strata::kFluid + 6].data.fill(99);  // Seven sixteenths.
    strata::Levels world(blocks, strata::groundUnder(3, strata::kFluid, 9));
    EXPECT_EQ(world.section(0, 1).blocks.at(5, 4, 5), strata::kFluid + 5);
}

TEST(ThinThings, KeepTheirLookFromAbove) {
    const strata::Blocks blocks;
    for (const int top : kDistantHeights) {
        strata::Levels snow(blocks, strata::groundUnder(top, strata::kSheet, top + 1));
        strata::Levels roof(blocks, [&](int y) { return y < 5 ? strata::kGround : y == top ? strata::kRoof : 0; });
        for (int level = 1; level <= kDistantLevels; ++level) {
            for (const auto& [world, id] : {std::pair{&snow, strata::kSheet}, {&roof, strata::kRoof}}) {
                const Surface surface = seenFromAbove(*world, blocks, level).at(0);
                EXPECT_EQ(surface.id, id) << "height " << top << ", level " << level;
                EXPECT_NEAR(surface.height, top, 1 << level) << id << ", level " << level;
            }
        }
    }
}

TEST(ThinThings, StayInTheirSectionWhateverTheyLieOn) {
    for (const bool standIn : {false, true}) {
        strata::Blocks blocks;
        if (standIn) blocks.materials[strata::kSheet].solidStandIn = strata::kSolidSea;
        for (const BlockId base : {strata::kGround, strata::kBareCubeSea}) {
            for (const int top : {29, 30, 31, 60, 61, 62, 63}) {
                strata::Levels snow(blocks, [&](int y) {
                    return y < top ? base : BlockId{y == top ? strata::kSheet : strata::kEmpty};
                });
                snow.shells = top % 3 == 0 ? strata::Shells::Halved : strata::Shells::Gathered;
                for (int level = 1; level <= kDistantLevels; ++level) {
                    SCOPED_TRACE(testing::Message()
                                 << standIn << ", on " << base << " at " << top << ", level " << level);
                    const Surface surface = seenFromAbove(snow, blocks, level).at(0);
                    EXPECT_TRUE(surface.id == strata::kSheet || surface.id == strata::kSolidSea) << surface.id;
                    EXPECT_NEAR(surface.height, top, 1.125 * (1 << level));
                    EXPECT_LE(surface.height, (top | ((kSectionSize << level) - 1)) + 1);
                }
            }
        }
    }
}

TEST(ThinThings, TakeThePlaceOfNoFloorAndOfNothingThatIsStoodOn) {
    const strata::Blocks blocks;
    SectionCells child;
    fillBox(child, {0, 14, 0}, {15, 14, 15}, strata::kGround);
    fillBox(child, {0, 15, 0}, {15, 15, 15}, strata::kSheet);
    fillBox(child, {0, 13, 0}, {7, 13, 15}, strata::kGround);
    fillBox(child, {0, 15, 0}, {0, 16, 0}, strata::kGround);
    const SectionCells coarse = downsample({nullptr, nullptr, &child}, blocks);
    EXPECT_EQ(coarse.at(0, 15, 0), strata::kGround);
    EXPECT_EQ(coarse.at(1, 15, 0), strata::kSheet);
    EXPECT_EQ(coarse.at(5, 15, 0), strata::kGround);
}

TEST(ThinThings, DoNotSpread) {
    const strata::Blocks blocks;
    for (const int ground : {7, 8}) {
        SectionCells child;
        fillBox(child, {0, 0, 0}, {15, ground - 1, 15}, strata::kGround);
        fillBox(child, {0, ground, 0}, {15, ground, 3}, strata::kBlade);
        fillBox(child, {0, ground, 6}, {15, ground, 6}, strata::kSheet);
        fillBox(child, {4, ground, 10}, {7, ground, 13}, strata::kSheet);
        child.at(3, 14, 3) = strata::kRoof;
        SectionCells expected;
        fillBox(expected, {0, 0, 0}, {7, 3, 7}, strata::kGround);
        fillBox(expected, {2, 4, 5}, {3, 4, 6}, strata::kSheet);
        EXPECT_TRUE(downsample({&child}, blocks).values == expected.values) << ground;
    }
}

TEST(DistantLight, OnTheGroundIsWhatLayOnItNearby) {
    const strata::Blocks blocks;
    for (const int bed : {19, 22, 24, 28, 45}) {
        // It changes with every block, as under water or over a lamp.
        strata::Levels world(blocks, strata::groundUnder(bed, strata::kEmpty, bed),
                             [&](int y) { return y < bed ? 0 : 200 + bed - y; });
        world.lit = true;
        for (int level = 1; level <= kDistantLevels; ++level) {
            for (const LightKind kind : {LightKind::Flat, LightKind::Smooth})
                EXPECT_EQ(seenFromAbove(world, blocks, level, kind).at(0).light, 200U) << bed << ", level " << level;
        }
    }
}

TEST(DistantLight, OnATopWallIsNotThatOfACaveBeneathIt) {
    // A sunlit pit in the section above bares the wall, once that section is drawn finer.
    const strata::Blocks blocks;
    std::array<SectionCells, 2> children;
    for (SectionCells& child : children) child.values.fill(strata::kGround);
    fillBox(children[0], {2, 4, 2}, {3, 5, 3}, strata::kEmpty);
    children[1].at(9, 16, 9) = strata::kEmpty;
    SectionCells light;
    light.at(9, 16, 9) = 15;
    SectionChannels smooth;
    smooth.at(9, 16, 9) = 15;
    std::array<const SectionCells*, 8> all{};
    for (int i = 0; i < 8; ++i) all[i] = &children[i >> 1 & 1];
    const SectionCells coarse = downsample(all, blocks);
    const SectionCells coarseLight = downsampleLight(all, {nullptr, nullptr, &light}, blocks, 0);
    const SectionChannels coarseSmooth = downsampleLight(all, {nullptr, nullptr, &smooth}, blocks, 0U);
    for (const MeshOptions& options :
         {MeshOptions{.closed = true, .light = &coarseLight}, {.closed = true, .smoothLight = &coarseSmooth}}) {
        int lit = 0;
        for (const auto& [layer, quad, shades] : lookUp(meshSection(coarse, blocks, options))) {
            if (quad.facing != Facing::PosY || quad.cell != glm::ivec3(4, 15, 4)) continue;
            lit += (options.light != nullptr ? quad.data >> 16 : shades[0].light) == 15 ? 1 : 0;
        }
        EXPECT_EQ(lit, 1);
    }
}

TEST(DistantLight, OnARoofIsNotThatBeneathIt) {
    const strata::Blocks blocks;
    for (const int top : {8, 10, 12}) {
        strata::Levels world(
            blocks, [&](int y) { return y < 6      ? strata::kGround
                                        : y == top ? strata::kRoof
                                                   : 0; },
            [&](int y) { return y < top ? 1 : 15; });
        world.lit = true;
        for (int level = 1; level <= kDistantLevels; ++level)
            EXPECT_EQ(seenFromAbove(world, blocks, level, LightKind::Flat).at(0).light, 15U) << top << ", " << level;
    }
}

TEST(DistantLight, AtASeasSurfaceIsSharedOnlyWithABedThatItLights) {
    const strata::Blocks blocks;
    for (const int top : {21, 23, 45}) {
        for (const int depth : {2, 3, 9}) {
            strata::Levels world(blocks, strata::groundUnder(top - depth, strata::kFluid, top),
                                 [&](int y) { return std::clamp(200 - 20 * (top - y), 0, 200); });
            world.lit = true;
            const int onBed = 200 - 20 * depth;
            EXPECT_EQ(world.section(top / 32, 1).smoothLight.at(3, top / 2 % 16, 3),
                      depth == 2 ? (200 + onBed) / 2 : 200)
                << top << ", " << depth << " deep";
        }
    }
}

TEST(DistantLight, InTheAirIsTheMeanOrTheCommonestOfOpenCells) {
    strata::Blocks blocks;
    SectionCells ids;
    SectionCells flat;
    SectionChannels smooth;
    const std::array<std::uint16_t, 8> values{10, 0x300, 0x300, 20, 0, 0, 0, 31};
    for (int i = 0; i < 8; ++i) {
        const glm::ivec3 p(4 + i % 2, 6 + i / 4, 8 + i / 2 % 2);
        ids.at(p.x, p.y, p.z) = values[i] == 0 ? strata::kGround : strata::kEmpty;
        smooth.at(p.x, p.y, p.z) = flat.at(p.x, p.y, p.z) = values[i];
    }
    const SectionChannels mean = downsampleLight({nullptr, &ids}, {nullptr, &smooth}, blocks, 0x77);
    const SectionCells commonest = downsampleLight({nullptr, &ids}, {nullptr, &flat}, blocks, 0x77);
    EXPECT_EQ(mean.at(10, 3, 4), 0x100U + 12);
    EXPECT_EQ(commonest.at(10, 3, 4), 0x300);
    EXPECT_EQ(mean.at(2, 3, 4), 0x77U);
    EXPECT_EQ(commonest.at(10, 8, 4), 0x77);

    blocks.materials.resize(1);
    EXPECT_EQ(errorOf([&] { downsampleLight({&ids}, {&smooth}, blocks, 0); }), "InvalidArgument");
}

TEST(DistantTint, IsTheMeanOfEachCell) {
    // Each channel is a ramp, whose mean is its value in the middle.
    const auto ramps = [](glm::ivec3 twice) { return std::uint32_t(twice.x | twice.y << 8 | twice.z << 16); };
    for (int index = 0; index < 8; ++index) {
        const glm::ivec3 half(index & 1, index >> 1 & 1, index >> 2);
        const SectionChannels child = channelsFrom([&](glm::ivec3 p) { return ramps(2 * (p + 1)); });
        std::array<const SectionChannels*, 8> children{};
        children[index] = &child;
        const SectionChannels expected = channelsFrom([&](glm::ivec3 p) {
            const glm::ivec3 twice = glm::clamp(4 * (p - 8 * half) + 3, 0, 34);
            return glm::ivec3(p.x >= 8, p.y >= 8, p.z >= 8) == half ? ramps(twice) : 0xABCDEF01U;
        });
        EXPECT_TRUE(downsampleTint(children, 0xABCDEF01U).values == expected.values) << "child " << index;
    }
}

}  // namespace
}  // namespace terracull::test
