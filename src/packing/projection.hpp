// A camera's matrix, checked and taken apart, in doubles.
#pragma once

#include <terracull/camera.hpp>

namespace terracull::detail {

/// Beyond this a float no longer holds every multiple of 16.
inline constexpr int kMaxCoordinate = 1 << 28;

struct Projection {
    /// Throws as FrustumExtractor does.
    explicit Projection(const Camera& camera);

    bool perspective = true;
    glm::dvec3 eye{0.0};
    glm::dvec3 towardViewer{0.0};
    glm::ivec3 anchor{0};
    /// Eye space has the world's axes and the eye at zero.
    glm::dmat4 clipFromEye{0.0};
    /// To x and y from 0 to 1 across the viewport, and nearness, all times w.
    glm::dmat4 unitFromEye{0.0};
};

inline glm::dvec4 rowOf(const glm::dmat4& matrix, int row) {
    return {matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]};
}

}  // namespace terracull::detail
