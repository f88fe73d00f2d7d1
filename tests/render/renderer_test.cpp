#include "render/pictures.hpp"
#include "render/valley.hpp"
#include "support/foreign_drivers.hpp"
#include "support/heap.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

namespace viewer::test {
namespace {

using terracull::Pass;
using terracull::Phase;
using terracull::test::allocationCount;
using terracull::test::GlCall;

/// The second of two frames, so that both phases have something to draw.
Picture photograph(Renderer& renderer, Strategy& strategy, const CameraDesc& camera, RenderSettings settings) {
    settings.shadowMapTexels = kShadowTexels;
    settings.shadowBlocks = 60.0F;
    CameraDesc before = camera;
    before.direction.x += 0.6;
    renderer.render(strategy, before, {.shading = Shading::Plain});
    renderer.render(strategy, camera, settings);
    return renderer.readColour();
}

class RendererTest : public testing::Test {
protected:
    // Shared, so that each program is compiled once.
    static Renderer& sharedRenderer() {
        static Renderer& shared = *new Renderer(sharedScene().terrain, sharedScene().blocks);
        return shared;
    }
    RendererTest() { renderer.setLights({}); }

    void expectPathsAgree(const CameraDesc& camera, int lightCount) {
        const RenderSettings base{.shadows = true, .fogBlocks = 45.0F};
        const Picture unlit = photograph(renderer, *full, camera, base);
        renderer.setLights(scene.lights(lightCount));
        const Picture forward = photograph(renderer, *full, camera, base);
        EXPECT_GT(shareDiffering(forward, unlit), 0.15) << "the lights must show";

        for (const RenderPath path : kPaths) {
            RenderSettings settings = base;
            settings.path = path;
            settings.additiveLights = path == RenderPath::Forward;
            EXPECT_LE(shareDiffering(forward, photograph(renderer, *full, camera, settings)), 0.001)
                << "path " << static_cast<int>(path);
        }
    }

    Scene& scene = sharedScene();
    Renderer& renderer = sharedRenderer();
    std::unique_ptr<Strategy> full = makeFullStrategy(scene.terrain);
};

// The lights fill several words of a tile's mask.
TEST_F(RendererTest, PathsAgree) {
    expectPathsAgree(scene.camera(), 200);
}

TEST_F(RendererTest, PathsAgreeUnderAParallelProjectionAndStandardDepth) {
    CameraDesc camera = scene.camera();
    camera.eye.y += 20.0;
    camera.direction.y = -1.5;
    camera.orthoBlocks = 30.0;
    camera.reversedDepth = false;
    expectPathsAgree(camera, 40);
}

TEST_F(RendererTest, ForwardAndTiledAgreeUnderMsaa) {
    CameraDesc camera = scene.camera();
    renderer.setLights(scene.lights(40));
    const Picture aliased = photograph(renderer, *full, camera, {});
    camera.samples = 4;
    const Picture forward = photograph(renderer, *full, camera, {});
    EXPECT_GT(shareDiffering(forward, aliased), 0.02);
    EXPECT_LE(shareDiffering(forward, photograph(renderer, *full, camera, {.path = RenderPath::Tiled})), 0.001);
    EXPECT_LE(shareDiffering(forward, photograph(renderer, *full, camera, {.additiveLights = true})), 0.001);
    // Deferred lights each sample where its own depth puts it, and forward at the pixel's centre.
    EXPECT_LE(shareDiffering(forward, photograph(renderer, *full, camera, {.path = RenderPath::Deferred}), 8), 0.01);
}

TEST_F(RendererTest, AQuadDrawnTwiceIsLitOnce) {
    renderer.setLights(scene.lights(12));
    AlteredStrategy twice(scene.terrain, [](Strategy& inner, Pass pass, Phase phase) {
        inner.draw(pass, phase);
        if (pass != Pass::Sorted) inner.draw(pass, phase);
    });
    const Picture once = photograph(renderer, *full, scene.camera(), {});
    EXPECT_LE(shareDiffering(once, photograph(renderer, twice, scene.camera(), {.additiveLights = true})), 0.001);
}

TEST_F(RendererTest, LightsThatShareAStencilValueBothShine) {
    // In order of distance, the two that light the wall are 255 apart.
    std::vector<PointLight> lights(254, {.position = {42.0, 12.0, 22.5}, .radiusBlocks = 0.1F});
    lights.push_back({.position = {39.0, 9.0, 23.0}});
    lights.push_back({.position = {39.0, 9.0, 22.0}});
    renderer.setLights(lights);
    const CameraDesc camera{.eye = {40.0, 10.0, 26.0}, .width = 32, .height = 32};
    const Picture together = photograph(renderer, *full, camera, {});
    EXPECT_LE(shareDiffering(together, photograph(renderer, *full, camera, {.additiveLights = true})), 0.001);
}

TEST_F(RendererTest, ShadowsDarkenSomeOfThePictureAndBrightenNone) {
    const Picture sunny = photograph(renderer, *full, scene.camera(), {});
    const Picture shadowed = photograph(renderer, *full, scene.camera(), {.shadows = true});
    EXPECT_GT(shareDiffering(sunny, shadowed), 0.01);
    EXPECT_LT(shareDiffering(sunny, shadowed), 0.2) << "surfaces shadow themselves";
    EXPECT_TRUE(std::ranges::equal(shadowed, sunny, [](int dark, int bright) { return dark <= bright + 1; }));
}

TEST_F(RendererTest, ThePictureIsTheSameAtTheEdgeOfTheWorld) {
    const RenderSettings settings{.shadows = true, .fogBlocks = 45.0F};
    renderer.setLights(scene.lights(12));
    Scene far(Scene::valley, {30'000'000, 1600, -30'000'000});
    Renderer farRenderer(far.terrain, far.blocks, {.worldOffset = far.offset});
    farRenderer.setLights(far.lights(12));
    EXPECT_LE(shareDiffering(photograph(renderer, *full, scene.camera(), settings),
                             photograph(farRenderer, *makeFullStrategy(far.terrain), far.camera(), settings), 1),
              0.001);
}

TEST_F(RendererTest, DepthReadsAsDistanceAlongTheViewAxis) {
    // The wall's face is at z = 21, and its top, at y = 15, is half a block above the eye.
    CameraDesc camera{.eye = {40.0, 14.5, 26.0}, .width = 8, .height = 8};
    for (int variant = 0; variant < 8; ++variant) {
        camera.reversedDepth = (variant & 1) != 0;
        camera.orthoBlocks = (variant & 2) != 0 ? 6.0 : 0.0;
        camera.samples = (variant & 4) != 0 ? 4 : 1;
        renderer.render(*full, camera, {.path = RenderPath::Tiled, .shading = Shading::Plain, .keepDepth = true});
        const std::vector<float> distances = renderer.readDepth();
        EXPECT_NEAR(distances.front(), 5.0F, 1e-3F) << variant;
        EXPECT_EQ(distances.back(), 0.0F) << variant;
        const Picture picture = renderer.readColour();
        EXPECT_GT(picture[2], picture.back() + 40) << "the sky must come first";
    }
}

TEST_F(RendererTest, PlainShadingLeavesTheSameHolesInLeaves) {
    // All that the camera sees is the side of the crown, 0.75 away.
    const CameraDesc camera{.eye = {29.5, 9.5, 36.75}, .width = 64, .height = 64};
    const auto depthWith = [&](RenderSettings settings) {
        settings.keepDepth = true;
        renderer.render(*full, camera, settings);
        return renderer.readDepth();
    };
    const std::vector<float> plain = depthWith({.shading = Shading::Plain});
    const auto onLeaves = std::ranges::count_if(plain, [](float depth) { return std::abs(depth - 0.75F) < 0.01F; });
    EXPECT_GT(onLeaves, 64 * 64 / 2);
    EXPECT_LT(onLeaves, 64 * 63);
    EXPECT_EQ(plain, depthWith({}));
}

TEST_F(RendererTest, AFrozenCameraShowsOnlyWhatItKept) {
    const CameraDesc overhead{
        .eye = {24.5, 60.0, 24.5}, .direction = {0, -1, 0}, .orthoBlocks = 48.0, .width = 48, .height = 48};
    const auto distanceAt = [&](int x, int z) { return renderer.readDepth()[(48 - z) * 48 + x]; };
    for (const RenderPath path : kPaths) {
        const RenderSettings settings{.path = path, .keepDepth = true};
        renderer.render(*full, overhead, settings);
        EXPECT_NEAR(distanceAt(22, 10), 56.0F, 1e-3F);
        for (int frame = 0; frame < 3; ++frame) renderer.renderFrozen(*full, scene.camera(), overhead, settings);
        EXPECT_EQ(distanceAt(22, 10), 0.0F) << "the ground behind the wall";
        EXPECT_NEAR(distanceAt(22, 36), 56.0F, 1e-3F) << "the ground before it";
    }
}

TEST_F(RendererTest, PhaseColoursTurnFromLateToEarly) {
    const auto lastPixelIsGreen = [&] {
        renderer.render(*full, scene.camera(), {.shading = Shading::ByPhase});
        const Picture picture = renderer.readColour();
        return picture[picture.size() - 2] > picture[picture.size() - 3];
    };
    EXPECT_FALSE(lastPixelIsGreen());
    EXPECT_TRUE(lastPixelIsGreen());
}

TEST_F(RendererTest, ThePyramidShowsTheSkyBlackAndTheGroundBright) {
    EXPECT_FALSE(renderer.showPyramid(*makeOffStrategy(scene.terrain), 0));
    CameraDesc camera = scene.camera();
    camera.direction.y = 0.0;
    for (int frame = 0; frame < 2; ++frame) renderer.render(*full, camera, {.shading = Shading::ByCluster});
    ASSERT_TRUE(renderer.showPyramid(*full, 1));
    const Picture picture = renderer.readColour();
    EXPECT_EQ(picture.front(), 0);
    EXPECT_GT(picture[picture.size() - 3 * camera.width / 2], 150);
}

/// Sends the renderer's GL calls, like the library's, through the spy's table.
struct SpiedHost {
    SpiedHost() {
        gladLoadGL([](const char* name) { return terracull::test::spiedLoader()(name); });
    }
    ~SpiedHost() { gladLoadGL(headlessGetProcAddress); }
};

TEST_F(RendererTest, TheTiledFrameHasOneUninterruptedColourPass) {
    const RenderSettings settings{.path = RenderPath::Tiled, .shadows = true, .shadowMapTexels = kShadowTexels};
    renderer.setLights(scene.lights(40));
    for (int frame = 0; frame < 3; ++frame) renderer.render(*full, scene.camera(frame), settings);

    // One letter for each call that matters to a tile-based GPU. Capitals concern the scene's framebuffer.
    const auto isScene = [&](GLuint framebuffer) {
        GLint texture = 0;
        if (framebuffer == 0) return false;
        glGetNamedFramebufferAttachmentParameteriv(framebuffer, GL_COLOR_ATTACHMENT0,
                                                   GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
        return static_cast<GLuint>(texture) == renderer.textures().scene;
    };
    std::vector<GlCall> calls;
    {
        const SpiedHost host;
        const terracull::test::GlSpy spy([&](GlCall& call) {
            calls.push_back(call);
            if (call.name == "glInvalidateNamedFramebufferData") calls.back().result = *call.pointer<GLenum>(2);
        });
        renderer.render(*full, scene.camera(3), settings);
    }
    std::string order;
    bool inScene = false;
    for (const GlCall& call : calls) {
        const auto is = [&](std::string_view part) { return call.name.find(part) != std::string_view::npos; };
        char letter = 0;
        if (is("BindFramebuffer")) {
            inScene = isScene(call.word(1));
            letter = inScene ? 'B' : 'b';
        } else if (is("glClearBufferfv") || is("ClearNamedFramebuffer")) {
            letter = !inScene ? 'c' : call.word(0) == GL_COLOR ? 'C' : 'Z';
        } else if (is("InvalidateNamedFramebuffer")) {
            letter = !isScene(call.word(0)) ? 'i' : call.result == GL_DEPTH_ATTACHMENT ? 'I' : 'J';
        } else if (is("DrawArrays") || is("DrawElements")) {
            letter = inScene ? 'D' : 'd';
        } else if (is("Dispatch") || is("Barrier") || is("Blit") || is("Copy") || is("Read") || is("SubData")) {
            letter = 'x';
        }
        if (letter != 0 && !order.ends_with(letter)) order += letter;
        EXPECT_FALSE(is("glCreate") || is("BufferStorage") || is("TextureStorage") || is("Finish")) << call.name;
    }
    // Prepass and compute; then bind, clear both, draw, drop depth; then tone map into a dropped picture, drop colour.
    EXPECT_TRUE(order.ends_with("bdxBCZDIbidJ")) << order;
    EXPECT_EQ(order.find_first_of("BCZDIJ"), order.rfind('B')) << order;
}

TEST_F(RendererTest, OnlyLlvmpipeIsFlushedBetweenPasses) {
    const auto flushesOn = [](const char* name) {
        const terracull::test::GlSpy renamed = terracull::test::rendererNamed(name);
        Scene own;
        Renderer ownRenderer(own.terrain, own.blocks);
        const std::unique_ptr<Strategy> off = makeOffStrategy(own.terrain);
        const SpiedHost host;
        std::size_t flushes = 0;
        bool opaque = false;
        const terracull::test::GlSpy spy([&](GlCall& call) { flushes += opaque && call.name == "glFlush" ? 1 : 0; });
        ownRenderer.render(*off, own.camera(), {.shading = Shading::Plain},
                           [&](Stage stage) { opaque = stage == Stage::EarlyDraw; });
        return flushes;
    };
    EXPECT_EQ(flushesOn("llvmpipe (LLVM 15.0.6, 256 bits)"), 1U);
    EXPECT_EQ(flushesOn("zink Vulkan 1.3(llvmpipe (LLVM 15.0.6, 256 bits))"), 0U);
}

TEST_F(RendererTest, ThePictureIsTheSameWhenStateIsNotRestored) {
    Scene bare(Scene::valley, {}, false);
    Renderer bareRenderer(bare.terrain, bare.blocks);
    renderer.setLights(scene.lights(12));
    bareRenderer.setLights(scene.lights(12));
    const std::unique_ptr<Strategy> bareFull = makeFullStrategy(bare.terrain);
    for (const RenderPath path : kPaths) {
        const RenderSettings settings{.path = path, .additiveLights = path == RenderPath::Forward, .shadows = true};
        EXPECT_LE(shareDiffering(photograph(renderer, *full, scene.camera(), settings),
                                 photograph(bareRenderer, *bareFull, scene.camera(), settings)),
                  0.001)
            << "path " << static_cast<int>(path);
    }
}

TEST_F(RendererTest, ASteadyFrameAllocatesNothing) {
    const SpiedHost host;
    renderer.setLights(scene.lights(12));
    for (const RenderPath path : kPaths) {
        const RenderSettings settings{
            .path = path, .additiveLights = true, .shadows = true, .shadowMapTexels = kShadowTexels};
        std::size_t before = 0;
        for (int frame = 0; frame < 8; ++frame) {
            if (frame == 5) before = allocationCount();
            renderer.render(*full, scene.camera(frame), settings);
        }
        EXPECT_EQ(allocationCount(), before) << "path " << static_cast<int>(path);
    }
    EXPECT_GT(allocationCount(), 0U) << "nothing is being counted";
}

TEST_F(RendererTest, TheHookHearsOfEachStageOnce) {
    using enum Stage;
    const auto stagesOf = [&](RenderPath path) {
        std::vector<Stage> stages;
        renderer.render(*full, scene.camera(), {.path = path}, [&](Stage stage) { stages.push_back(stage); });
        return stages;
    };
    EXPECT_EQ(stagesOf(RenderPath::Forward),
              (std::vector{Clear, EarlyCull, EarlyDraw, LateCull, LateDraw, SortedDraw, Resolve, Done}));
    EXPECT_EQ(stagesOf(RenderPath::Deferred),
              (std::vector{Clear, EarlyCull, EarlyDraw, LateCull, LateDraw, Lighting, SortedDraw, Resolve, Done}));
    EXPECT_EQ(stagesOf(RenderPath::Tiled),
              (std::vector{EarlyCull, EarlyDraw, LateCull, Lighting, Clear, LateDraw, SortedDraw, Resolve, Done}));
}

TEST_F(RendererTest, BadInputIsRefusedAndTheNextFrameIsUnharmed) {
    EXPECT_THROW((void)Renderer(scene.terrain, scene.blocks).readColour(), std::logic_error);
    const Picture before = photograph(renderer, *full, scene.camera(), {});
    EXPECT_THROW((void)renderer.readDepth(), std::logic_error);
    EXPECT_THROW(renderer.render(*full, {.width = 0}), std::invalid_argument);
    EXPECT_THROW(renderer.render(*full, {.width = 1 << 20}), std::invalid_argument);
    EXPECT_THROW(renderer.render(*full, {.width = 8, .height = 8, .samples = 999}), std::invalid_argument);
    EXPECT_THROW(renderer.render(*full, {.direction = {}, .width = 8, .height = 8}), terracull::Error);
    EXPECT_THROW(renderer.setLights(std::vector<PointLight>(kMaxLights + 1)), std::invalid_argument);
    const std::array unbounded{PointLight{.radiusBlocks = std::numeric_limits<float>::infinity()}};
    EXPECT_THROW(renderer.setLights(unbounded), std::invalid_argument);
    EXPECT_EQ(shareDiffering(before, photograph(renderer, *full, scene.camera(), {}), 0), 0.0);
}

}  // namespace
}  // namespace viewer::test
