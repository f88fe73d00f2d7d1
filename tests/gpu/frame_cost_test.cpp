// What a steady frame asks of the driver, and what opting out of restored state leaves behind.
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"

#include <algorithm>
#include <iostream>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(OptOut);
using FixedCost = GpuTest;

CullerDesc optedOut() {
    CullerDesc desc = testCullerDesc();
    desc.restoreState = false;
    return desc;
}

std::size_t queriesIn(const GlRecorder& recorder) {
    return recorder.count("glGet") + recorder.count("glIs") + recorder.count("glCheck");
}

std::size_t mostDrawsIn(const GlRecorder& recorder) {
    std::size_t sum = 0;
    for (const GlCall& call : recorder.calls()) {
        if (!call.name.starts_with("glMultiDraw")) continue;
        // In each of these functions it is the last argument but one.
        sum += call.word(2 + (call.name.starts_with("glMultiDrawElements") ? 1 : 0) +
                         (call.name.find("Count") != std::string_view::npos ? 1 : 0));
    }
    return sum;
}

TEST_F(FixedCost, OfATerrainFrameStaysSmallAsTheWorldGrows) {
    const SectionMesh mesh({{{packQuad({})}, {packQuad({.cell = {4, 0, 4}})}, {packQuad({.cell = {8, 0, 8}})}}});
    for (const bool restoreState : {true, false}) {
        TerrainScene scene({}, restoreState ? testCullerDesc() : optedOut());
        View view = scene.createView();
        int sections = 0;
        // The last has three sections of each pass in every column within a radius of 64.
        for (const int total : {100, 129 * 129 * 3}) {
            for (; sections < total; ++sections) scene.terrain().set(gridPos(sections, 129), mesh);
            ASSERT_EQ(scene.terrain().stats().pages, 1U);
            for (int frame = 0; frame < 3; ++frame) scene.renderCulled(view, fromAbove());

            const GlRecorder recorder;
            EXPECT_GT(scene.renderCulled(view, fromAbove()).blendedSamples, 0U);
            static_cast<void>(view.report());
            const std::size_t barriers = recorder.count("glMemoryBarrier") + recorder.count("glTextureBarrier");
            std::cout << total << " sections a pass, state " << (restoreState ? "restored" : "not restored") << ": "
                      << recorder.calls().size() << " calls, " << barriers << " barriers, "
                      << recorder.count("glDispatch") << " dispatches, " << queriesIn(recorder)
                      << " queries, maxdrawcount " << mostDrawsIn(recorder) << '\n';
            EXPECT_LE(barriers, 12U);
            EXPECT_LE(recorder.count("glDispatch"), 22U);
            EXPECT_EQ(mostDrawsIn(recorder), 18U);
            EXPECT_EQ(queriesIn(recorder) == 0, !restoreState);
        }
        scene.exact(view, fromAbove());
    }
}

TEST_F(FixedCost, OfAMeshStoresFrameStaysSmallAsTheWorldGrows) {
    const std::vector<Face> box = boxFaces({1, 1, 1}, {2, 2, 2});
    for (const bool restoreState : {true, false}) {
        MeshScene scene(kOldFashioned, restoreState ? testCullerDesc() : optedOut());
        View view = scene.createView();
        int chunks = 0;
        for (const int total : {100, 10'000}) {
            for (; chunks < total; ++chunks) {
                scene.store().set(
                    HostChunk(kOldFashioned, chunks, originOf(gridPos(chunks, 60)), {box, box, box}).desc());
            }
            for (int frame = 0; frame < 3; ++frame) scene.renderCulled(view, fromAbove());

            const GlRecorder recorder;
            EXPECT_GT(scene.renderCulled(view, fromAbove()).blendedSamples, 0U);
            const std::size_t barriers = recorder.count("glMemoryBarrier") + recorder.count("glTextureBarrier");
            std::cout << total << " chunks, state " << (restoreState ? "restored" : "not restored") << ": "
                      << recorder.calls().size() << " calls, " << barriers << " barriers, "
                      << recorder.count("glDispatch") << " dispatches, " << queriesIn(recorder)
                      << " queries, maxdrawcount " << mostDrawsIn(recorder) << '\n';
            EXPECT_LE(barriers, 12U);
            EXPECT_LE(recorder.count("glDispatch"), 24U);
            EXPECT_LE(recorder.count("glMultiDraw"), 9U);
            EXPECT_EQ(queriesIn(recorder) == 0, !restoreState);
        }
    }
}

TEST_F(FixedCost, OfAHostsDrawIsTheCommandsThatItsSectionsCanNeed) {
    HostScene& scene = hostScene();
    for (int i = 0; i < 10; ++i) scene.setFaces(Pass::Primary, i, originOf(gridPos(i)), boxFaces({0, 0, 0}, {4, 4, 4}));
    View view = scene.createView();
    scene.settle(view, fromAbove());
    const GlRecorder recorder;
    scene.renderCulled(view, fromAbove());
    EXPECT_EQ(mostDrawsIn(recorder), 2U * 10 * 3);
}

TEST_F(FixedCost, AShaderIsCompiledOnlyIfItIsUsed) {
    std::set<std::uint64_t> unused;
    const GlSpy spy([&](const GlCall& call) {
        if (call.name == "glLinkProgram") unused.insert(call.arguments[0]);
        if (call.name == "glUseProgram") unused.erase(call.arguments[0]);
    });
    TerrainScene scene;
    scene.load(smallHills());
    View view = scene.createView();
    scene.settle(view, fromAbove());
    EXPECT_TRUE(unused.empty());
}

TEST_F(FixedCost, TheUnculledFrameWaitsOnce) {
    TerrainScene& scene = terrainScene(kPagedWithoutCount);
    for (int i = 0; i < 16; ++i) scene.set(gridPos(i), meshOfQuads(1000, Layer::Translucent));
    ASSERT_GT(scene.terrain().stats().pages, 1U);
    View view = scene.createView();
    EXPECT_GT(scene.exact(view, fromAbove()).blendedSamples, 0U);
    const GlRecorder recorder;
    scene.renderUnculled(view, fromAbove());
    EXPECT_EQ(std::ranges::count_if(recorder.calls(), waits), 1);
}

TEST_P(OptOut, NoWayOfGivingDepthAsksAnything) {
    const std::unique_ptr<Scene> scene = newScene(optedOut());
    World world = smallHills();
    scene->update(world);
    View view = scene->createView({.maxSeenSections = 8});
    view.setBoxes(std::array{WorldBox{{0, 0, 0}, {1, 9, 1}}});
    using enum DepthRoute;
    int step = 0;
    for (const DepthRoute route : {Texture, ArrayLayer, FramebufferOfTextures, Renderbuffer, Window, Prepass, None}) {
        for (const int samples : {1, 4}) {
            if (samples > 1 && (route == Renderbuffer || route == Window)) continue;
            SCOPED_TRACE(testing::Message() << "route " << static_cast<int>(route) << ", samples " << samples);
            const auto shot = [&] {
                return Shot{makeCamera({{-20.3, 14.6, -11.2}, 25.0 + ++step, -20}, {}, {0, 0, 96, 64, samples}),
                            GL_DEPTH24_STENCIL8, route};
            };
            scene->exact(view, shot());
            EXPECT_TRUE(drewAtMost(scene->exact(view, shot()), 0.7));
            const GlRecorder recorder;
            scene->renderCulled(view, shot());
            static_cast<void>(view.report());
            EXPECT_EQ(queriesIn(recorder), 0U);
        }
    }
}

TEST_P(OptOut, DepthIsCheckedAgainWhenItsRevisionChanges) {
    const std::unique_ptr<Scene> scene = newScene(optedOut());
    View view = scene->createView();
    view.setCamera(makeCamera({}));
    const Target target({{kSmallViewport.width, kSmallViewport.height}});
    DepthSource depth = DepthSource::texture(target.depthTexture());
    scene->cullEarly(view);
    scene->cullLate(view, depth);

    glTextureParameteri(depth.name, GL_TEXTURE_SWIZZLE_R, GL_ZERO);
    ++depth.revision;
    scene->cullEarly(view);
    EXPECT_ERROR(UnusableDepth, scene->cullLate(view, depth));
}

/// A piece of state: its query, and its index or -1.
using Piece = std::pair<GLenum, int>;

std::map<Piece, GLint> readPieces() {
    std::map<Piece, GLint> state;
    for (const GLenum name :
         {GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ACTIVE_TEXTURE, GL_DRAW_FRAMEBUFFER_BINDING,
          GL_READ_FRAMEBUFFER_BINDING, GL_ARRAY_BUFFER_BINDING, GL_DRAW_INDIRECT_BUFFER_BINDING,
          GL_DISPATCH_INDIRECT_BUFFER_BINDING, GL_PARAMETER_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING,
          GL_SHADER_STORAGE_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING, GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD,
          GL_DEPTH_WRITEMASK, GL_DEPTH_TEST, GL_PRIMITIVE_RESTART, GL_CULL_FACE}) {
        glGetIntegerv(name, &state[{name, -1}]);
    }
    for (int index = 0; index < 8; ++index) {
        for (const GLenum name : {GL_SHADER_STORAGE_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING, GL_SAMPLER_BINDING,
                                  GL_TEXTURE_BINDING_2D, GL_IMAGE_BINDING_NAME}) {
            glGetIntegeri_v(name, index, &state[{name, index}]);
        }
    }
    return state;
}

std::set<Piece> plus(std::set<Piece> pieces, GLenum name, int first, int last) {
    for (int index = first; index <= last; ++index) pieces.insert({name, index});
    return pieces;
}

// This is the table in docs/integration.md.
TEST_P(OptOut, LeavesJustWhatIsDocumentedAtItsDefault) {
    const std::unique_ptr<Scene> scene = newScene(optedOut());
    scene->load(World().rubble({2, 0, 0}).rubble({3, 0, 0}, kLeaves).rubble({1, 0, 0}, kGlass));
    View view = scene->createView();
    const Shot shot{.camera = makeCamera({{0, 8, 8}}), .route = DepthRoute::Renderbuffer};
    scene->settle(view, shot);

    GLuint buffer = 0;
    GLuint texture = 0;
    GLuint sampler = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, 256, nullptr, 0);
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, 4, 4);
    glCreateSamplers(1, &sampler);
    constexpr std::array<GLenum, 4> kCapabilities{GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_CULL_FACE,
                                                  GL_PRIMITIVE_RESTART};
    std::vector<std::set<Piece>> changes;
    scene->aroundCalls = [&](const std::function<void()>& call, bool) {
        for (GLuint unit = 0; unit < 8; ++unit) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, unit, buffer);
            glBindBufferBase(GL_UNIFORM_BUFFER, unit, buffer);
            glBindTextureUnit(unit, texture);
            glBindSampler(unit, sampler);
            glBindImageTexture(unit, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
        }
        for (const GLenum target : {GL_DRAW_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER, GL_PARAMETER_BUFFER,
                                    GL_ARRAY_BUFFER, GL_COPY_READ_BUFFER}) {
            glBindBuffer(target, buffer);
        }
        glActiveTexture(GL_TEXTURE5);
        for (const GLenum capability : kCapabilities) glEnable(capability);

        const std::map<Piece, GLint> before = readPieces();
        call();
        std::set<Piece>& changed = changes.emplace_back();
        for (const auto& [piece, value] : readPieces()) {
            if (value == before.at(piece)) continue;
            changed.insert(piece);
            EXPECT_EQ(value, piece.first == GL_ACTIVE_TEXTURE ? GL_TEXTURE0 : 0) << std::hex << piece.first;
        }
        for (const GLenum capability : kCapabilities) glDisable(capability);
        glActiveTexture(GL_TEXTURE0);
    };
    GLuint vertexArray = 0;
    glCreateVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    scene->renderCulled(view, shot);
    glDeleteVertexArrays(1, &vertexArray);
    glDeleteBuffers(1, &buffer);
    glDeleteTextures(1, &texture);
    glDeleteSamplers(1, &sampler);

    std::set<Piece> early{{GL_CURRENT_PROGRAM, -1}, {GL_DISPATCH_INDIRECT_BUFFER_BINDING, -1}};
    early = plus(plus(early, GL_UNIFORM_BUFFER_BINDING, -1, 2), GL_SHADER_STORAGE_BUFFER_BINDING, -1, 7);
    std::set<Piece> late = plus(plus(early, GL_TEXTURE_BINDING_2D, 0, 1), GL_SAMPLER_BINDING, 0, 1);
    late.insert(
        {{GL_ACTIVE_TEXTURE, -1}, {GL_IMAGE_BINDING_NAME, 0}, {GL_SCISSOR_TEST, -1}, {GL_RASTERIZER_DISCARD, -1}});
    std::set<Piece> draw{{GL_DRAW_INDIRECT_BUFFER_BINDING, -1}, {GL_PARAMETER_BUFFER_BINDING, -1}};
    if (isTerrain()) {
        draw = plus(draw, GL_SHADER_STORAGE_BUFFER_BINDING, 5, 7);
        draw.insert({{GL_SHADER_STORAGE_BUFFER_BINDING, -1},
                     {GL_UNIFORM_BUFFER_BINDING, -1},
                     {GL_UNIFORM_BUFFER_BINDING, 5},
                     {GL_VERTEX_ARRAY_BINDING, -1},
                     {GL_CULL_FACE, -1},
                     {GL_PRIMITIVE_RESTART, -1}});
    }
    if (isMeshStore()) draw.insert({GL_PRIMITIVE_RESTART, -1});
    // The frame's calls are setCamera(), cullEarly(), two draws, cullLate() and three draws.
    ASSERT_EQ(changes.size(), 8U);
    EXPECT_TRUE(changes[0].empty());
    EXPECT_EQ(changes[1], early);
    EXPECT_EQ(changes[2], draw);
    EXPECT_EQ(changes[4], late);
}

}  // namespace
}  // namespace terracull::test
