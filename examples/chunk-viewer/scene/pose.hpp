#pragma once

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace viewer {

/// Where a camera is and where it looks. It has no roll.
struct Pose {
    glm::dvec3 eye{0.0};
    double yawRadians = 0.0;    ///< 0 looks along -Z; a quarter turn to the right looks along +X.
    double pitchRadians = 0.0;  ///< Up is positive.

    /// Looking straight up or down, +X is to the right.
    static Pose lookingAt(const glm::dvec3& eye, const glm::dvec3& target) {
        const glm::dvec3 to = target - eye;
        const double level = std::hypot(to.x, to.z);
        return {eye, level > 0.0 ? std::atan2(to.x, -to.z) : 0.0, std::atan2(to.y, level)};
    }

    [[nodiscard]] glm::dvec3 ahead() const { return {std::sin(yawRadians), 0.0, -std::cos(yawRadians)}; }
    [[nodiscard]] glm::dvec3 right() const { return {std::cos(yawRadians), 0.0, std::sin(yawRadians)}; }
    [[nodiscard]] glm::dvec3 forward() const {
        return ahead() * std::cos(pitchRadians) + glm::dvec3(0.0, std::sin(pitchRadians), 0.0);
    }
    [[nodiscard]] glm::dvec3 up() const { return glm::cross(right(), forward()); }
};

}  // namespace viewer
