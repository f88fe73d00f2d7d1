// A GL call of the library's that fails gives an error, and costs no later frame a pixel.
#include "support/fixtures.hpp"
#include "support/foreign_drivers.hpp"
#include "support/looks.hpp"

#include <terracull/upload_ring.hpp>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(GlFailure);
using GlFailureOfOne = GpuTest;

bool doesWork(const GlCall& call) {
    return call.name.starts_with("glDispatch") || call.name.starts_with("glCopy") || call.name.starts_with("glClear") ||
           call.name.ends_with("Barrier");
}

TEST_P(GlFailure, EachCallOfAnEditAndAFrameInTurn) {
    for (const DepthRoute route : {DepthRoute::Texture, DepthRoute::Prepass}) {
        Scene& scene = emptyScene({.indirectCount = route == DepthRoute::Texture});
        scene.load(World().fill({8, -16, -16}, {8, 3, 15}, kStone).rubble({2, 0, 0}).rubble({1, 0, -1}, kGlass));
        View view = scene.createView({.maxSeenSections = 4});
        std::size_t failures = 0;
        for (bool failed = true; failed; failures += failed ? 1 : 0) {
            SCOPED_TRACE(testing::Message() << "call " << failures);
            const Shot shot{.camera = makeCamera({{0, 2, 0}, failures % 2 == 0 ? 10.0 : -20.0}), .route = route};
            std::size_t calls = 0;
            std::string error;
            {
                const Refusals one([&](const GlCall& call) { return doesWork(call) && calls++ == failures; },
                                   failures % 2 == 0 ? GL_INVALID_OPERATION : GL_OUT_OF_MEMORY);
                error = errorOf([&] {
                    scene.set({1, 0, 0}, meshOfQuads(10 + failures));
                    scene.renderCulled(view, shot);
                });
                failed = one.count() != 0;
            }
            EXPECT_EQ(error, !failed ? "no error" : failures % 2 == 0 ? "GlFailed" : "OutOfMemory");
            EXPECT_GT(scene.exact(view, shot).coveredSamples, 0U);
        }
        EXPECT_GT(failures, 25U);
    }
}

TEST_F(GlFailureOfOne, EachCallThatMovesWordsInTurn) {
    Painter painter({}, "paint = vec4(terracullWord(c, terracullWordCount(c) - 1u));");
    Terrain& terrain = painter.terrain;
    View view = terrain.createView();
    for (const int x : {0, 1}) terrain.set({x, 0, 0}, meshOfQuads(256));
    terrain.setWords({}, std::array{7U});
    std::size_t failures = 0;
    for (bool failed = true; failed; failures += failed ? 1 : 0) {
        std::size_t calls = 0;
        {
            const auto isChosen = [&](const GlCall& call) {
                return call.name.starts_with("glCopy") && calls++ == failures;
            };
            const Refusals one(isChosen, GL_OUT_OF_MEMORY);
            errorOf([&] {
                terrain.setWords({1, 0, 0}, std::vector<std::uint32_t>(20000, 9));
                terrain.addShapes(std::vector<Shape>(10 + 10 * terrain.addShapes({}) % 1000, palette().shapes[0]));
                terrain.setWords({1, 0, 0}, std::array{8U});
            });
            failed = one.count() != 0;
        }
        const Image image = painter.paint(view, fromAbove().camera);
        EXPECT_EQ(countPainted(image, 7), 256U) << "call " << failures;
        EXPECT_GE(countPainted(image, 8), failed ? 0U : 256U);
    }
    EXPECT_GT(failures, 3U);
}

TEST_P(GlFailure, ADrawThatTheHostsStateSpoilsIsWarnedOfAndLeavesItsError) {
    std::string warnings;
    const std::unique_ptr<Scene> scene = newScene(descWarningInto(warnings));
    scene->load(World().rubble({2, 0, 0}));
    View view = scene->createView();
    const Shot shot{makeCamera({{0, 8, 8}})};
    const auto draws = [](const GlCall& call) { return call.name.starts_with("glMultiDraw"); };
    {
        const Refusals refused(draws, GL_INVALID_OPERATION);
        EXPECT_EQ(scene->renderCulled(view, shot).coveredSamples, 0U);
        EXPECT_NE(warnings.find("GL_INVALID_OPERATION"), std::string::npos);
        EXPECT_EQ(glGetError(), GLenum{GL_INVALID_OPERATION});
    }
    {
        const Refusals starved(draws, GL_OUT_OF_MEMORY);
        EXPECT_ERROR(OutOfMemory, scene->renderCulled(view, shot));
    }
    EXPECT_GT(scene->exact(view, shot).coveredSamples, 0U);
}

TEST_P(GlFailure, ADrawIntoAnIncompleteFramebufferLeavesThatError) {
    std::string warnings;
    const std::unique_ptr<Scene> scene = newScene(descWarningInto(warnings));
    scene->load(World().rubble({2, 0, 0}));
    View view = scene->createView();
    const Shot shot{makeCamera({{0, 8, 8}})};
    GLuint empty = 0;
    glCreateFramebuffers(1, &empty);
    std::size_t refused = 0;
    scene->aroundCalls = [&](const std::function<void()>& call, bool draws) {
        if (!draws) return call();
        GLint bound = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, empty);
        glDisable(GL_DEBUG_OUTPUT);
        warnings.clear();
        call();
        const bool warned = warnings.find("GL_INVALID_FRAMEBUFFER_OPERATION") != std::string::npos;
        EXPECT_EQ(glGetError(), warned ? GLenum{GL_INVALID_FRAMEBUFFER_OPERATION} : GLenum{GL_NO_ERROR});
        refused += warned ? 1 : 0;
        glEnable(GL_DEBUG_OUTPUT);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(bound));
    };
    EXPECT_EQ(scene->renderCulled(view, shot).coveredSamples, 0U);
    EXPECT_GT(refused, 0U);
    glDeleteFramebuffers(1, &empty);

    scene->aroundCalls = nullptr;
    EXPECT_GT(scene->exact(view, shot).coveredSamples, 0U);
}

TEST_P(GlFailure, TheHostsOwnErrorIsNeitherBlamedNorTaken) {
    Scene& scene = sceneOf(World().rubble({2, 0, 0}));
    const std::array<std::pair<GLenum, std::function<void()>>, 3> mistakes{
        {{GL_INVALID_ENUM, [] { glEnable(0); }},
         {GL_INVALID_VALUE, [] { glLineWidth(-1); }},
         {GL_INVALID_OPERATION, [] { glUnmapNamedBuffer(987654); }}}};
    for (const auto& mistake : mistakes) {
        scene.aroundCalls = [&](const std::function<void()>& call, bool) {
            glDisable(GL_DEBUG_OUTPUT);
            mistake.second();
            glEnable(GL_DEBUG_OUTPUT);
            call();
            EXPECT_EQ(glGetError(), mistake.first);
            EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        };
        View view = scene.createView();
        scene.set({1, 0, 0}, meshOfQuads(100));
        EXPECT_GT(scene.settle(view, {.camera = makeCamera({}), .route = DepthRoute::Renderbuffer}).coveredSamples, 0U);
    }
}

TEST_F(GlFailureOfOne, AnUploadIntoAMappedBuffer) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, 16, nullptr, GL_MAP_READ_BIT);
    glMapNamedBuffer(buffer, GL_READ_ONLY);
    UploadRing ring(spiedLoader(), 1024);
    glDisable(GL_DEBUG_OUTPUT);
    EXPECT_ERROR(GlFailed, ring.upload(buffer, 0, std::array<std::byte, 4>{}));
    glEnable(GL_DEBUG_OUTPUT);
    glDeleteBuffers(1, &buffer);
}

// Any GL error fails a test, and these once asked for a buffer of no bytes.
TEST_F(GlFailureOfOne, NoneComesOfListsAndPagesThatEmpty) {
    TerrainScene& scene = terrainScene();
    for (int i = 0; i < 200; ++i) scene.set(gridPos(i), meshOfQuads(4096));
    View view = scene.createView();
    for (const ViewSettings& settings : {ViewSettings{.quadBudget = 0}, ViewSettings{.bypassFrustum = true}}) {
        view.setSettings({});
        EXPECT_GT(view.memory().listBytes, 1U << 20);
        view.setSettings(settings);
        EXPECT_EQ(view.memory().listBytes, 0U);
    }
    view.setSettings({});
    std::vector<SectionUpdate> all(200);
    for (int i = 0; i < 200; ++i) all[i].pos = gridPos(i);
    scene.terrain().enqueue(all);
    scene.terrain().commit();
    EXPECT_EQ(scene.exact(view, fromAbove()).quadsDrawn, 0U);
    EXPECT_EQ(scene.terrain().stats().pages, 0U);
}

}  // namespace
}  // namespace terracull::test
