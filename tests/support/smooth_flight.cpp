#include "support/smooth_flight.hpp"

namespace terracull::test {

void loadSmoothHills(MeshScene& scene, int radiusBlocks) {
    constexpr glm::ivec3 kChunk(32, 48, 32);
    std::uint64_t key = 0;
    for (int z = -radiusBlocks; z < radiusBlocks; z += kChunk.z) {
        for (int x = -radiusBlocks; x < radiusBlocks; x += kChunk.x) {
            scene.setFaces(key++, {x, -32, z}, {marchCubes(smoothHills, {x, -32, z}, kChunk)});
        }
    }
}

SmoothFlight flyOverSmoothHills(MeshScene& scene, bool air, const Viewport& viewport, int frames) {
    constexpr int kWarmUpFrames = 4;
    View view = scene.createView();
    SmoothFlight flight;
    for (int step = 0; step < kWarmUpFrames + frames; ++step) {
        const double travelled = step * (air ? 1.0 : 0.25);
        glm::dvec3 eye(travelled * 0.8 - 50.3, 40, travelled * 0.6 - 45.1);
        if (!air) eye.y = smoothHillsHeight(eye.x, eye.z) + 1.7;
        const Pose pose{eye, 35.0 + step, air ? -25.0 : -5.0};
        const Frame frame = scene.renderCulled(view, {makeCamera(pose, {}, viewport)});
        if (step < kWarmUpFrames) continue;
        flight.drawn += frame.quadsDrawn;
        flight.visible += frame.quadsVisible();
    }
    return flight;
}

}  // namespace terracull::test
