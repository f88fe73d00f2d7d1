#include "app/whole_scene.hpp"

#include "scene/height_map.hpp"
#include "scene/log.hpp"
#include "scene/scene.hpp"
#include "world/files.hpp"

#include <glm/common.hpp>

namespace viewer {
namespace {

/// An upper bound on the level distance from any eye of the options' path to any block of the world.
double furthestBlocks(const World& world, const Options& options) {
    const Extent extent = world.extent();
    const glm::dvec2 low = glm::dvec2(extent.min.x, extent.min.z) * double{terracull::kSectionSize};
    const glm::dvec2 high = glm::dvec2(extent.max.x + 1, extent.max.z + 1) * double{terracull::kSectionSize};
    const auto furthestFrom = [&](const glm::dvec3& point) {
        const glm::dvec2 level(point.x, point.z);
        return glm::length(glm::max(level - low, high - level));
    };

    const Viewpoint view = world.viewpoint();
    const double fromEye = furthestFrom(options.eye ? *options.eye + glm::dvec3(options.offset) : view.eye);
    if (options.path == PathKind::Still) return fromEye;
    if (options.path == PathKind::Teleport) return std::max(fromEye, glm::distance(low, high));
    const double strayBlocks = std::numbers::sqrt2 * (HeightMap::kReachBlocks + terracull::kSectionSize);
    return (options.eye || options.lookAt ? fromEye : furthestFrom(view.lookAt)) + strayBlocks;
}

}  // namespace

Options coveringWholeScene(Options options) {
    if (options.radiusGiven || options.tile || options.world.empty()) return options;
    if (!findWorldFiles(options.world, options.dimension).vox) return options;
    WorldOptions quietly = worldOptions(options);
    quietly.log = {};
    const World world(quietly);

    const double needed = std::ceil(furthestBlocks(world, options) / (kClearShare * terracull::kSectionSize));
    const Extent extent = world.extent();
    const glm::i64vec3 size(extent.max - extent.min + 1);
    constexpr std::int64_t kMostSide = 2 * kMostFineRadiusChunks + 1;
    const bool fits = options.lodPixels > 0.0F || size.x * size.z <= kMostSide * kMostSide;
    const int most = fits ? kMostRadiusChunks : kMostFineRadiusChunks;
    options.radiusChunks = std::max(options.radiusChunks, static_cast<int>(std::min<double>(needed, most)));
    if (needed > most) {
        logger().warn(
            "Part of the scene is left out or in fog: from this camera it needs a radius of {:.0f} chunks, "
            "and the limit is {}{}",
            needed, most, fits ? "" : fmt::format(", or {} with --lod 4", kMostRadiusChunks));
    }
    return options;
}

}  // namespace viewer
