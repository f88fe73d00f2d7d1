// Cameras of every kind, built here so that no test relies on the library's own reading of a matrix.
#pragma once

#include <terracull/camera.hpp>

#include <glm/vec2.hpp>

#include <optional>

namespace terracull::test {

inline constexpr Viewport kSmallViewport{0, 0, 96, 64};

/// Angles are in degrees. Yaw 0 looks along +X and yaw 90 along +Z; pitch 90 looks up +Y.
struct Pose {
    glm::dvec3 eye{0.0};
    double yaw = 0;
    double pitch = 0;
    double roll = 0;
};

struct Lens {
    double fovDegrees = 70;
    double parallelHalfHeight = 0;  ///< Above 0, the projection is parallel.
    double nearPlane = 0.1;
    double farPlane = 1500;  ///< May be infinite under perspective.
    ClipConvention clip = {};
    glm::dvec2 jitterPixels{0.0};
    glm::dvec2 shear{0.0};  ///< Of x by y, and of y by distance.
    glm::dvec3 bob{0.0};    ///< A translation in view space, which takes the eye away from Camera::origin.
    /// Reflects the world in the plane y = mirrorY, which lies below the eye, and makes that the near plane.
    std::optional<double> mirrorY = std::nullopt;
};

Camera makeCamera(const Pose& pose, const Lens& lens = {}, const Viewport& viewport = kSmallViewport);
Pose lookAt(const glm::dvec3& eye, const glm::dvec3& point);

/// The eye from Camera::origin with w = 1 or, under a parallel projection, the direction toward it with w = 0.
glm::dvec4 homogeneousEye(const Camera& camera);

/// The world position that lands on this point of the viewport, at a depth from 0 (near plane) to 1 (far plane).
glm::dvec3 unproject(const Camera& camera, const glm::dvec2& pixel, double depth);

}  // namespace terracull::test
