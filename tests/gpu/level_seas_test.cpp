// Seas where levels of detail meet, for hosts that keep downsample()'s shells and for those that gather their own.
#include "mesh/strata.hpp"
#include "support/fixtures.hpp"
#include "support/looks.hpp"

namespace terracull::test {
namespace {

/// Pixels of a sea, by what they show.
struct SeaPixels {
    int bed = 0;
    int water = 0;
    int doubled = 0;
};

class SeasOfAnyShell : public GpuTest {
protected:
    static constexpr int kLevels = 3;

    /// Along X each level from 0 to 3 has 128 blocks. A camera looks at each place where two meet.
    SeaPixels look(BlockId sea, int depth, int top, strata::Shells shells) {
        if (!painter_) {
            painter_.emplace(TerrainDesc{.shapes = blocks_.shapes, .maxLevel = kLevels, .freeCorners = true},
                             "paint = vec4(c.data == " + std::to_string(strata::kGround) + "u, c.data > " +
                                 std::to_string(strata::kSolidSea) + "u, 0, 0);");
        }
        strata::Levels world(blocks_, strata::groundUnder(top - depth, sea, top));
        world.shells = shells;
        load(world);
        View view = painter_->terrain.createView({.lodPixels = 0.01F});
        SeaPixels found;
        for (int level = 1; level <= kLevels; ++level) {
            const double seam = 128.0 * level;
            const Pose pose = lookAt({seam - 60.3, top + 23.1, 61.7}, {seam, top, 64});
            const Camera camera = makeCamera(pose, {.fovDegrees = 20}, {0, 0, 64, 64});
            for (const glm::vec4& paint : painter_->paint(view, camera).colour) {
                const bool bare = paint.x > 0.5F && paint.y < 0.5F;
                ++(bare ? found.bed : found.water);
                found.doubled += paint.y > 1.5F ? 1 : 0;
            }
        }
        return found;
    }

private:
    void load(strata::Levels& world) {
        for (int level = kLevels; level >= 0; --level) {
            const int side = 8 >> level;
            for (int y = 0; y < side; ++y) {
                const SectionMesh mesh = meshSection(world.blocksToMesh(y, level), blocks_, {.closed = true});
                for (int i = 0; i < side * side * (level + 1); ++i)
                    painter_->terrain.set({i / side, y, i % side, level}, mesh);
            }
        }
    }

    strata::Blocks blocks_;
    std::optional<Painter> painter_;
};

// Translucent quads are not expanded, so a stray pixel may miss the water where they meet.
constexpr int kStraySeaPixels = 2;

TEST_F(SeasOfAnyShell, ShowNoBedWithAStandIn) {
    for (const strata::Shells shells : {strata::Shells::Halved, strata::Shells::Gathered}) {
        for (const auto& [depth, top] : {std::pair{20, 33}, {20, 63}, {20, 65}, {20, 67}, {1, 63}, {2, 65}}) {
            SCOPED_TRACE(testing::Message()
                         << depth << " deep, up to " << top << ", shells " << static_cast<int>(shells));
            EXPECT_LE(look(strata::kCubeSea, depth, top, shells).bed, kStraySeaPixels);
        }
    }
}

TEST_F(SeasOfAnyShell, OfFluidShowNoLine) {
    for (const int top : {33, 63, 65}) {
        const SeaPixels found = look(strata::kFluid, 24, top, strata::Shells::Gathered);
        EXPECT_LE(found.bed, kStraySeaPixels) << top;
        EXPECT_LT(found.doubled, found.water / 50) << top;
    }
}

TEST_F(SeasOfAnyShell, WithoutAStandInNeedHalvedShellsOnlyWhereTheyRise) {
    EXPECT_LE(look(strata::kBareCubeSea, 20, 63, strata::Shells::Gathered).bed, kStraySeaPixels);
    EXPECT_LE(look(strata::kBareCubeSea, 20, 65, strata::Shells::Halved).bed, kStraySeaPixels);
    EXPECT_GT(look(strata::kBareCubeSea, 20, 65, strata::Shells::Gathered).bed, 64) << "these cameras do see a gap";
}

}  // namespace
}  // namespace terracull::test
