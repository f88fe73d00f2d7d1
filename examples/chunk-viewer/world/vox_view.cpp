#include "world/vox_view.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace viewer {
namespace {

/// The editor's front right.
constexpr glm::dvec3 kUsualSide(0.39, 0.38, 0.6);

struct PatchGroup {
    glm::dvec3 low{0.0};
    glm::dvec3 high{0.0};
    double area = 0.0;  ///< Roughly what it covers of a picture, in square blocks.

    void add(const VoxPatch& patch) {
        low = area > 0.0 ? glm::min(low, glm::dvec3(patch.min)) : glm::dvec3(patch.min);
        high = area > 0.0 ? glm::max(high, glm::dvec3(patch.max + 1)) : glm::dvec3(patch.max + 1);
        area += std::pow(patch.voxels, 2.0 / 3.0);
    }
    [[nodiscard]] glm::dvec3 centre() const { return (low + high) / 2.0; }
    [[nodiscard]] double diagonal() const { return glm::distance(low, high); }
    /// Whether from there it fills about a thousandth of the picture and is a few pixels thick, even in a small one.
    /// From near by, single voxels show.
    [[nodiscard]] bool showsFrom(double distance) const {
        return distance <= 64.0 || distance <= std::min(16.0 * std::sqrt(area), 100.0 * area / diagonal());
    }
};

/// How far back along `back` an eye must be for a picture of 70 degrees and 4:3 to hold every patch.
double distanceToFit(std::span<const VoxPatch> patches, const glm::dvec3& centre, const glm::dvec3& back) {
    const double upSlope = std::tan(glm::radians(35.0));
    const double sideSlope = upSlope * 4.0 / 3.0;
    const glm::dvec3 right = glm::normalize(glm::dvec3(back.z, 0.0, -back.x));
    const glm::dvec3 up = glm::cross(back, right);
    double distance = 0.0;
    for (const VoxPatch& patch : patches) {
        const glm::dvec3 half = glm::dvec3(patch.max - patch.min + 1) / 2.0;
        const glm::dvec3 middle = glm::dvec3(patch.min) + half - centre;
        for (const glm::dvec3& outward : {up / upSlope, -up / upSlope, right / sideSlope, -right / sideSlope}) {
            distance = std::max(distance, glm::dot(middle, back + outward) + glm::dot(half, glm::abs(back + outward)));
        }
    }
    return distance;
}

Viewpoint viewFromFullestPart(std::span<const VoxPatch> patches, const glm::dvec3& sceneCentre) {
    constexpr double kPartBlocks = 64.0;
    constexpr double kDiagonalsAway = 1.5;
    // Among equals the outermost, which has the rest of the scene before it.
    const VoxPatch& fullest = *std::ranges::max_element(patches, {}, [&](const VoxPatch& patch) {
        return std::tuple(patch.voxels, glm::distance(glm::dvec3(patch.min), sceneCentre), patch.min.y, patch.min.z,
                          patch.min.x);
    });
    PatchGroup part;
    for (const VoxPatch& patch : patches) {
        if (glm::distance(glm::dvec3(patch.min), glm::dvec3(fullest.min)) <= kPartBlocks) part.add(patch);
    }
    if (!part.showsFrom(kDiagonalsAway * part.diagonal())) {
        part = {};
        part.add(fullest);
    }

    // The eye is a little off the line through both, so that the part does not hide the rest.
    const double aside = glm::radians(27.0);
    const glm::dvec3 outward = part.centre() - sceneCentre;
    const double yaw = outward.x == 0.0 && outward.z == 0.0 ? std::atan2(kUsualSide.x, kUsualSide.z)
                                                            : std::atan2(outward.x, outward.z);
    double pitch = std::atan2(outward.y, std::hypot(outward.x, outward.z));
    pitch += pitch > glm::radians(45.0) ? -aside : aside;
    const glm::dvec3 back(std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch));
    return {part.centre() + back * (kDiagonalsAway * part.diagonal() + 2.0), part.centre()};
}

}  // namespace

Viewpoint viewOfPatches(std::span<const VoxPatch> patches) {
    PatchGroup all;
    for (const VoxPatch& patch : patches) all.add(patch);
    const glm::dvec3 back = glm::normalize(kUsualSide);
    const double distance =
        std::max(glm::length(kUsualSide) * (all.diagonal() + 2.0), distanceToFit(patches, all.centre(), back));
    if (!all.showsFrom(distance)) return viewFromFullestPart(patches, all.centre());
    return {all.centre() + back * distance, all.centre()};
}

}  // namespace viewer
