#include "support/cameras.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace terracull::test {
namespace {

glm::dmat4 project(const Lens& lens, double aspect) {
    const double half = lens.parallelHalfHeight;
    if (half > 0) return glm::ortho(-half * aspect, half * aspect, -half, half, lens.nearPlane, lens.farPlane);
    const double fov = glm::radians(lens.fovDegrees);
    if (std::isinf(lens.farPlane)) return glm::infinitePerspective(fov, aspect, lens.nearPlane);
    return glm::perspective(fov, aspect, lens.nearPlane, lens.farPlane);
}

// Lengyel, "Oblique View Frustum Depth Projection and Clipping" (2005).
glm::dmat4 withNearPlane(glm::dmat4 matrix, const glm::dvec4& plane) {
    const glm::dvec4 inClip = plane * glm::inverse(matrix);
    const double scale = 2 / (std::abs(inClip.x) + std::abs(inClip.y) + inClip.z + inClip.w);
    for (int column = 0; column < 4; ++column) matrix[column].z = scale * plane[column] - matrix[column].w;
    return matrix;
}

}  // namespace

Camera makeCamera(const Pose& pose, const Lens& lens, const Viewport& viewport) {
    const glm::dvec2 size(std::max(viewport.width, 1), std::max(viewport.height, 1));
    glm::dmat4 view(1.0);
    view[1].x = lens.shear.x;
    view[2].y = lens.shear.y;
    view = glm::translate(view, lens.bob);
    view = glm::rotate(view, glm::radians(pose.roll), {0, 0, 1});
    view = glm::rotate(view, glm::radians(-pose.pitch), {1, 0, 0});
    view = glm::rotate(view, glm::radians(pose.yaw + 90), {0, 1, 0});

    const glm::dmat4 jitter = glm::translate(glm::dmat4(1.0), glm::dvec3(2.0 * lens.jitterPixels / size, 0));
    glm::dmat4 matrix = jitter * project(lens, size.x / size.y) * view;
    if (lens.mirrorY) {
        const double height = *lens.mirrorY - pose.eye.y;
        matrix = glm::scale(glm::translate(matrix, {0, 2 * height, 0}), {1, -1, 1});
        matrix = withNearPlane(matrix, {0, 1, 0, -height});
    }
    for (int column = 0; column < 4; ++column) {
        if (lens.clip.reversed) matrix[column].z = -matrix[column].z;
        if (lens.clip.zeroToOne) matrix[column].z = (matrix[column].z + matrix[column].w) / 2;
    }
    return {pose.eye, matrix, viewport, lens.clip};
}

Pose lookAt(const glm::dvec3& eye, const glm::dvec3& point) {
    const glm::dvec3 way = glm::normalize(point - eye);
    return {eye, glm::degrees(std::atan2(way.z, way.x)), glm::degrees(std::asin(way.y))};
}

glm::dvec4 homogeneousEye(const Camera& camera) {
    const glm::dvec4 eye = glm::inverse(camera.clipFromOrigin) * glm::dvec4(0, 0, camera.clip.reversed ? 1 : -1, 0);
    const glm::dvec3 xyz(eye);
    return std::abs(eye.w) > 1e-9 * glm::length(xyz) ? eye / eye.w : glm::dvec4(glm::normalize(xyz), 0);
}

glm::dvec3 unproject(const Camera& camera, const glm::dvec2& pixel, double depth) {
    glm::dvec2 xy = 2.0 * pixel / glm::dvec2(camera.viewport.width, camera.viewport.height) - 1.0;
    if (camera.clip.upperLeft) xy.y = -xy.y;
    const double window = camera.clip.reversed ? 1 - depth : depth;
    const double z = camera.clip.zeroToOne ? window : 2 * window - 1;
    const glm::dvec4 point = glm::inverse(camera.clipFromOrigin) * glm::dvec4(xy, z, 1);
    return camera.origin + glm::dvec3(point) / point.w;
}

}  // namespace terracull::test
