#include "render/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace viewer {

glm::dmat3 viewFromWorld(const CameraDesc& desc) {
    const glm::dvec3 back = -glm::normalize(desc.direction);
    // Straight up or down has no heading; take the one that a camera facing -Z would tilt to.
    const bool vertical = back.x == 0.0 && back.z == 0.0;
    const glm::dvec3 right = vertical ? glm::dvec3(1.0, 0.0, 0.0) : glm::normalize(glm::dvec3(back.z, 0.0, -back.x));
    return glm::transpose(glm::dmat3(right, glm::cross(back, right), back));
}

glm::dmat4 clipFromView(const CameraDesc& desc) {
    const double halfHeight = desc.parallel() ? desc.orthoBlocks / 2.0 : std::tan(glm::radians(desc.fovDegrees) / 2.0);
    const double nearNdc = desc.reversedDepth ? 1.0 : -1.0;
    const double farNdc = desc.reversedDepth ? 0.0 : 1.0;
    const double nearClip = nearNdc * (desc.parallel() ? 1.0 : desc.nearBlocks);
    const double farClip = farNdc * (desc.parallel() ? 1.0 : desc.farBlocks);
    const double clipPerBlock = (farClip - nearClip) / (desc.farBlocks - desc.nearBlocks);

    glm::dmat4 clip(0.0);
    clip[0][0] = desc.height / (halfHeight * desc.width);
    clip[1][1] = 1.0 / halfHeight;
    clip[2][2] = -clipPerBlock;
    clip[3][2] = nearClip - clipPerBlock * desc.nearBlocks;
    clip[2][3] = desc.parallel() ? 0.0 : -1.0;
    clip[3][3] = desc.parallel() ? 1.0 : 0.0;
    return clip;
}

terracull::Camera makeCamera(const CameraDesc& desc) {
    return {.origin = desc.eye,
            .clipFromOrigin = clipFromView(desc) * glm::dmat4(viewFromWorld(desc)),
            .viewport = {.width = desc.width, .height = desc.height, .samples = desc.samples},
            .clip = {.reversed = desc.reversedDepth, .zeroToOne = desc.reversedDepth}};
}

double axisDistance(const CameraDesc& desc, double windowDepth) {
    const double nearness = desc.reversedDepth ? windowDepth : 1.0 - windowDepth;
    return desc.parallel() ? std::lerp(desc.farBlocks, desc.nearBlocks, nearness)
                           : 1.0 / std::lerp(1.0 / desc.farBlocks, 1.0 / desc.nearBlocks, nearness);
}

}  // namespace viewer
