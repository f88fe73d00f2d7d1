// What real drivers do differently from the software one, each imitated by a model.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"
#include "support/foreign_drivers.hpp"
#include "support/test_context.hpp"

#include <algorithm>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(ForeignDriver);
using ForeignTerrain = GpuTest;

bool lists(const std::vector<DriverNote>& notes, std::string_view name) {
    return std::ranges::count(notes, name, &DriverNote::name) == 1;
}

bool worksAround(Scene& scene, std::string_view name) {
    return lists(scene.culler().driver().workarounds, name);
}

/// Depth that is read rightly hides the rubble from before the wall, and shows it from behind.
void expectOcclusionThrough(Scene& scene, DepthRoute route, GLenum format = GL_DEPTH_COMPONENT32F, int samples = 1) {
    SCOPED_TRACE(testing::Message() << "route " << static_cast<int>(route) << ", format " << format);
    scene.load(World().fill({8, -16, -16}, {8, 15, 15}, kStone).rubble({2, 0, 0}));
    View view = scene.createView();
    const auto from = [&](double x) {
        return scene.settle(view, {makeCamera({{x, 0, 0}}, {.nearPlane = 1}, {0, 0, 96, 64, samples}), format, route});
    };
    EXPECT_LT(from(0).quadsDrawn, 20U);
    EXPECT_GT(from(12).quadsDrawn, 20U);
}

using Contexts = GpuTest;

TEST_F(Contexts, AreOfTheKindThatWasAskedFor) {
    GLint profile = 0;
    GLint stencil = GL_NONE;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    glGetNamedFramebufferAttachmentParameteriv(0, GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &stencil);
    EXPECT_EQ(profile == GL_CONTEXT_COMPATIBILITY_PROFILE_BIT, inCompatibilityContext());
    EXPECT_TRUE(stencil != GL_NONE || !inCompatibilityContext());
}

TEST_P(ForeignDriver, ThatDoesNotAnswerForATexturesTarget) {
    const Refusals unanswered(
        [](const GlCall& call) { return call.name == "glGetTextureParameteriv" && call.word(1) == GL_TEXTURE_TARGET; },
        GL_INVALID_ENUM);
    const std::unique_ptr<Scene> scene = newScene();
    EXPECT_TRUE(worksAround(*scene, "find-texture-target-by-binding"));
    for (const DepthRoute route : {DepthRoute::Texture, DepthRoute::ArrayLayer, DepthRoute::Prepass}) {
        for (const int samples : {1, 4}) expectOcclusionThrough(*scene, route, GL_DEPTH_COMPONENT32F, samples);
    }
    EXPECT_EQ(unanswered.count(), 1U) << "only the probe should ask";

    // These two have the size and the layers of a plain texture. What the host has bound must come through too.
    std::array<GLuint, 3> textures{};
    glCreateTextures(GL_TEXTURE_RECTANGLE, 2, textures.data());
    glCreateTextures(GL_TEXTURE_CUBE_MAP, 1, &textures[2]);
    for (const GLuint texture : textures) glTextureStorage2D(texture, 1, GL_DEPTH_COMPONENT24, 96, 96);
    glBindTextureUnit(0, textures[0]);
    View view = scene->createView();
    view.setCamera(makeCamera({}));
    scene->cullEarly(view);
    for (const GLuint texture : textures) {
        EXPECT_ERROR(UnusableDepth, scene->cullLate(view, DepthSource::texture(texture)));
    }
    GLint bound = 0;
    glGetIntegeri_v(GL_TEXTURE_BINDING_RECTANGLE, 0, &bound);
    EXPECT_EQ(bound, textures[0]);
    glDeleteTextures(3, textures.data());
}

TEST_P(ForeignDriver, ThatNeedsATextureBarrier) {
    const AttachedDepthCheck check;
    const std::unique_ptr<Scene> scene = newScene();
    const std::map<std::string, std::size_t> byProbe = check.reads();
    EXPECT_TRUE(byProbe.contains("cull/pyramid_base.comp")) << "the probe should read depth as a frame does";
    for (const DepthRoute route : {DepthRoute::Texture, DepthRoute::ArrayLayer, DepthRoute::Prepass}) {
        const auto before = check.reads();
        expectOcclusionThrough(*scene, route);
        EXPECT_NE(check.reads(), before);
    }
}

// With no opaque section there is no early draw to make the driver carry out the clear.
TEST_P(ForeignDriver, ThatPutsOffAClearUntilItMustDraw) {
    const GlSpy named = rendererNamed("zink Vulkan 1.4(llvmpipe)");
    CullerDesc desc = testCullerDesc();
    desc.log = [](LogLevel, std::string_view) {};
    const std::unique_ptr<Scene> scene = newScene(desc);
    EXPECT_TRUE(worksAround(*scene, "flush-before-reading-depth"));
    View view = scene->createView();
    for (int round = 0; round < 4; ++round) {
        scene->load(World().fill({8, -16, -16}, {8, 15, 15}, kStone));
        scene->settle(view, {makeCamera({})});
        scene->clear();
        scene->load(World().rubble({2, 0, 0}, kGlass));
        const GlRecorder recorder;
        EXPECT_GT(scene->exact(view, {makeCamera({})}).blendedSamples, 0U);
        const auto& calls = recorder.calls();
        EXPECT_LT(std::ranges::find(calls, "glFlush", &GlCall::name) - calls.begin(),
                  std::ranges::find(calls, "glDispatchCompute", &GlCall::name) - calls.begin());
    }
}

TEST_P(ForeignDriver, ThatMisreadsDepthOnlyAsAFrameReadsItIsFoundOut) {
    CullerDesc desc = testCullerDesc();
    desc.log = [](LogLevel, std::string_view) {};
    {
        const GlSpy stale([](GlCall& call) { call.skip = call.name == "glClearBufferfv"; });
        EXPECT_TRUE(worksAround(*newScene(desc), "ignore-depth"));
    }
    const GlSpy scrambledGather = rewriteShaders("* depthTexel).wzxy", "* depthTexel).zwyx");
    EXPECT_FALSE(newScene(desc)->culler().driver().occlusion);
}

TEST_P(ForeignDriver, ThatRefusesABlitBetweenUnlikeFormats) {
    const Refusals unlike(blitsUnlikeDepths, GL_INVALID_OPERATION);
    // As the specification has it, a window's GL_DEPTH has no stencil bits.
    const GlSpy literal(nullptr, [](const GlCall& call) {
        if (call.name == "glGetNamedFramebufferAttachmentParameteriv" && call.word(1) == GL_DEPTH &&
            call.word(2) == GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) {
            *call.pointer<GLint>(3) = 0;
        }
    });
    Scene& scene = emptyScene();
    expectOcclusionThrough(scene, DepthRoute::Window);
    for (const GLenum format :
         {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8}) {
        expectOcclusionThrough(scene, DepthRoute::Renderbuffer, format);
        expectOcclusionThrough(scene, DepthRoute::FramebufferOfTextures, format);
    }
    EXPECT_EQ(unlike.count(), 0U);

    // An image may hold a stencil that the driver does not own up to.
    const GlSpy hiddenStencil(nullptr, [](const GlCall& call) {
        if (call.name == "glGetNamedRenderbufferParameteriv" && call.word(1) == GL_RENDERBUFFER_STENCIL_SIZE) {
            *call.pointer<GLint>(2) = 0;
        }
    });
    expectOcclusionThrough(scene, DepthRoute::Renderbuffer, GL_DEPTH24_STENCIL8);
    EXPECT_EQ(unlike.count(), 1U);
}

TEST_P(ForeignDriver, ThatRefusesEveryBlitGivesAnErrorOrARightPicture) {
    const Shot shot{.camera = makeCamera({{-9, 8, 8}}, {.clip = {.reversed = false}}),
                    .route = DepthRoute::Renderbuffer};
    for (const bool restoreState : {true, false}) {
        CullerDesc desc = testCullerDesc();
        desc.restoreState = restoreState;
        const std::unique_ptr<Scene> scene = newScene(desc);
        scene->load(World().fill({0, -16, -16}, {0, 31, 31}, kStone).rubble({2, 0, 0}));
        View settled = scene->createView();
        scene->settle(settled, shot);
        for (int y = -1; y <= 1; ++y) {
            for (int z = -1; z <= 1; ++z) scene->remove({0, y, z});
        }

        const Refusals all([](const GlCall& call) { return call.name == "glBlitNamedFramebuffer"; },
                           GL_INVALID_OPERATION);
        View fresh = scene->createView();
        EXPECT_ERROR(UnusableDepth, scene->compare(fresh, shot));
        // The last copy that was made has the wall in it.
        if (restoreState) {
            EXPECT_ERROR(UnusableDepth, scene->compare(settled, shot));
        } else {
            EXPECT_GT(scene->exact(settled, shot).coveredSamples, 0U);
            const auto getError = reinterpret_cast<PFNGLGETERRORPROC>(spiedLoader()("glGetError"));
            EXPECT_EQ(getError(), GLenum{GL_INVALID_OPERATION}) << "it is left for the host to read";
        }
    }
}

TEST_F(ForeignTerrain, WithoutTheCountedDrawOfArrays) {
    if (!hostScene().culler().driver().indirectCount) GTEST_SKIP() << "this driver gets no counted draws at all";
    CullerDesc desc = testCullerDesc();
    desc.loadGl = loaderWithout({"glMultiDrawArraysIndirectCount"});
    HostScene scene(desc);
    EXPECT_TRUE(worksAround(scene, "pad-unindexed-draws"));
    EXPECT_FALSE(worksAround(scene, "pad-indexed-draws"));
    for (const Indexing indexing : {Indexing::None, Indexing::Shared}) {
        scene.configure({.indexing = indexing});
        scene.load(smallHills());
        View view = scene.createView();
        const GlRecorder recorder;
        for (const double yaw : {25, 200, 210}) {
            EXPECT_TRUE(drewAtMost(scene.exact(view, {makeCamera({{-2.3, 14.6, -1.2}, yaw, -20})}), 0.7));
        }
        EXPECT_EQ(recorder.count("glMultiDrawElementsIndirectCount") > 0, indexing == Indexing::Shared);
    }
}

TEST_P(ForeignDriver, WithoutIndirectParameters) {
    const GlSpy older(nullptr, [](GlCall& call) {
        if (!call.name.starts_with("glGetString")) return;
        const std::string_view answer = reinterpret_cast<const char*>(call.result);
        if (call.word(0) == GL_VERSION) call.result = reinterpret_cast<std::uint64_t>("4.5");
        if (answer == "GL_ARB_indirect_parameters") call.result = reinterpret_cast<std::uint64_t>("GL_ARB_other");
    });
    const GlSpy noSuchTarget([](const GlCall& call) {
        EXPECT_FALSE(call.name == "glBindBuffer" && call.word(0) == GL_PARAMETER_BUFFER);
        EXPECT_FALSE(call.name == "glGetIntegerv" && call.word(0) == GL_PARAMETER_BUFFER_BINDING);
    });
    for (const bool indirectCount : {true, false}) {
        const std::unique_ptr<Scene> scene = newScene(testCullerDesc(indirectCount));
        EXPECT_FALSE(scene->culler().driver().indirectCount);
        EXPECT_TRUE(worksAround(*scene, "pad-indexed-draws"));
        expectOcclusionThrough(*scene, DepthRoute::Texture);
    }
}

TEST_P(ForeignDriver, WhoseNamedFramebufferClearsDoNothing) {
    const GlSpy idle([](GlCall& call) { call.skip = call.name.starts_with("glClearNamedFramebuffer"); });
    const std::unique_ptr<Scene> scene = newScene();
    EXPECT_TRUE(scene->culler().driver().occlusion);
    expectOcclusionThrough(*scene, DepthRoute::Prepass);
}

TEST_F(ForeignTerrain, WhoseFencesSignalOnlyOnceFlushed) {
    const UnflushedFences fences;
    CullerDesc desc = testCullerDesc();
    desc.stagingBytes = 64 << 10;
    TerrainScene scene({}, desc);
    const SectionMesh mesh = meshOfQuads(300);
    for (int i = 0; i < 2; ++i) scene.set({}, mesh);
    {
        const GlSpy steady([](const GlCall& call) { EXPECT_FALSE(allocates(call) || waits(call)) << call.name; });
        for (int i = 0; i < 300; ++i) scene.set({}, mesh);
    }
    View view = scene.createView();
    scene.renderCulled(view, fromAbove());
    static_cast<void>(view.report());
    EXPECT_EQ(view.report().frame, 1U);
}

TEST_P(ForeignDriver, ThatWantsABufferForEveryActiveBlock) {
    const BlockBindingCheck check;
    const GlSpy fewBits = injectLimit(GL_SUBPIXEL_BITS, 4);
    static_cast<void>(newScene());
    for (const Submission submission : {Submission::Retained, Submission::Immediate}) {
        Scene& scene = emptyScene({.submission = submission});
        scene.load(smallHills());
        for (const std::uint32_t budget : {0U, 1U, 4096U}) {
            View view = scene.createView({.quadBudget = budget});
            if (budget == 1) view.setBoxes(std::array{WorldBox{{0, 0, 0}, {1, 9, 1}}});
            scene.settle(view, {makeCamera({{-20.3, 14.6, -11.2}, 25, -20})});
        }
    }
    EXPECT_GT(check.blocksChecked(), 500U);
}

TEST_F(ForeignTerrain, ThatUnderstatesItsSubpixelBits) {
    const Shot shot{makeCamera({{-20.3, 14.6, -11.2}, 25, -20})};
    const auto depthOf = [&](TerrainScene& scene) {
        scene.load(smallHills());
        View view = scene.createView();
        return scene.settle(view, shot).image.depth;
    };
    TerrainScene& plain = terrainScene();
    const GlSpy fewBits = injectLimit(GL_SUBPIXEL_BITS, 4);
    TerrainScene modest;
    EXPECT_EQ(modest.culler().driver().subpixelBits, 8);
    EXPECT_TRUE(worksAround(modest, "use-measured-subpixel-bits"));
    if (plain.culler().driver().subpixelBits == 8) {
        EXPECT_TRUE(depthOf(modest) == depthOf(plain)) << "quads are expanded by more than they need";
    }

    // The probe's viewport is one pixel, so these are rasterisers that really have 4 and 7 bits.
    for (const char* steps : {"8.0", "64.0"}) {
        const GlSpy coarse =
            rewriteShaders("0.5, 1.0);", std::string("0.5, 1.0); gl_Position.xy = round(gl_Position.xy * ") + steps +
                                             ") / " + steps + ";");
        const TerrainCuller truthful(testCullerDesc());
        EXPECT_EQ(truthful.driver().subpixelBits, 4) << steps;
    }
}

TEST_P(ForeignDriver, GetsNoTuningThatIsMeantForAnother) {
    for (const char* renderer : {"llvmpipe (LLVM 15.0.6, 256 bits)", "AMD Radeon RX 6800 (radeonsi, navi21, ACO)"}) {
        const bool software = renderer[0] == 'l';
        const GlSpy named = rendererNamed(renderer);
        const ShaderTexts texts;
        const std::unique_ptr<Scene> scene = newScene();
        EXPECT_EQ(worksAround(*scene, "hoist-uniforms"), software);
        EXPECT_EQ(texts.countWith("#define HOIST_UNIFORMS 1") > 0, software);
        EXPECT_EQ(worksAround(*scene, "park-idle-vertices"), software);
        if (GetParam() == Meshes::Terrain) {
            EXPECT_EQ(terrainOf(*scene).vertexGlsl().find("#define TC_PARKS_IDLE") != std::string::npos, software);
        }
        EXPECT_TRUE(scene->culler().driver().faults.empty());
        scene->load(smallHills());
        View view = scene->createView();
        for (const double yaw : {25, 30, 200}) {
            EXPECT_TRUE(drewAtMost(scene->exact(view, {makeCamera({{-2.3, 14.6, -1.2}, yaw, -20})}), 0.7));
        }
    }
}

#ifndef _WIN32
TEST_F(ForeignTerrain, ZinksFaultIsNamedWithItsCureUntilThatIsApplied) {
    const bool wasCured = std::getenv("ZINK_DESCRIPTORS") != nullptr;
    const GlSpy named = rendererNamed("zink Vulkan 1.4(AMD Radeon RX 6800 (RADV NAVI21))");
    std::string warnings;
    const CullerDesc desc = descWarningInto(warnings);

    unsetenv("ZINK_DESCRIPTORS");
    {
        TerrainScene scene({}, desc);
        EXPECT_TRUE(lists(scene.culler().driver().faults, "zink-descriptors"));
        EXPECT_TRUE(worksAround(scene, "flush-after-dispatches"));
        scene.load(smallHills());
        View view = scene.createView();
        bool dispatched = false;
        const GlSpy flushedBetween([&](const GlCall& call) {
            dispatched = (dispatched || call.name.starts_with("glDispatch")) && call.name != "glFlush";
            EXPECT_FALSE(dispatched && call.name.starts_with("glMultiDraw"));
        });
        scene.settle(view, fromAbove());
    }
    EXPECT_NE(warnings.find("ZINK_DESCRIPTORS=lazy"), std::string::npos);
    setenv("ZINK_DESCRIPTORS", "lazy", 1);
    EXPECT_TRUE(TerrainCuller(desc).driver().faults.empty());

    EXPECT_TRUE(TerrainCuller(desc).driver().indirectCount);
    const GlSpy onLavapipe = rendererNamed("zink Vulkan 1.4(llvmpipe (LLVM 19.1.7, 256 bits) (MESA_LLVMPIPE))");
    const TerrainCuller culler(desc);
    EXPECT_TRUE(lists(culler.driver().workarounds, "avoid-draw-counts"));
    EXPECT_FALSE(culler.driver().indirectCount);
    if (!wasCured) unsetenv("ZINK_DESCRIPTORS");
}
#endif

TEST_F(ForeignTerrain, AShadersErrorHasItsRealFileAndLine) {
    // One that the parser finds, and one that is found later; drivers report them differently.
    for (const char* mistake : {"nonsense inside = true;", "bool inside = undeclaredName;"}) {
        const GlSpy spoil = rewriteShaders("bool inside = true;", mistake);
        try {
            const TerrainCuller culler(testCullerDesc());
            ADD_FAILURE() << "no error";
        } catch (const Error& error) {
            const std::string place = "cull/box_rules.glsl:" + std::to_string(BOX_RULES_LINE);
            EXPECT_NE(std::string(error.what()).find(place), std::string::npos) << error.what();
        }
    }
}

}  // namespace
}  // namespace terracull::test
