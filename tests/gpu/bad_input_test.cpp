// Each misuse has a named error, and leaves everything as it was.
#include "support/fixtures.hpp"
#include "support/gl_spy.hpp"

#include <cmath>

namespace terracull::test {
namespace {

TERRACULL_SCENE_SUITE(CallOrder);
TERRACULL_SCENE_SUITE(BadContext);

const SectionDesc kSection{{64, 0, 0}, {glm::vec3(0), glm::vec3(16)}, ungroupedPosts(0, 8)};

Shot shot() {
    return {makeCamera({{-9, 8, 8}})};
}

/// After each test, the scene still holds and draws what it did before.
template <typename Kind>
class Unchanged : public GpuTest {
protected:
    void SetUp() override {
        GpuTest::SetUp();
        if constexpr (std::is_same_v<Kind, HostScene>) scene = &hostScene();
        if constexpr (std::is_same_v<Kind, TerrainScene>) scene = &terrainScene();
        scene->load(World().rubble({0, 0, 0}));
        View view = scene->createView();
        before_ = scene->exact(view, shot());
    }
    void TearDown() override {
        if (scene == nullptr) return;
        View view = scene->createView();
        EXPECT_TRUE(scene->exact(view, shot()).image.depth == before_.image.depth);
        EXPECT_EQ(scene->culler().sections().size(), 1U);
    }

    Kind* scene = nullptr;

private:
    Frame before_;
};
using BadInput = Unchanged<HostScene>;
using BadTerrainInput = Unchanged<TerrainScene>;

TEST_F(BadInput, SectionsThatDoNotFitTheirRecord) {
    const auto refusal = [&](const std::function<void(SectionDesc&)>& spoil) {
        SectionDesc desc = kSection;
        spoil(desc);
        SectionMetaBuffer& sections = scene->culler().sections();
        std::string asNew = errorOf([&] { sections.set(Pass::Primary, 77, desc); });
        EXPECT_EQ(errorOf([&] { sections.set(Pass::Primary, sectionKey({}), desc); }), asNew);
        return asNew;
    };
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.bounds.min.y = 17; }), "InvalidBounds");
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.bounds.max.x = NAN; }), "InvalidBounds");
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.bounds.min.z = -INFINITY; }), "InvalidBounds");
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.bounds.max.z = 32768; }), "InvalidBounds");
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.origin.x = (1 << 28) + 16; }), "CoordinateOutOfRange");
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.origin.y = INT32_MIN; }), "CoordinateOutOfRange");
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.posts[2] = 4; }), "InvalidArgument");
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.posts[7] = 7; }), "InvalidArgument");
    EXPECT_EQ(refusal([](SectionDesc& desc) { desc.base = UINT32_MAX - 3; }), "RangePastBuffer");
    EXPECT_NE(refusal([](SectionDesc& desc) { desc.buffer = kMaxBuffers; }), "no error");
}

TEST_F(BadInput, RangesPastTheStatedBufferSize) {
    TerrainCuller& culler = scene->culler();
    for (const Indexing indexing : {Indexing::None, Indexing::Shared, Indexing::Own}) {
        const Pass pass = culler.passes().add("sized", {.indexing = indexing});
        PassState& state = culler.passState(pass);
        const bool own = indexing == Indexing::Own;
        state.setBufferSize(0, {.vertices = 24, .indices = own ? 24U : 36U});
        SectionDesc desc = kSection;
        desc.posts = ungroupedPosts(12, 12);
        culler.sections().set(pass, 0, desc);
        desc.posts = ungroupedPosts(12, 24);
        EXPECT_ERROR(RangePastBuffer, culler.sections().set(pass, 1, desc));
        EXPECT_ERROR(RangePastBuffer, state.setBufferSize(0, own ? BufferSize{24, 23} : BufferSize{23, 36}));
        if (indexing == Indexing::Shared) {
            EXPECT_ERROR(RangePastBuffer, state.setBufferSize(0, {24, 17}));
        }
        culler.passes().release(pass);
    }
}

TEST_F(BadInput, AFacingMaskThatDoesNotFit) {
    PassState& state = scene->culler().passState(Pass::Primary);
    EXPECT_ERROR(FieldOverflow, state.setFacings(handleOf(*scene, Pass::Primary, {}), 0x80));
    EXPECT_ERROR(FieldOverflow, state.setFacings(handleOf(*scene, Pass::Primary, {}), 0x100));
}

TEST_F(BadInput, OnePassTooMany) {
    RenderPassIndex& passes = scene->culler().passes();
    EXPECT_ERROR(InvalidArgument, passes.add("second", {}));
    EXPECT_ERROR(InvalidArgument, passes.add("bad", {.indexBits = 8}));
    EXPECT_ERROR(InvalidArgument, passes.add("bad", {.padding = -1}));
    EXPECT_ERROR(InvalidArgument, passes.add("bad", {.sectionSize = {16, 0, 16}}));
    for (std::uint32_t i = 3; i < kMaxPasses; ++i) EXPECT_EQ(passes.add(std::to_string(i), {}), Pass{i});
    EXPECT_ERROR(TooManyPasses, passes.add("extra", {}));
    EXPECT_FALSE(passes.find("extra"));
    passes.release(Pass{7});
    EXPECT_EQ(passes.add("extra", {}), Pass{7});
    for (std::uint32_t i = 3; i < kMaxPasses; ++i) passes.release(Pass{i});
    EXPECT_ERROR(OutOfOrder, scene->culler().passState(Pass::Primary).configure({}));
}

TEST_F(BadInput, TwoBuffersInOneRegion) {
    TerrainCuller& culler = scene->culler();
    const Pass pass = culler.passes().add("listed", {.submission = Submission::Immediate});
    SectionDesc elsewhere = kSection;
    elsewhere.buffer = 1;
    const SectionHandle first = culler.sections().set(pass, 1, kSection);
    const SectionHandle second = culler.sections().set(pass, 2, elsewhere);
    PassState& state = culler.passState(pass);
    state.beginList();
    state.submit(first);
    EXPECT_ERROR(InvalidArgument, state.submit(second));
    state.beginRegion(1);
    EXPECT_NO_THROW(state.submit(second));
    culler.passes().release(pass);
}

TEST_F(BadInput, StaleHandles) {
    TerrainCuller& culler = scene->culler();
    const Pass pass = culler.passes().add("brief", {});
    const SectionHandle removed = culler.sections().set(pass, 1, kSection);
    culler.sections().remove(removed);
    const SectionHandle heir = culler.sections().set(pass, 2, kSection);
    EXPECT_ERROR(StaleHandle, culler.sections().remove(removed));
    EXPECT_ERROR(StaleHandle, culler.passState(pass).setFacings(removed, 0));
    EXPECT_ERROR(StaleHandle, culler.sections().remove({}));
    EXPECT_ERROR(StaleHandle, culler.sections().remove({UINT32_MAX, 1}));
    EXPECT_NE(errorOf([&] { culler.passState(Pass::Primary).setFacings(heir, 0); }), "no error");
    EXPECT_EQ(culler.sections().find(pass, 2), heir);

    culler.passes().release(pass);
    EXPECT_ERROR(StaleHandle, culler.sections().remove(heir));
    EXPECT_ERROR(StaleHandle, culler.sections().set(pass, 1, kSection));
    EXPECT_ERROR(StaleHandle, culler.passState(pass));
    EXPECT_ERROR(StaleHandle, culler.passState(Pass{99}));
}

TEST_F(BadInput, ImmediateListsOutOfOrder) {
    TerrainCuller& culler = scene->culler();
    const Pass pass = culler.passes().add("listed", {.submission = Submission::Immediate});
    PassState& state = culler.passState(pass);
    const SectionHandle section = culler.sections().set(pass, 1, kSection);
    View view = culler.createView();
    view.setCamera(shot().camera);
    EXPECT_NE(errorOf([&] { culler.passState(Pass::Primary).beginList(); }), "no error");
    state.beginList();
    EXPECT_ERROR(FieldOverflow, state.submit(section, 0x80));
    state.beginRegion(4);
    state.submit(section);
    EXPECT_NE(errorOf([&] { state.submit(section); }), "no error");
    EXPECT_NE(errorOf([&] { state.beginRegion(4); }), "no error");
    EXPECT_NE(errorOf([&] { state.beginRegion(1U << 20); }), "no error");
    culler.cullEarly(view);
    culler.sections().remove(section);
    EXPECT_ERROR(OutOfOrder, culler.cullEarly(view));
    state.beginList();
    EXPECT_ERROR(StaleHandle, state.submit(section));
    culler.cullEarly(view);
    culler.passes().release(pass);
}

TEST_F(BadInput, BoxesAndSettings) {
    View view = scene->createView({.range = 50});
    EXPECT_ERROR(InvalidBounds, view.setBoxes(std::array{WorldBox{{0, 2, 0}, {1, 1, 1}}}));
    EXPECT_ERROR(InvalidBounds, view.setBoxes(std::array{WorldBox{{0, 0, 0}, {1, NAN, 1}}}));
    EXPECT_ERROR(InvalidArgument, view.setSettings({.range = NAN}));
    EXPECT_ERROR(InvalidArgument, view.setSettings({.padding = -1}));
    EXPECT_ERROR(InvalidArgument, view.setSettings({.lodPixels = -1}));
    EXPECT_EQ(view.settings().range, 50);
}

TEST_F(BadTerrainInput, PositionsOutsideTheKey) {
    Terrain& terrain = scene->terrain();
    for (const SectionPos pos : {SectionPos{1 << 21, 0, 0}, {0, 1 << 15, 0}, {0, 0, -(1 << 21) - 1}, {0, 0, 0, -1}}) {
        EXPECT_ERROR(CoordinateOutOfRange, terrain.set(pos, meshOfQuads(1)));
        EXPECT_ERROR(CoordinateOutOfRange, terrain.enqueue({{{}, std::nullopt}, {pos, meshOfQuads(1)}}));
    }
    EXPECT_EQ(terrain.commit().sections, 0U);
    EXPECT_FALSE(terrain.remove({5, 5, 5}));
}

TEST_F(BadTerrainInput, AShapeThatTheTableLacks) {
    const Quad quad = packQuad({.facing = Facing::Unassigned, .shape = 4});
    EXPECT_ERROR(InvalidArgument, scene->terrain().set({}, SectionMesh({{{quad}, {}, {}}})));
}

TEST_F(BadTerrainInput, ALeafWithoutAMesh) {
    EXPECT_ERROR(InvalidArgument, scene->terrain().enqueue({{.leaf = true}}));
}

TEST_F(BadTerrainInput, Descriptors) {
    EXPECT_ERROR(InvalidArgument, Terrain({.culler = testCullerDesc(), .maxLevel = kMaxLevel + 1}));
    EXPECT_ERROR(InvalidArgument, Terrain({.culler = testCullerDesc(), .padding = {0, NAN, 0}}));
    EXPECT_ERROR(InvalidArgument, Terrain({.culler = testCullerDesc(), .firstBinding = -1}));
}

TEST_P(CallOrder, CullingNeedsACameraAndPhasesNeedTheirOrder) {
    Scene& scene = sceneOf(World().rubble({0, 0, 0}));
    View view = scene.createView();
    const MultiDrawBatch batch = view.batch(Pass::Primary);
    const auto draw = [&](Phase phase) {
        isTerrain() ? terrainOf(scene).draw(view, Pass::Primary, phase) : batch.draw(phase);
    };
    EXPECT_ERROR(NoCamera, scene.cullEarly(view));
    EXPECT_EQ(view.frame(), 0U);
    view.setCamera(shot().camera);
    EXPECT_ERROR(OutOfOrder, scene.cullLate(view, DepthSource::none()));
    EXPECT_ERROR(OutOfOrder, draw(Phase::Early));
    EXPECT_ERROR(OutOfOrder, view.beginPrepass());
    scene.cullEarly(view);
    EXPECT_ERROR(OutOfOrder, batch.commands(Phase::Late));
    EXPECT_ERROR(OutOfOrder, draw(Phase::Both));
    EXPECT_NE(errorOf([&] { scene.cullLate(view, DepthSource::prepass()); }), "no error");
    scene.cullLate(view, DepthSource::none());
    EXPECT_ERROR(OutOfOrder, scene.cullLate(view, DepthSource::none()));

    scene.cullEarly(view);
    scene.set({1, 0, 0}, meshOfQuads(1));
    EXPECT_ERROR(OutOfOrder, scene.cullLate(view, DepthSource::none()));
    EXPECT_ERROR(OutOfOrder, draw(Phase::Early));
    scene.cullEarly(view);
    view.setCamera(shot().camera);
    EXPECT_ERROR(OutOfOrder, scene.cullLate(view, DepthSource::none()));
    EXPECT_GT(scene.settle(view, shot()).coveredSamples, 0U);
}

TEST_P(CallOrder, UnusableDepthCanBeReplacedInTheSameFrame) {
    Scene& scene = sceneOf(World().rubble({0, 0, 0}));
    View view = scene.createView();
    const glm::ivec2 size(kSmallViewport.width, kSmallViewport.height);
    const Target narrow({size - glm::ivec2(1, 0)});
    const Target multisampled({size, 4});
    const Target layers({.size = size, .depth = TargetDesc::Depth::ArrayLayer});
    GLuint colour = 0;
    GLuint bare = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &colour);
    glTextureStorage2D(colour, 1, GL_RGBA8, size.x, size.y);
    glCreateFramebuffers(1, &bare);
    glNamedFramebufferTexture(bare, GL_COLOR_ATTACHMENT0, colour, 0);

    // The frame's calls of the library that draw nothing are setCamera(), cullEarly() and cullLate().
    int calls = 0;
    scene.aroundCalls = [&](const std::function<void()>& call, bool draws) {
        if (!draws && ++calls % 3 == 0) {
            for (const DepthSource& depth :
                 {DepthSource::texture(0), DepthSource::texture(987654), DepthSource::texture(colour),
                  DepthSource::texture(narrow.depthTexture()), DepthSource::texture(multisampled.depthTexture()),
                  DepthSource::texture(layers.depthTexture(), 4), DepthSource::texture(layers.depthTexture(), -1),
                  DepthSource::framebuffer(987654), DepthSource::framebuffer(bare),
                  DepthSource::framebuffer(narrow.framebuffer()),
                  DepthSource::framebuffer(multisampled.framebuffer())}) {
                EXPECT_ERROR(UnusableDepth, isTerrain() ? terrainOf(scene).cullLate(view, depth)
                                                        : scene.culler().cullLate(view, depth))
                    << "kind " << static_cast<int>(depth.kind) << ", name " << depth.name << ", layer " << depth.layer;
            }
        }
        call();
    };
    EXPECT_GT(scene.settle(view, shot()).coveredSamples, 0U);
    glDeleteFramebuffers(1, &bare);
    glDeleteTextures(1, &colour);
}

TEST_P(CallOrder, AViewBelongsToOneLiveOwner) {
    std::unique_ptr<Scene> owner = newScene();
    View view = owner->createView();
    view.setCamera(shot().camera);
    const MultiDrawBatch batch = view.batch(Pass::Primary);
    EXPECT_NE(errorOf([&] { emptyScene().cullEarly(view); }), "no error");
    owner.reset();
    EXPECT_ERROR(StaleHandle, view.setCamera(shot().camera));
    EXPECT_ERROR(StaleHandle, view.report());
    EXPECT_ERROR(StaleHandle, batch.draw(Phase::Early));
}

TEST_P(BadContext, AShaderThatFailsIsNamedWithItsLog) {
    static constexpr const char* kBroken = "#version 450\nvoid main() { undeclaredName; }";
    const GlSpy spoil(nullptr, [](const GlCall& call) {
        if (call.name == "glShaderSource") glShaderSource(call.word(0), 1, &kBroken, nullptr);
    });
    try {
        newScene();
        ADD_FAILURE() << "no error";
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::ShaderFailed);
        EXPECT_NE(std::string(error.what()).find("undeclaredName"), std::string::npos) << error.what();
    }
}

TEST_P(BadContext, OneThatLacksSomethingIsRefused) {
    const auto versionIs = [](const char* version) {
        return GlSpy(nullptr, [=](GlCall& call) {
            if (call.name == "glGetString" && call.word(0) == GL_VERSION) {
                call.result = reinterpret_cast<std::uint64_t>(version);
            }
        });
    };
    EXPECT_ERROR(UnsupportedContext, newScene({}));
    void* (*const nullLoader)(const char*) = nullptr;
    EXPECT_ERROR(UnsupportedContext, newScene({.loadGl = nullLoader}));
    {
        const GlSpy noContext = versionIs(nullptr);
        EXPECT_ERROR(UnsupportedContext, newScene());
    }
    {
        const GlSpy old = versionIs("4.3 (Core Profile)");
        const GlSpy minor = injectLimit(GL_MINOR_VERSION, 3);
        EXPECT_ERROR(UnsupportedContext, newScene());
    }
    const GlSpy version = versionIs("4.5 (Core Profile)");
    const GlSpy minor = injectLimit(GL_MINOR_VERSION, 5);
    const GlSpy oneExtension = injectLimit(GL_NUM_EXTENSIONS, 1);
    EXPECT_ERROR(UnsupportedContext, newScene());
}

}  // namespace
}  // namespace terracull::test
