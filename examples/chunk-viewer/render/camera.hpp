// The viewer's camera, and the terracull::Camera that follows from it. Needs no GL.
// Threads: any.
#pragma once

#include <terracull/camera.hpp>

#include <glm/mat3x3.hpp>

namespace viewer {

struct CameraDesc {
    glm::dvec3 eye{0.0};
    glm::dvec3 direction{0.0, 0.0, -1.0};  ///< Of any length. Y is up; looking straight up or down is fine.
    double fovDegrees = 70.0;              ///< Vertical.
    double orthoBlocks = 0.0;              ///< Above 0: a parallel projection of this height.
    int width = 1920;
    int height = 1080;
    int samples = 1;
    bool reversedDepth = true;  ///< True: 1 at the near plane, with GL_ZERO_TO_ONE. False: GL's defaults.
    double nearBlocks = 0.1;
    double farBlocks = 1024.0;  ///< Along the view axis.

    [[nodiscard]] bool parallel() const { return orthoBlocks > 0.0; }
};

/// View space has X to the right and Y up, and looks along -Z.
glm::dmat3 viewFromWorld(const CameraDesc& desc);
glm::dmat4 clipFromView(const CameraDesc& desc);

/// Its origin is the eye, so the matrix holds no translation and is as precise at the world's edge as at its centre.
terracull::Camera makeCamera(const CameraDesc& desc);

/// The distance along the view axis that a value of the depth buffer stands for.
double axisDistance(const CameraDesc& desc, double windowDepth);

}  // namespace viewer
