#include "packing/projection.hpp"

#include "common/fail.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace terracull::detail {
namespace {

// An eye further than this from the camera's origin makes rays that a float cannot tell from parallel ones.
constexpr double kParallelDistance = 4.0 * kMaxCoordinate;
constexpr double kLargestElement = 1e18;

void checkPosition(const char* what, const glm::dvec3& position) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(position[axis])) fail(ErrorCode::InvalidCamera, "the ", what, " is not finite");
        if (std::abs(position[axis]) > kMaxCoordinate) {
            fail(ErrorCode::CoordinateOutOfRange, "the ", what, " is at ", position[axis], "; the limit is ",
                 kMaxCoordinate, " either way");
        }
    }
}

void checkInput(const Camera& camera) {
    const Viewport& viewport = camera.viewport;
    checkPosition("camera's origin", camera.origin);
    for (int i = 0; i < 16; ++i) {
        const double element = camera.clipFromOrigin[i / 4][i % 4];
        if (!(std::abs(element) <= kLargestElement)) {
            fail(ErrorCode::InvalidCamera, "matrix element [", i / 4, "][", i % 4, "] is ", element,
                 "; each must be finite and within ", kLargestElement);
        }
    }
    constexpr int kLargestViewport = 1 << 15;
    const auto within = [](int value, int least) { return value >= least && value <= kLargestViewport; };
    if (!within(viewport.x, 0) || !within(viewport.y, 0) || !within(viewport.width, 0) || !within(viewport.height, 0) ||
        !within(viewport.samples, 1)) {
        fail(ErrorCode::InvalidArgument, "the viewport is ", viewport.width, "x", viewport.height, " at (", viewport.x,
             ", ", viewport.y, ") with ", viewport.samples, " samples; each must be from 0 (samples: 1) to ",
             kLargestViewport);
    }
}

glm::dmat4 unitFromClip(const ClipConvention& clip) {
    const double scale = clip.zeroToOne ? 1.0 : 0.5;
    const double offset = clip.zeroToOne ? 0.0 : 0.5;
    glm::dmat4 matrix(1.0);
    matrix[0][0] = 0.5;
    matrix[1][1] = clip.upperLeft ? -0.5 : 0.5;
    matrix[2][2] = clip.reversed ? scale : -scale;
    matrix[3] = {0.5, 0.5, clip.reversed ? offset : 1.0 - offset, 1.0};
    return matrix;
}

bool areIndependent(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    return std::abs(glm::dot(glm::cross(a, b), c)) > 1e-9 * glm::length(a) * glm::length(b) * glm::length(c) &&
           std::min(glm::length(a), glm::length(b)) > 1.0 / kLargestElement;
}

}  // namespace

Projection::Projection(const Camera& camera) : eye(camera.origin), clipFromEye(camera.clipFromOrigin) {
    checkInput(camera);
    const glm::dvec4 x = rowOf(clipFromEye, 0);
    const glm::dvec4 y = rowOf(clipFromEye, 1);
    const glm::dvec4 w = rowOf(clipFromEye, 3);
    const glm::dvec4 nearness = rowOf(unitFromClip(camera.clip) * clipFromEye, 2);

    perspective = glm::length(glm::dvec3(w)) * kParallelDistance > std::abs(w.w);
    if (!areIndependent(x, y, perspective ? w : nearness) || (!perspective && w.w <= 1.0 / kLargestElement)) {
        fail(ErrorCode::InvalidCamera, "the matrix is degenerate: it flattens space, or puts all of it behind the eye");
    }
    if (perspective) {
        // The eye is the one point at which clip x, y and w are all zero.
        const glm::dvec4 offset(-glm::dvec3(x.w, y.w, w.w) * glm::inverse(glm::dmat3(x, y, w)), 1.0);
        if (!(glm::dot(nearness, offset) > 1e-9 * glm::length(glm::dvec3(w)))) {
            fail(ErrorCode::InvalidCamera, "the matrix's depth does not ", camera.clip.reversed ? "fall" : "rise",
                 " with distance; check ClipConvention::reversed, and that the near plane is in front of the eye");
        }
        eye += glm::dvec3(offset);
        checkPosition("eye", eye);
        clipFromEye[3] = {0.0, 0.0, glm::dot(rowOf(clipFromEye, 2), offset), 0.0};
    } else {
        towardViewer = glm::normalize(glm::cross(glm::dvec3(x), glm::dvec3(y)));
        if (glm::dot(towardViewer, glm::dvec3(nearness)) < 0.0) towardViewer = -towardViewer;
        // What is left of a cosine of 90 degrees would make every wall a sliver.
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(towardViewer[axis]) < 1e-6) towardViewer[axis] = 0.0;
        }
    }
    anchor = glm::ivec3(glm::floor(eye / 16.0)) * 16;
    unitFromEye = unitFromClip(camera.clip) * clipFromEye;
}

}  // namespace terracull::detail
