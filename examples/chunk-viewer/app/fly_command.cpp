#include "app/commands.hpp"
#include "app/memory_use.hpp"
#include "app/report.hpp"
#include "app/strategy_by_name.hpp"
#include "scene/headless_scene.hpp"
#include "scene/holes.hpp"
#include "scene/log.hpp"

#include <glad/gl.h>
#include <glm/common.hpp>

namespace viewer {
namespace {

constexpr int kMemorySamples = 10;
constexpr int kClearanceBlocks = 2;

/// The straight line, lifted over any ground in its way: from inside rock, sky shows in every direction.
Pose flightPose(const Scene& scene, double share) {
    Pose pose = scene.path().at(0);
    pose.eye += scene.options().travel * share;
    const glm::ivec3 block = glm::floor(pose.eye);
    const int surface = scene.world().surfaceHeight(block.x, block.z).value_or(block.y);
    if (block.y < surface) pose.eye.y = surface + kClearanceBlocks;
    return pose;
}

}  // namespace

int runFly(const Options& options) {
    HeadlessScene headless(options);
    Scene& scene = headless.scene;
    WorldStream& stream = scene.stream();
    const auto newStrategy = [&] { return makeStrategy(options.strategies.front(), scene); };
    const std::unique_ptr<Strategy> strategy = newStrategy();
    const std::unique_ptr<Renderer> renderer = scene.makeRenderer(newStrategy);
    const double floorY = headless.world.extent().min.y * double{terracull::kSectionSize};

    // Before detail has loaded, an eye near the ground can be inside a coarse cell.
    const CameraDesc start = scene.camera(flightPose(scene, 0.0));
    stream.finish(strategy->view(), makeCamera(start));
    do {
        renderer->render(*strategy, start, scene.renderSettings(start));
        glFinish();
    } while (stream.finish(strategy->view(), makeCamera(start)));

    HoleCount total;
    std::vector<double> blocks;
    std::vector<double> ramMib;
    std::vector<double> gpuMib;
    std::vector<double> sections;
    for (int frame = 0; frame <= options.frames; ++frame) {
        const double share = static_cast<double>(frame) / options.frames;
        const CameraDesc camera = scene.camera(flightPose(scene, share));
        // The camera waits for what the last frame asked for, so that the result does not depend on the machine's
        // speed. Detail still lags, by a level a frame, and every state in between is drawn.
        stream.finish(strategy->view(), makeCamera(camera));

        RenderSettings settings = scene.renderSettings(camera, frame);
        settings.keepDepth = true;
        renderer->render(*strategy, camera, settings);
        requireLiveContext();
        const Area area = Area::around(camera.eye, options.radiusChunks, headless.world.extent());
        const HoleCount count = countHoles(camera, renderer->readDepth(), area, floorY);
        if (count.holePixels > 0) logger().warn("Frame {} shows sky in {} ground pixels", frame, count.holePixels);
        total = {total.groundPixels + count.groundPixels, total.holePixels + count.holePixels};

        if (frame * kMemorySamples < static_cast<int>(blocks.size() + 1) * options.frames) continue;
        const MemoryUse memory = memoryUse(scene.terrain().stats().memory, strategy->memory());
        blocks.push_back(std::round(glm::length(options.travel) * share));
        ramMib.push_back(memory.ramMib);
        gpuMib.push_back(memory.gpuMib);
        sections.push_back(static_cast<double>(scene.terrain().stats().sections));
        logger().info("{:8.0f} blocks: {:7.1f} MiB of RAM, {:7.1f} MiB of GPU memory, {:.0f} sections", blocks.back(),
                      memory.ramMib, memory.gpuMib, sections.back());
    }
    printReport({{"frames", static_cast<std::uint64_t>(options.frames)},
                 {"ground_pixels", total.groundPixels},
                 {"hole_pixels", total.holePixels},
                 {"blocks", blocks},
                 {"ram_mib", ramMib},
                 {"gpu_mib", gpuMib},
                 {"sections_resident", sections}},
                options.json);
    return kExitDone;
}

}  // namespace viewer
