#include "render/verifier.hpp"
#include "render/gl_objects.hpp"
#include "render/valley.hpp"

namespace viewer::test {
namespace {

using terracull::Pass;
using terracull::Phase;

/// Shared, so that each program is compiled once.
Verifier& sharedVerifier() {
    static Verifier& shared = *new Verifier(sharedScene().terrain, sharedScene().blocks);
    return shared;
}

/// Keeps a section of the shared scene from the culler, but not from the unculled frame.
class Dropped {
public:
    Dropped(Pass pass, const terracull::SectionPos& pos) : pass_(pass), key_(terracull::sectionKey(pos)) {
        setFacings(0);
    }
    ~Dropped() { setFacings(terracull::kAllFacings); }

private:
    void setFacings(std::uint32_t facings) const {
        terracull::TerrainCuller& culler = sharedScene().terrain.culler();
        const auto section = culler.sections().find(pass_, key_);
        if (section) culler.passState(pass_).setFacings(*section, facings);
        EXPECT_TRUE(section);
    }

    Pass pass_;
    std::uint64_t key_;
};

TEST(Verifier, FindsNoWrongPixelOnAnyPath) {
    Scene& scene = sharedScene();
    const std::array strategies{makeFullStrategy(scene.terrain), makeSectionsStrategy(scene.terrain),
                                makeFullStrategy(scene.terrain, {.quadBudget = 32})};
    for (const RenderPath path : kPaths) {
        for (const std::unique_ptr<Strategy>& strategy : strategies) {
            for (int frame = 0; frame < 4; ++frame) {
                CameraDesc camera = scene.camera(frame * 3.1);
                camera.reversedDepth = frame != 2;
                camera.samples = frame == 3 ? 4 : 1;
                const Verdict verdict = sharedVerifier().verify(
                    *strategy, camera, {.path = path, .shadows = true, .shadowMapTexels = kShadowTexels});
                SCOPED_TRACE(testing::Message() << "path " << static_cast<int>(path) << ", strategy "
                                                << &strategy - strategies.data() << ", frame " << frame);
                EXPECT_EQ(verdict.depthSamples, 0U);
                EXPECT_EQ(verdict.translucentPixels, 0U);
                EXPECT_EQ(verdict.shadowTexels, 0U);
                EXPECT_GT(verdict.quadsVisible, 20U);
                EXPECT_GE(strategy->quadsSubmitted(Pass::Primary), verdict.quadsVisible);
                EXPECT_GT(verdict.cutoutsVisible, 0U);
                EXPECT_GE(strategy->quadsSubmitted(Pass::Second), verdict.cutoutsVisible);
            }
        }
    }
}

TEST(Verifier, EveryPathCullsWhatTheWallHides) {
    Scene& scene = sharedScene();
    for (const RenderPath path : kPaths) {
        const std::unique_ptr<Strategy> full = makeFullStrategy(scene.terrain);
        Verdict verdict;
        for (int frame = 0; frame < 3; ++frame)
            verdict = sharedVerifier().verify(*full, scene.camera(), {.path = path});
        EXPECT_LE(full->quadsSubmitted(Pass::Primary), 2 * verdict.quadsVisible);
    }
}

TEST(Verifier, FailsWhenAVisibleSectionIsDropped) {
    Scene& scene = sharedScene();
    const std::unique_ptr<Strategy> full = makeFullStrategy(scene.terrain);
    for (const RenderPath path : kPaths) {
        for (const Pass pass : {Pass::Primary, Pass::Second}) {
            const Dropped dropped(pass, {1, 0, 2});
            EXPECT_GT(sharedVerifier().verify(*full, scene.camera(), {.path = path}).depthSamples, 50U);
        }
        const Dropped dropped(Pass::Sorted, {1, 0, 2});
        const Verdict verdict = sharedVerifier().verify(*full, scene.camera(), {.path = path});
        EXPECT_EQ(verdict.depthSamples, 0U);
        EXPECT_GT(verdict.translucentPixels, 50U);
        EXPECT_EQ(verdict.wrongPixels(), verdict.translucentPixels);
    }
}

TEST(Verifier, ExcusesWhatIsOutOfRangeAndNothingNearer) {
    Scene& scene = sharedScene();
    const std::unique_ptr<Strategy> full = makeFullStrategy(scene.terrain);
    full->limitRange(4.0F);
    const auto wrongWithin = [&](float blocks) {
        return sharedVerifier().verify(*full, scene.camera(), {.rangeBlocks = blocks}).wrongPixels();
    };
    EXPECT_EQ(wrongWithin(4.0F), 0U);
    EXPECT_GT(wrongWithin(40.0F), 50U);
    EXPECT_GT(wrongWithin(0.0F), 50U);
}

TEST(Verifier, FailsWhenASectionThatOnlyTheSunSeesIsDropped) {
    Scene& scene = sharedScene();
    const Dropped dropped(Pass::Primary, {1, 0, 0});
    const Verdict verdict = sharedVerifier().verify(*makeFullStrategy(scene.terrain), scene.camera(),
                                                    {.shadows = true, .shadowMapTexels = kShadowTexels});
    EXPECT_EQ(verdict.depthSamples, 0U);
    EXPECT_GT(verdict.shadowTexels, 10U);
    EXPECT_EQ(verdict.wrongPixels(), verdict.shadowTexels);
}

TEST(Verifier, CountsEverySampleOfAnEmptyFrame) {
    Scene& scene = sharedScene();
    AlteredStrategy nothing(scene.terrain, [](Strategy&, Pass, Phase) {});
    const CameraDesc atWall{.eye = {40.0, 10.0, 22.0}, .width = 9, .height = 7, .samples = 4};
    EXPECT_EQ(sharedVerifier().verify(nothing, atWall).depthSamples, 9U * 7U * 4U);
}

// Along Z: a pane, a second pane in the next section, and two stones, the far one hidden by the near one.
const char* row(int x, int y, int z) {
    if (x != 8 || y != 8) return "air";
    if (z == 40 || z == 24) return "red_stained_glass";
    return z == 8 || z == 4 ? "stone" : "air";
}

TEST(Verifier, SeesTheOrderOfLayersAndCountsVisibleQuads) {
    Scene scene(row);
    Verifier verifier(scene.terrain, scene.blocks);
    CameraDesc camera{.eye = {8.5, 8.5, 50.0}, .orthoBlocks = 2.0, .width = 16, .height = 16};

    Buffer command("command", 5 * sizeof(std::uint32_t));
    std::array sections{1, 2};
    AlteredStrategy byHand(scene.terrain, [&](Strategy& full, Pass pass, Phase phase) {
        if (pass != Pass::Sorted) return full.draw(pass, phase);
        for (const int z : sections) {
            const terracull::QuadRange range = scene.terrain.locate({0, 0, z}, pass).value_or(terracull::QuadRange{});
            const std::array words{6 * (range.posts.back() - range.posts[0]), 1U, 0U, 4 * range.posts[0],
                                   range.baseInstance};
            command.write(std::span(words));
            scene.terrain.drawCommands(full.view(), range.page, {.buffer = command.name(), .maxCount = 1});
        }
    });
    EXPECT_EQ(verifier.verify(byHand, camera).wrongPixels(), 0U);
    sections = {2, 1};
    EXPECT_EQ(verifier.verify(byHand, camera).translucentPixels, 8U * 8U);
    EXPECT_EQ(verifier.verify(byHand, camera, {.translucentOrder = false}).wrongPixels(), 0U);
    sections = {2, 2};
    EXPECT_EQ(verifier.verify(byHand, camera, {.translucentOrder = false}).translucentPixels, 8U * 8U);

    EXPECT_EQ(verifier.verify(byHand, camera).quadsVisible, 1U);
    camera = {.eye = {12.0, 12.0, 12.0}, .direction = {-1.0, -1.0, -1.5}, .width = 64, .height = 64};
    EXPECT_EQ(verifier.verify(byHand, camera).quadsVisible, 6U);
}

}  // namespace
}  // namespace viewer::test
