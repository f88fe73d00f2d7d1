#include "scene/scene.hpp"

#include "scene/log.hpp"
#include "scene/progress.hpp"
#include "scene/stopwatch.hpp"

#include <glad/gl.h>
#include <glm/common.hpp>

#include <climits>
#include <limits>
#include <numeric>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr std::size_t kMostColumns = std::size_t{2 * kMostFineRadiusChunks + 1} * (2 * kMostFineRadiusChunks + 1);
constexpr double kFramesPerSecond = 60.0;
/// In sections, above and beside the world's own blocks.
constexpr int kRoomToBuild = 8;

int chooseLevel(const Options& options, const World& world, const Pose& first) {
    const int level = options.lodPixels.value_or(0.0F) > 0.0F ? levelForRadius(options.radiusChunks) : 0;
    const std::size_t columns = Area::around(first.eye, options.radiusChunks, world.extent()).columns(level);
    if (columns > kMostColumns) {
        throw UsageError("--radius " + std::to_string(options.radiusChunks) + " takes in " + std::to_string(columns) +
                         " columns and the limit is " + std::to_string(kMostColumns) + "; add --lod 4 to see that far");
    }
    return level;
}

}  // namespace

WorldOptions worldOptions(const Options& options) {
    return {.path = options.world,
            .dimension = options.dimension,
            .blockTable = options.blockTable,
            .tile = options.tile,
            .offset = options.offset,
            .log = [](const std::string& line) { logger().info("{}", line); },
            .looks = options.scenery != Scenery::Plain};
}

Scene::Scene(const Options& options, World& world, const terracull::GlLoader& loadGl)
    : options_(options),
      world_(world),
      path_(world, options),
      maxLevel_(chooseLevel(options, world, path_.at(0))),
      cullerDesc_{.loadGl = loadGl, .indirectCount = options.indirectCount, .restoreState = options.restoreState},
      terrain_(terrainDesc()) {}

terracull::TerrainDesc Scene::terrainDesc() const {
    terracull::TerrainDesc desc = terrainDescFor(options_.scenery, world_.blocks());
    desc.culler = cullerDesc_;
    desc.maxLevel = maxLevel_;
    desc.freeCorners |= maxLevel_ > 0;  // Distant water is a fluid, among plain blocks too.
    return desc;
}

SectionMaker Scene::maker(const SectionObserver& observer) const {
    return {world_, maxLevel_, observer, options_.scenery};
}

WorldStream& Scene::stream() {
    const Extent extent = world_.extent();
    const glm::ivec3 aside = extent.endless ? glm::ivec3(0) : glm::ivec3(kRoomToBuild, 0, kRoomToBuild);
    const terracull::StreamerDesc any;
    const terracull::StreamerDesc desc{
        .minSection = glm::max(extent.min - aside, {any.minSection.x, INT_MIN, any.minSection.z}),
        .maxSection = glm::min(extent.max + aside + glm::ivec3(0, kRoomToBuild, 0),
                               {any.maxSection.x, INT_MAX, any.maxSection.z}),
        .rangeBlocks = options_.radiusChunks * double{kSectionSize}};
    return stream_.emplace(world_, terrain_, maker(), desc, options_.threads);
}

SectionBox Scene::load(const SectionObserver& observer) {
    const Stopwatch watch;
    const Area area = Area::around(path_.at(0).eye, options_.radiusChunks, world_.extent());
    SectionBox box;
    if (maxLevel_ == 0) {
        box = loadColumns(terrain_, maker(observer), area, options_.threads);
    } else if (area.columns(0) > 0) {
        loadLevels(area, observer);
    }
    const terracull::TerrainStats stats = terrain_.stats();
    logger().info("Loaded {} sections and {} quads in {:.2f} s; {:.0f} MiB of GPU memory", stats.sections,
                  std::reduce(stats.quads.begin(), stats.quads.end()), watch.seconds(),
                  static_cast<double>(stats.memory.reservedBytes) / (1 << 20));
    // A picture gets a fuller account.
    if (stats.sections == 0 && options_.command != Command::Render) {
        logger().info("There are no blocks within {} chunks of the eye", options_.radiusChunks);
    }
    return box;
}

void Scene::loadLevels(const Area& area, const SectionObserver& observer) {
    // The world ends where the area does, and nothing is ever dropped.
    const Extent extent = world_.extent();
    WorldStream stream(world_, terrain_, maker(observer),
                       {.minSection = {area.min.x, extent.min.y, area.min.y},
                        .maxSection = {area.max.x, extent.max.y, area.max.y},
                        .rangeBlocks = std::numeric_limits<double>::infinity(),
                        .keepFrames = UINT32_MAX},
                       options_.threads);
    Renderer renderer(terrain_, world_.blocks(), rendererDesc());
    const std::unique_ptr<Strategy> strategy = makeFullStrategy(terrain_, viewSettings());
    const auto wantsMore = [&](const CameraDesc& frameCamera) {
        renderer.render(*strategy, frameCamera, {.shading = options_.shading});
        glFinish();
        return !terrain_.wanted(strategy->view()).empty();
    };
    const int frames = options_.path == PathKind::Still ? 1 : options_.pathFrames();
    Progress progress("Loading detail for frames");
    for (int frame = 0; frame < frames; ++frame) {
        progress.update(frame, frames);
        const CameraDesc frameCamera = camera(frame);
        const auto load = [&] { return stream.finish(strategy->view(), makeCamera(frameCamera)); };
        load();
        while (wantsMore(frameCamera)) {
            // What is new hides nothing in its first frame, so only a second one tells what is really in sight.
            if (!wantsMore(frameCamera) || !load()) break;
        }
    }
}

CameraDesc Scene::camera(const Pose& pose) const {
    const Extent extent = world_.extent();
    const double across = (options_.radiusChunks + (2 << maxLevel_)) * double{kSectionSize};
    const double upOrDown = std::max(std::abs(pose.eye.y - extent.min.y * double{kSectionSize}),
                                     std::abs(pose.eye.y - (extent.max.y + 1.0) * kSectionSize));
    const double strayed = stream_ ? 0.0 : glm::distance(pose.eye, path_.at(0).eye);
    const double furthest = std::hypot(across, across, upOrDown) + strayed;
    return {.eye = pose.eye,
            .direction = pose.forward(),
            .fovDegrees = options_.fovDegrees,
            .orthoBlocks = options_.orthoBlocks,
            .width = options_.width,
            .height = options_.height,
            .samples = options_.samples,
            .reversedDepth = options_.reversedDepth,
            .farBlocks = std::exp2(std::ceil(std::log2(furthest)))};  // Rounded, so that it seldom changes.
}

terracull::ViewSettings Scene::viewSettings() const {
    return {.lodPixels = options_.lodPixels.value_or(0.0F)};
}

float Scene::fogBlocks(const CameraDesc& camera) const {
    // Fog hides the edge of what is loaded. A small radius would leave nothing else to see.
    constexpr int kLeastFogChunks = 8;
    const bool fog = !camera.parallel() && options_.radiusChunks >= kLeastFogChunks;
    return fog ? static_cast<float>(options_.radiusChunks * kSectionSize) : 0.0F;
}

void Scene::limitToFog(Strategy& strategy) const {
    if (const float blocks = fogBlocks(camera(0)); blocks > 0.0F) strategy.limitRange(blocks);
}

RenderSettings Scene::renderSettings(const CameraDesc& camera, int frame) const {
    return {.path = options_.renderPath,
            .shading = options_.shading,
            .additiveLights = options_.additiveLights,
            .shadows = options_.shadows,
            .fogBlocks = fogBlocks(camera),
            .underwater = world_.blockAt(glm::floor(camera.eye)) == kWater,
            .timeSeconds = frame / kFramesPerSecond,
            .savedLight = options_.savedLight};
}

RendererDesc Scene::rendererDesc(StrategyFactory shadowStrategy) const {
    return {.shadowStrategy = std::move(shadowStrategy), .worldOffset = options_.offset, .scenery = options_.scenery};
}

std::unique_ptr<Renderer> Scene::makeRenderer(StrategyFactory shadowStrategy) {
    // A sunflower spiral spreads any number evenly.
    constexpr double kGoldenAngle = 2.399963229728653;
    constexpr double kSpacingBlocks = 4.0;
    const glm::dvec3 eye = path_.at(0).eye;
    std::vector<glm::dvec3> positions;
    for (int i = 0; i < options_.lights; ++i) {
        const glm::dvec3 away = Pose{.yawRadians = i * kGoldenAngle}.ahead() * kSpacingBlocks * std::sqrt(i + 1.0);
        glm::ivec3 block = glm::floor(eye) + glm::round(away);
        if (options_.path != PathKind::Cave) block.y = world_.surfaceHeight(block.x, block.z).value_or(block.y) + 1;
        positions.push_back(glm::dvec3(block) + 0.5);
    }
    auto renderer = std::make_unique<Renderer>(terrain_, world_.blocks(), rendererDesc(std::move(shadowStrategy)));
    renderer->setLights(makeLights(positions));
    return renderer;
}

}  // namespace viewer
