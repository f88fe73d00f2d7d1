// Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes from the World-View-Projection Matrix", 2001.
#include <terracull/camera.hpp>

#include "packing/layouts.hpp"
#include "packing/projection.hpp"

#include <glm/geometric.hpp>

#include <bit>

namespace terracull {

FrustumExtractor::FrustumExtractor(const Camera& camera) : viewport_(camera.viewport) {
    using detail::rowOf;
    const detail::Projection projection(camera);
    eye_ = projection.eye;
    towardViewer_ = projection.towardViewer;
    anchor_ = projection.anchor;

    const glm::dvec4 x = rowOf(projection.clipFromEye, 0);
    const glm::dvec4 y = rowOf(projection.clipFromEye, 1);
    const glm::dvec4 w = rowOf(projection.clipFromEye, 3);
    const glm::dvec4 nearness = rowOf(projection.unitFromEye, 2);
    const std::array<glm::dvec4, 6> rows{w + x, w - x, w + y, w - y, w - nearness, nearness};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const glm::dvec3 normal(rows[i]);
        const double length = glm::length(normal);
        const bool atInfinity = length * 16.0 * detail::kMaxCoordinate <= std::abs(rows[i].w);
        if (atInfinity || (i >= 4 && camera.clip.depthClamp)) {
            planes_[i] = {0.0F, 0.0F, 0.0F, 1.0F};
        } else {
            // Adding zero turns -0 into 0, so that equal cameras give equal bytes.
            planes_[i] = glm::dvec4(normal, rows[i].w + glm::dot(normal, glm::dvec3(anchor_) - eye_)) / length + 0.0;
        }
    }
}

FrustumBlock FrustumExtractor::block(const FrustumControl& control) const noexcept {
    const glm::ivec2 pyramid = (glm::ivec2(viewport_.width, viewport_.height) + 3) >> layout::kPyramidShift;
    return std::bit_cast<FrustumBlock>(layout::Frustum{
        .planes = {planes_[0], planes_[1], planes_[2], planes_[3], planes_[4], planes_[5]},
        .control = {control.entryCount, control.firstIndexMask, control.bypassFrustum, control.flags},
        .camera = {anchor_, 0.0F},
        .batch = {control.firstEntry, 0, 0, 0},
        .pyramid = {pyramid, control.verticesPerPrimitive, control.indicesPerPrimitive},
    });
}

}  // namespace terracull
