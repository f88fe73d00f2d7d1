#pragma once

#include "scene/options.hpp"
#include "scene/pose.hpp"
#include "scene/tracks.hpp"

namespace viewer {

/// The camera of each frame, from --eye, --look-at and --path. It is the same on every run, and moves with --offset.
class CameraPath {
public:
    /// `world` must outlive it. Throws UsageError if the eye is the point looked at.
    CameraPath(const World& world, const Options& options);

    /// Any frame from 0 up.
    [[nodiscard]] Pose at(int frame) const;

private:
    [[nodiscard]] Pose teleport(int frame) const;

    const World& world_;
    PathKind kind_;
    int radiusChunks_;
    Pose first_;
    glm::dvec3 trackOrigin_{0.0};
    Track track_;
};

}  // namespace viewer
