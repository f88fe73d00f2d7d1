#include "scene/load_plan.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>

namespace viewer {
namespace {

using terracull::kSectionSize;
using terracull::SectionPos;

double sizeOf(const SectionPos& pos) {
    return kSectionSize << pos.level;
}

glm::dvec3 cornerOf(const SectionPos& pos) {
    return glm::dvec3(pos.x, pos.y, pos.z) * sizeOf(pos);
}

}  // namespace

Area Area::around(const glm::dvec3& eye, int radiusChunks, const Extent& extent) {
    const glm::ivec2 centre = glm::floor(glm::dvec2(eye.x, eye.z) / double{kSectionSize});
    const Area area{glm::max(centre - radiusChunks, {extent.min.x, extent.min.z}),
                    glm::min(centre + radiusChunks, {extent.max.x, extent.max.z})};
    return area.min.x <= area.max.x && area.min.y <= area.max.y ? area : Area{};
}

bool Area::touches(const SectionPos& pos, int marginChunks) const {
    const glm::ivec2 low = (min - marginChunks) >> pos.level;
    const glm::ivec2 high = (max + marginChunks) >> pos.level;
    return min.x <= max.x && pos.x >= low.x && pos.x <= high.x && pos.z >= low.y && pos.z <= high.y;
}

std::size_t Area::columns(int level) const {
    const glm::ivec2 size = (max >> level) - (min >> level) + 1;
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

int levelForRadius(int radiusChunks) {
    const int bits = static_cast<int>(std::bit_width(static_cast<unsigned>(radiusChunks)));
    return std::clamp(bits - 4, 1, terracull::kMaxLevel);
}

SectionPos parentOf(const SectionPos& pos) {
    return {pos.x >> 1, pos.y >> 1, pos.z >> 1, pos.level + 1};
}

SectionPos childOf(const SectionPos& pos, int child) {
    return {2 * pos.x + (child & 1), 2 * pos.y + (child >> 1 & 1), 2 * pos.z + (child >> 2), pos.level - 1};
}

Sight::Sight(const terracull::Camera& camera) {
    const terracull::FrustumExtractor frustum(camera);
    eye_ = frustum.eye();
    anchor_ = frustum.anchor();
    std::copy_n(frustum.planes().begin(), sides_.size(), sides_.begin());
    perspective_ = frustum.towardViewer() == glm::dvec3(0.0);
    const glm::dmat4& clip = camera.clipFromOrigin;
    pixelsPerBlock_ = glm::length(glm::dvec3(clip[0].y, clip[1].y, clip[2].y)) * camera.viewport.height / 2.0;
}

double Sight::distanceTo(const SectionPos& pos) const {
    const glm::dvec3 corner = cornerOf(pos);
    return glm::distance(eye_, glm::clamp(eye_, corner, corner + sizeOf(pos)));
}

double Sight::cellPixels(const SectionPos& pos) const {
    const double pixels = pixelsPerBlock_ * (1 << pos.level);
    return perspective_ ? pixels / std::max(distanceTo(pos), 1e-6) : pixels;
}

double Sight::columnRank(const SectionPos& column, const Extent& extent) const {
    glm::dvec3 low = cornerOf(column);
    glm::dvec3 high = low + sizeOf(column);
    const glm::dvec3 nearest = glm::clamp(eye_, low, high);
    const double widths = std::hypot(nearest.x - eye_.x, nearest.z - eye_.z) / sizeOf(column);

    low.y = extent.min.y * double{kSectionSize};
    high.y = (extent.max.y + 1.0) * kSectionSize;
    const bool inView = std::ranges::all_of(sides_, [&](const glm::vec4& plane) {
        const glm::dvec3 normal(plane);
        const glm::dvec3 furthestIn = glm::mix(low, high, glm::greaterThan(normal, glm::dvec3(0.0)));
        return glm::dot(normal, furthestIn - anchor_) + plane.w >= 0.0;
    });
    constexpr double kOutOfViewFactor = 8.0;
    return inView ? widths : widths * kOutOfViewFactor;
}

bool Sight::turnedFrom(const Sight& other) const {
    constexpr float kCosineOfTenDegrees = 0.985F;
    return glm::dot(glm::vec3(sides_[0]), glm::vec3(other.sides_[0])) < kCosineOfTenDegrees ||
           glm::dot(glm::vec3(sides_[2]), glm::vec3(other.sides_[2])) < kCosineOfTenDegrees;
}

}  // namespace viewer
