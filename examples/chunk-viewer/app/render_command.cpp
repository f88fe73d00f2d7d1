#include "app/commands.hpp"
#include "app/empty_picture.hpp"
#include "app/image_files.hpp"
#include "app/loaded_scene.hpp"
#include "app/memory_use.hpp"
#include "app/report.hpp"
#include "scene/headless_scene.hpp"
#include "scene/log.hpp"
#include "world/files.hpp"

#include <numeric>

namespace viewer {
namespace {

/// The observer always has perspective, at the camera's field of view.
CameraDesc observerCamera(const Scene& scene, const glm::dvec3& eye, const CameraDesc& frozen) {
    const Options& options = scene.options();
    const glm::dvec3 offset(options.offset);
    const glm::dvec3 target = options.observerLookAt ? *options.observerLookAt + offset : frozen.eye;
    if (target == eye + offset) throw UsageError("the observer looks at its own eye, so it has no direction");
    CameraDesc camera = scene.camera(Pose::lookingAt(eye + offset, target));
    camera.orthoBlocks = 0.0;
    return camera;
}

}  // namespace

int runRender(const Options& options) {
    checkOutputPath(options.out);
    if (!options.depthOut.empty()) checkOutputPath(options.depthOut);

    HeadlessScene headless(options);
    Scene& scene = headless.scene;
    LoadedScene loaded(scene);
    const auto newStrategy = [&] { return loaded.makeStrategy(options.strategies.front()); };
    const std::unique_ptr<Strategy> strategy = newStrategy();
    const std::unique_ptr<Renderer> renderer = scene.makeRenderer(newStrategy);

    const int last = options.frames - 1;
    for (int frame = 0; frame < last; ++frame) {
        const CameraDesc camera = scene.camera(frame);
        renderer->render(*strategy, camera, scene.renderSettings(camera, frame));
    }
    const CameraDesc camera = scene.camera(last);
    const CameraDesc seeing = options.observerEye ? observerCamera(scene, *options.observerEye, camera) : camera;
    RenderSettings settings = scene.renderSettings(camera, last);
    settings.keepDepth = true;
    if (options.observerEye) settings.fogBlocks = 0.0F;
    const auto drawLast = [&](Strategy& drawn) {
        if (options.observerEye) {
            renderer->renderFrozen(drawn, camera, seeing, settings);
        } else {
            renderer->render(drawn, camera, settings);
        }
        return renderer->readColour();
    };
    const std::vector<std::uint8_t> rgb = drawLast(*strategy);
    const std::vector<float> depths = renderer->readDepth();
    requireLiveContext();
    writePng(options.out, options.width, options.height, rgb);
    if (!options.depthOut.empty()) writePfm(options.depthOut, options.width, options.height, depths);

    const terracull::TerrainStats stats = scene.terrain().stats();
    const MemoryUse memory = memoryUse(loaded.memoryOf(options.strategies.front()), strategy->memory());
    const auto withoutOffset = [&](const glm::dvec3& position) {
        const glm::dvec3 given = position - glm::dvec3(options.offset);
        return std::vector{given.x, given.y, given.z};
    };
    printReport({{"picture", pathText(std::filesystem::absolute(options.out))},
                 {"renderer", scene.terrain().culler().driver().renderer},
                 {"eye", withoutOffset(camera.eye)},
                 {"look_at", withoutOffset(camera.eye + camera.direction)},
                 {"sections_resident", stats.sections},
                 {"quads_resident", std::reduce(stats.quads.begin(), stats.quads.end())},
                 {"quads_submitted", strategy->quadsSubmitted(terracull::Pass::Primary)},
                 {"gpu_mib", memory.gpuMib},
                 {"peak_ram_mib", memory.peakRamMib}},
                options.json);

    const DrawnPicture picture{seeing, settings, rgb, depths};
    if (!showsTerrain(picture, *strategy, drawLast))
        logger().warn("The picture has no terrain in it: {}", whyNoTerrain(scene.world(), options, picture));
    return kExitDone;
}

int renderInstead(Options options, const char* reason) {
    options.command = Command::Render;
    options.frames = std::max(options.frames, 1);
    if (options.out.empty()) options.out = freshPath("chunk-viewer", ".png");
    logger().info("{}, so the picture goes to {}", reason, pathText(std::filesystem::absolute(options.out)));
    return runRender(options);
}

}  // namespace viewer
