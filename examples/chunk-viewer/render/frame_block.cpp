#include "render/frame_block.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace viewer {

FrameBlock makeFrameBlock(const CameraDesc& camera, const RenderSettings& settings, const glm::ivec3& worldOffset) {
    const glm::dmat3 axes = glm::transpose(viewFromWorld(camera));
    const glm::dmat4 projection = clipFromView(camera);
    // Wrapped while they are doubles, the eye and the clock stay small enough for floats.
    const glm::dvec3 eyeInPattern = glm::mod(camera.eye - glm::dvec3(worldOffset), double{glsl::kPatternPeriodBlocks});
    const double seconds = glm::mod(settings.timeSeconds, double{glsl::kTimePeriodSeconds});
    return {.clipFromEye = makeCamera(camera).clipFromOrigin,
            .halfRight = axes[0] / projection[0][0],
            .nearBlocks = static_cast<float>(camera.nearBlocks),
            .halfUp = axes[1] / projection[1][1],
            .farBlocks = static_cast<float>(camera.farBlocks),
            .forward = -axes[2],
            .fogBlocks = settings.fogBlocks,
            .toSun = kToSun,
            .seconds = static_cast<float>(seconds),
            .eyeInPattern = eyeInPattern,
            .sizePixels = glm::vec2(camera.width, camera.height),
            .parallel = camera.parallel(),
            .reversed = camera.reversedDepth,
            .underwater = settings.underwater,
            .worldOffset = worldOffset,
            .savedLight = settings.savedLight};
}

}  // namespace viewer
