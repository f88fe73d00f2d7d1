#include "support/fixtures.hpp"

#include "support/gl_spy.hpp"

namespace terracull::test {
namespace {

// The software driver hands out zeroed memory, and a graphics card whatever was there. So in every test, what the
// library has not written holds rubbish: small numbers, which pass for counts and stamps, and huge ones.
void fillWithRubbish(const GlCall& call) {
    if (call.skip || call.name != "glNamedBufferStorage" || call.arguments[2] != 0 || call.word(3) != 0) return;
    static std::uint32_t turn = 0;
    const std::uint32_t rubbish = ++turn % 3 == 0 ? 0xFFFFFFFFU : turn % 3 == 1 ? 0x3F5AC3D7U : 2 + turn % 4;
    const auto wholeWords = static_cast<GLsizeiptr>(call.arguments[1] / sizeof rubbish * sizeof rubbish);
    glClearNamedBufferSubData(call.word(0), GL_R32UI, 0, wholeWords, GL_RED_INTEGER, GL_UNSIGNED_INT, &rubbish);
}

std::array<std::unique_ptr<HostScene>, 2> hostScenes;
std::vector<std::unique_ptr<TerrainScene>> terrainScenes;
std::vector<std::unique_ptr<MeshScene>> meshScenes;

// The scenes have to go while the driver is still there, which is before static destructors run.
class SceneOwner : public testing::Environment {
    void SetUp() override { dirtyMemory_.emplace(nullptr, fillWithRubbish); }
    void TearDown() override {
        hostScenes = {};
        terrainScenes.clear();
        meshScenes.clear();
        dirtyMemory_.reset();
    }

    std::optional<GlSpy> dirtyMemory_;
};
const testing::Environment* const sceneOwner = testing::AddGlobalTestEnvironment(new SceneOwner);

template <typename Kind, typename Setup>
Kind& emptied(std::vector<std::unique_ptr<Kind>>& scenes, const Setup& setup) {
    for (const auto& scene : scenes) {
        if (scene->setup() != setup) continue;
        scene->aroundCalls = nullptr;
        scene->clear();
        return *scene;
    }
    return *scenes.emplace_back(std::make_unique<Kind>(setup));
}

}  // namespace

HostScene& hostScene(const HostSetup& setup, bool indirectCount) {
    std::unique_ptr<HostScene>& scene = hostScenes[indirectCount ? 1 : 0];
    if (!scene) scene = std::make_unique<HostScene>(testCullerDesc(indirectCount));
    scene->aroundCalls = nullptr;
    scene->configure(setup);
    return *scene;
}

TerrainScene& terrainScene(const TerrainSetup& setup) {
    return emptied(terrainScenes, setup);
}

MeshScene& meshScene(const MeshSetup& setup) {
    return emptied(meshScenes, setup);
}

SectionHandle handleOf(Scene& scene, Pass pass, const SectionPos& pos) {
    const std::optional<SectionHandle> handle = scene.culler().sections().find(pass, sectionKey(pos));
    if (!handle) throw std::logic_error("the scene has no such section");
    return *handle;
}

const World& smallHills() {
    static const World world = hills(2);
    return world;
}

Scene& SceneTest::emptyScene(const Options& options) {
    if (isMeshStore()) {
        MeshSetup setup = options.indirectCount ? MeshSetup{.padding = options.padding} : kPagedBytes;
        setup.merged = true;
        return meshScene(setup);
    }
    if (isTerrain() && !options.indirectCount) return terrainScene(kPagedWithoutCount);
    if (isTerrain()) return terrainScene({options.indirectCount, options.submission, options.padding});
    return hostScene({.submission = options.submission, .padding = options.padding}, options.indirectCount);
}

Scene& SceneTest::sceneOf(const World& world) {
    Scene& scene = emptyScene();
    scene.load(world);
    return scene;
}

std::unique_ptr<Scene> SceneTest::newScene(const CullerDesc& desc) {
    if (isMeshStore()) return std::make_unique<MeshScene>(kPlainMeshes, desc);
    if (isTerrain()) return std::make_unique<TerrainScene>(TerrainSetup{}, desc);
    return std::make_unique<HostScene>(desc);
}

void PrintTo(Meshes meshes, std::ostream* out) {
    *out << (meshes == Meshes::Host ? "Host" : meshes == Meshes::Terrain ? "Terrain" : "MeshStore");
}

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return errorName(error.code());
    }
    return "no error";
}

testing::AssertionResult drewAtMost(const Frame& frame, double share) {
    const bool few = static_cast<double>(frame.quadsDrawn) <= share * static_cast<double>(frame.quadsUnculled);
    return testing::AssertionResult(few && frame.quadsUnculled > 0)
           << "drew " << frame.quadsDrawn << " of " << frame.quadsUnculled << " quads";
}

const ViewReport& finishedReport(View& view) {
    glFinish();
    const ViewReport& report = view.report();
    EXPECT_EQ(report.frame, view.frame());
    return report;
}

}  // namespace terracull::test
