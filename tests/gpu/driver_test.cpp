// The library as a guest of the driver and of the host: limits, barriers, state and the cost of a steady frame.
#include "support/barrier_model.hpp"
#include "support/driver_models.hpp"
#include "support/fixtures.hpp"
#include "support/heap.hpp"

#include <algorithm>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(Driver);

Shot overHills(int step, DepthRoute route = DepthRoute::Texture, int samples = 1) {
    return {.camera = makeCamera({{step - 20.3, 14.6, -11.2}, 25.0 * step, -20}, {}, {0, 0, 96, 64, samples}),
            .route = route};
}

/// A frame through each way of reading depth, with boxes and reports, and with edits in between.
void exerciseEveryStage(Scene& scene) {
    World world = smallHills();
    scene.update(world);
    View view = scene.createView({.maxSeenSections = 16, .quadBudget = 4096});
    view.setBoxes(std::array{WorldBox{{0, 0, 0}, {1, 9, 1}}});
    int step = 0;
    using enum DepthRoute;
    for (const DepthRoute route : {Texture, Texture, ArrayLayer, Renderbuffer, Prepass, None, Texture}) {
        EXPECT_TRUE(drewAtMost(scene.exact(view, overHills(step, route, step == 6 ? 4 : 1)), 0.7));
        if (++step % 2 == 0) scene.update(world.rubble({step, 1, 0}, step == 2 ? kGlass : kStone));
    }
    EXPECT_FALSE(finishedReport(view).sectionsSeen.empty());
}

TEST_P(Driver, EveryWriteHasItsBarrierBeforeItsNextUse) {
    for (const bool plain : {true, false}) {
        BarrierModel model;
        std::unique_ptr<Scene> scene;
        if (isTerrain()) {
            const TerrainSetup paged{.indirectCount = false, .maxLevel = 1, .pageBytes = kPagedWithoutCount.pageBytes};
            scene = std::make_unique<TerrainScene>(plain ? TerrainSetup{} : paged);
        } else if (isMeshStore()) {
            MeshSetup paged = kPagedWorld;
            paged.indirectCount = false;
            paged.pageBytes = 1 << 20;
            scene = std::make_unique<MeshScene>(plain ? kPlainMeshes : paged);
        } else {
            auto host = std::make_unique<HostScene>(testCullerDesc(plain));
            if (!plain) host->configure({.submission = Submission::Immediate, .drawDataByAttribute = false});
            scene = std::move(host);
        }
        exerciseEveryStage(*scene);
        for (const std::string& violation : model.violations()) ADD_FAILURE() << violation;
        for (const GLbitfield bit : {GL_COMMAND_BARRIER_BIT, GL_SHADER_STORAGE_BARRIER_BIT,
                                     GL_TEXTURE_FETCH_BARRIER_BIT, GL_BUFFER_UPDATE_BARRIER_BIT}) {
            EXPECT_NE(model.bitsNeeded() & bit, 0U) << "the model saw no use that needs bit " << bit;
        }
        EXPECT_EQ((model.bitsNeeded() & GL_ELEMENT_ARRAY_BARRIER_BIT) != 0, isMeshStore());
    }
}

std::vector<std::pair<GLenum, GLint64>> snapshotState() {
    std::vector<std::pair<GLenum, GLint64>> state;
    for (const GLenum name : {GL_CURRENT_PROGRAM,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_ACTIVE_TEXTURE,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_ELEMENT_ARRAY_BUFFER_BINDING,
                              GL_DRAW_INDIRECT_BUFFER_BINDING,
                              GL_DISPATCH_INDIRECT_BUFFER_BINDING,
                              GL_PARAMETER_BUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_PIXEL_PACK_BUFFER_BINDING,
                              GL_COPY_READ_BUFFER_BINDING,
                              GL_COPY_WRITE_BUFFER_BINDING,
                              GL_SHADER_STORAGE_BUFFER_BINDING,
                              GL_UNIFORM_BUFFER_BINDING,
                              GL_SCISSOR_TEST,
                              GL_RASTERIZER_DISCARD,
                              GL_DEPTH_WRITEMASK,
                              GL_DEPTH_TEST,
                              GL_DEPTH_CLEAR_VALUE,
                              GL_UNPACK_ROW_LENGTH,
                              GL_PRIMITIVE_RESTART,
                              GL_CULL_FACE,
                              GL_DEBUG_GROUP_STACK_DEPTH}) {
        glGetInteger64v(name, &state.emplace_back(name, 0).second);
    }
    for (GLuint attribute = 0; attribute < 16 && currentInteger(GL_VERTEX_ARRAY_BINDING) != 0; ++attribute) {
        for (const GLenum name :
             {GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_SIZE, GL_VERTEX_ATTRIB_ARRAY_TYPE,
              GL_VERTEX_ATTRIB_ARRAY_DIVISOR, GL_VERTEX_ATTRIB_BINDING}) {
            GLint value = 0;
            glGetVertexAttribiv(attribute, name, &value);
            state.emplace_back(name, value);
        }
    }
    for (GLuint index = 0; index < 8; ++index) {
        for (const GLenum name :
             {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
              GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE, GL_SAMPLER_BINDING,
              GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE,
              GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL,
              GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT}) {
            glGetInteger64i_v(name, index, &state.emplace_back(name, 0).second);
        }
    }
    return state;
}

/// State that would spoil the library's work if it were left in force, or the host's if it were not put back.
class HostileState {
public:
    HostileState() {
        glCreateBuffers(1, &buffer_);
        glNamedBufferStorage(buffer_, 8192, std::vector<char>(8192).data(), 0);
        glCreateSamplers(1, &sampler_);
        glSamplerParameteri(sampler_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glCreateTextures(GL_TEXTURE_2D, 1, &texture_);
        glTextureStorage2D(texture_, 2, GL_RGBA8, 4, 4);
    }
    HostileState(const HostileState&) = delete;
    HostileState& operator=(const HostileState&) = delete;
    ~HostileState() {
        glDeleteBuffers(1, &buffer_);
        glDeleteSamplers(1, &sampler_);
        glDeleteTextures(1, &texture_);
    }

    /// A draw is meant to obey the rasteriser's state, so that is left alone for one.
    void set(bool on, bool draws) const {
        const GLuint buffer = on ? buffer_ : 0;
        for (GLuint unit = 0; unit < 8; ++unit) {
            // Both kinds of binding have to come back as they were: a range, and a whole buffer.
            for (const GLenum target : {GL_SHADER_STORAGE_BUFFER, GL_UNIFORM_BUFFER}) {
                if (unit % 3 == 2) glBindBufferBase(target, unit, buffer);
                if (unit % 3 != 2) glBindBufferRange(target, unit, buffer, 256 * (unit + 1), 256);
            }
            glBindSampler(unit, on ? sampler_ : 0);
            glBindTextureUnit(unit, on ? texture_ : 0);
            glBindImageTexture(unit, on ? texture_ : 0, 1, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
        }
        for (const GLenum target : {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER, GL_DRAW_INDIRECT_BUFFER,
                                    GL_DISPATCH_INDIRECT_BUFFER, GL_PARAMETER_BUFFER, GL_ARRAY_BUFFER}) {
            glBindBuffer(target, buffer);
        }
        glActiveTexture(on ? GL_TEXTURE5 : GL_TEXTURE0);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, on ? 77 : 0);
        if (draws) return;
        glScissor(1, 1, 1, 1);
        (on ? glEnable : glDisable)(GL_SCISSOR_TEST);
        (on ? glEnable : glDisable)(GL_RASTERIZER_DISCARD);
        glDepthMask(on ? GL_FALSE : GL_TRUE);
    }

private:
    GLuint buffer_ = 0;
    GLuint sampler_ = 0;
    GLuint texture_ = 0;
};

TEST_P(Driver, HostStateNeitherLeaksInNorChanges) {
    const HostileState hostile;
    const auto underHostileState = [&](const std::function<void()>& call, bool draws) {
        hostile.set(true, draws);
        const auto before = snapshotState();
        call();
        const auto after = snapshotState();
        hostile.set(false, draws);
        const auto [was, is] = std::mismatch(before.begin(), before.end(), after.begin());
        ASSERT_TRUE(was == before.end()) << std::hex << was->first << " was " << was->second << ", is " << is->second;
    };
    for (const bool indirectCount : {true, false}) {
        std::unique_ptr<Scene> scene;
        underHostileState([&] { scene = newScene(testCullerDesc(indirectCount)); }, false);
        EXPECT_TRUE(scene->culler().driver().occlusion);
        scene->aroundCalls = underHostileState;
        exerciseEveryStage(*scene);

        // Depth that the scissor had kept from being copied or cleared would hide nothing, or everything.
        scene->clear();
        scene->load(World().fill({8, -16, -16}, {8, 15, 15}, kStone).rubble({2, 0, 0}));
        for (const DepthRoute route : {DepthRoute::Texture, DepthRoute::Renderbuffer, DepthRoute::Prepass}) {
            View view = scene->createView();
            EXPECT_LT(scene->settle(view, {.camera = makeCamera({}), .route = route}).quadsDrawn, 20U);
            EXPECT_GT(scene->settle(view, {.camera = makeCamera({{12, 0, 0}}), .route = route}).quadsVisible(), 20U);
        }
    }
}

/// One upward quad in each of `count` sections, all seen by kOverGrid.
void fillGrid(Scene& scene, int count, Layer layer) {
    const Quad quad = packQuad({.cell = {2, 0, 2}, .width = 12, .height = 12});
    std::array<std::vector<Quad>, kLayerCount> quads;
    quads[static_cast<int>(layer)] = {quad};
    const SectionMesh mesh(quads);
    for (int i = 0; i < count; ++i) scene.set({i % 32, 0, i / 32}, mesh);
}
const Shot kOverGrid{makeCamera({{256, 40, 256}, 0, -90}, {.parallelHalfHeight = 256}, {0, 0, 64, 64})};

TEST_P(Driver, EmptyPassesAndCountsAroundAWorkGroup) {
    for (const Submission submission : {Submission::Retained, Submission::Immediate}) {
        for (const Layer layer : {Layer::Solid, Layer::Translucent}) {
            Scene& scene = emptyScene({.submission = submission});
            View view = scene.createView();
            for (const int count : {0, 1, 31, 32, 33, 63, 64, 65}) {
                fillGrid(scene, count, layer);
                EXPECT_EQ(scene.settle(view, kOverGrid).quadsDrawn, static_cast<std::size_t>(count));
            }
        }
    }
}

TEST_P(Driver, ALimitOfFourWorkGroupsSkipsNothing) {
    const GlSpy limit = injectLimit(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 4);
    const std::unique_ptr<Scene> scene = newScene();
    EXPECT_EQ(scene->culler().driver().maxWorkGroups, 4U);
    const GlSpy enforce([](const GlCall& call) {
        std::vector<GLuint> groups{call.word(0), call.word(1), call.word(2)};
        if (call.name == "glDispatchComputeIndirect") {
            GLint buffer = 0;
            glGetIntegerv(GL_DISPATCH_INDIRECT_BUFFER_BINDING, &buffer);
            groups = readBuffer<GLuint>(buffer, call.arguments[0], 3);
        }
        if (!call.name.starts_with("glDispatchCompute")) return;
        EXPECT_LE(std::ranges::max(groups), 4U) << call.name;
    });
    for (const Layer layer : {Layer::Solid, Layer::Translucent}) {
        View view = scene->createView();
        fillGrid(*scene, 1000, layer);
        EXPECT_EQ(scene->settle(view, kOverGrid).quadsDrawn, 1000U);
    }
    scene->clear();
    scene->load(smallHills());
    View view = scene->createView();
    const Shot wide{makeCamera({{-20.3, 14.6, -11.2}, 25, -20}, {}, {0, 0, 700, 90})};
    EXPECT_TRUE(drewAtMost(scene->settle(view, wide), 0.5));
}

TEST_P(Driver, StaleCommandsInTheTailAreNotDrawn) {
    const Shot atOne{makeCamera({{8, 40, 8}, 0, -90}, {.parallelHalfHeight = 4})};
    const Shot atNone{makeCamera({{8, 40, 8}, 0, 90})};
    for (const Layer layer : {Layer::Solid, Layer::Translucent}) {
        std::vector<std::vector<float>> images;
        for (const bool indirectCount : {true, false}) {
            Scene& scene = emptyScene({.indirectCount = indirectCount});
            EXPECT_EQ(scene.culler().driver().indirectCount, indirectCount);
            fillGrid(scene, 256, layer);
            View view = scene.createView();
            const GlRecorder recorder;
            for (const auto& [shot, quads] :
                 {std::pair(kOverGrid, 256U), {atOne, 1U}, {kOverGrid, 256U}, {atNone, 0U}, {kOverGrid, 256U}}) {
                for (int frame = 0; frame < 2; ++frame) EXPECT_EQ(scene.exact(view, shot).quadsDrawn, quads);
            }
            images.push_back(scene.exact(view, kOverGrid).image.depth);
            EXPECT_EQ(recorder.count("glMultiDrawElementsIndirectCount") > 0, indirectCount);
        }
        EXPECT_TRUE(images[0] == images[1]);
    }
}

TEST_P(Driver, ASteadyFrameAllocatesNothingAndNeverWaits) {
    for (const Submission submission : {Submission::Retained, Submission::Immediate}) {
        Scene& scene = emptyScene({.submission = submission});
        scene.load(smallHills());
        View view = scene.createView({.maxSeenSections = 64});
        view.setBoxes(std::array{WorldBox{{0, 0, 0}, {1, 9, 1}}});
        std::size_t allocations = 0;
        const auto counted = [&](const std::function<void()>& call, bool) {
            const std::size_t before = allocationCount();
            call();
            allocations += allocationCount() - before;
        };
        counted([] { delete new int; }, false);
        EXPECT_EQ(allocations, 1U) << "allocations are not being counted";
        scene.aroundCalls = counted;
        const auto fly = [&] {
            for (int step = 0; step < 10; ++step) {
                scene.renderCulled(view, overHills(step));
                counted([&] { (void)view.report(); }, false);
            }
        };
        fly();
        allocations = 0;
        const GlSpy steady([](const GlCall& call) { EXPECT_FALSE(allocates(call) || waits(call)) << call.name; });
        fly();
        EXPECT_EQ(allocations, 0U);
    }
}

}  // namespace
}  // namespace terracull::test
