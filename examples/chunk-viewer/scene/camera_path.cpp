#include "scene/camera_path.hpp"

#include "scene/mouse_look.hpp"
#include "scene/scene.hpp"
#include "world/viewpoint.hpp"

#include <glm/common.hpp>

#include <random>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr double kAirBlocks = 90.0;
constexpr double kAirPitchRadians = glm::radians(-20.0);
constexpr std::size_t kStepsInASprint = 5;

glm::ivec2 columnOf(const glm::dvec3& position) {
    return glm::floor(glm::dvec2(position.x, position.z) / double{kSectionSize});
}

/// A moving path takes no notice of the spawn or the radius, so that its figures stay comparable.
Viewpoint defaultView(const World& world, const Options& options) {
    if (options.path != PathKind::Still || options.eye) return world.viewpoint();
    // A small radius has no fog.
    constexpr double kAlwaysClearBlocks = 80.0;
    const double clearBlocks = std::max(kAlwaysClearBlocks, kClearShare * options.radiusChunks * kSectionSize);
    return openingView(world, worldOptions(options), {options.radiusChunks, clearBlocks});
}

/// What the options ask for, with the world's own viewpoint for whatever they leave out.
Pose chosenPose(const World& world, const Options& options) {
    Viewpoint view = options.eye && options.lookAt ? Viewpoint{} : defaultView(world, options);
    if (options.eye) {
        const glm::dvec3 eye = *options.eye + glm::dvec3(options.offset);
        view = {eye, eye + (view.lookAt - view.eye)};
    }
    if (options.lookAt) view.lookAt = *options.lookAt + glm::dvec3(options.offset);
    if (view.eye == view.lookAt) throw UsageError("--look-at is the eye itself, so the camera has no direction");
    return Pose::lookingAt(view.eye, view.lookAt);
}

}  // namespace

CameraPath::CameraPath(const World& world, const Options& options)
    : world_(world), kind_(options.path), radiusChunks_(options.radiusChunks), first_(chosenPose(world, options)) {
    if (kind_ == PathKind::Still || kind_ == PathKind::Teleport) return;
    if (options.eye || options.lookAt) {
        track_ = circleFrom(first_);
        return;
    }

    const glm::ivec2 anchor = columnOf(world.viewpoint().lookAt) * kSectionSize;
    trackOrigin_ = {anchor.x, 0.0, anchor.y};
    if (kind_ == PathKind::Ground || kind_ == PathKind::Play)
        track_ = findOpenTrack(world, anchor, kEyeBlocks, 0.0, options.threads);
    if (kind_ == PathKind::Air) track_ = findOpenTrack(world, anchor, kAirBlocks, kAirPitchRadians, options.threads);
    if (kind_ == PathKind::Cave) track_ = findCaveTrack(world, anchor, options.threads);
}

Pose CameraPath::at(int frame) const {
    if (kind_ == PathKind::Still) return first_;
    if (kind_ == PathKind::Teleport) return frame == 0 ? first_ : teleport(frame);
    const bool plays = kind_ == PathKind::Play;
    Pose pose = plays ? mouseLook(track_.front(), frame) : track_[frame % track_.size()];
    pose.eye = trackOrigin_ + track_[frame * (plays ? kStepsInASprint : 1) % track_.size()].eye;
    return pose;
}

Pose CameraPath::teleport(int frame) const {
    // The standard fixes this engine's output, but not that of its distributions.
    std::mt19937 engine(static_cast<std::uint32_t>(frame));
    const auto between = [&](double low, double high) {
        return glm::mix(low, high, static_cast<double>(engine()) / 0x1p32);
    };

    const Extent extent = world_.extent();
    const glm::ivec2 centre = columnOf(first_.eye);
    const auto clamped = [&](const glm::ivec2& column) {
        const glm::ivec2 inWorld =
            glm::min(glm::max(column, {extent.min.x, extent.min.z}), glm::ivec2(extent.max.x, extent.max.z));
        return glm::dvec2(glm::clamp(inWorld, centre - radiusChunks_, centre + radiusChunks_));
    };
    const glm::dvec2 low = clamped(centre - radiusChunks_) * double{kSectionSize};
    const glm::dvec2 high = (clamped(centre + radiusChunks_) + 1.0) * double{kSectionSize};

    // A saved world is seldom a full rectangle, so try again over a void.
    constexpr int kTries = 16;
    Pose pose = first_;
    for (int attempt = 0; attempt < kTries; ++attempt) {
        pose.eye.x = between(low.x, high.x);
        pose.eye.z = between(low.y, high.y);
        const glm::ivec3 block = glm::floor(pose.eye);
        if (const std::optional<int> surface = world_.surfaceHeight(block.x, block.z)) {
            const double kind = between(0.0, 1.0);
            pose.eye.y = *surface + (kind < 0.5 ? kEyeBlocks : kind < 0.85 ? between(2.0, 120.0) : between(-48.0, 0.0));
            break;
        }
    }
    pose.yawRadians = between(0.0, 2.0 * std::numbers::pi);
    pose.pitchRadians = glm::radians(between(-60.0, 20.0));
    return pose;
}

}  // namespace viewer
