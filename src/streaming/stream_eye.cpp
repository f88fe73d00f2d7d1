#include "streaming/stream_eye.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace terracull::detail {

StreamEye::StreamEye(const ViewCamera& camera) {
    const FrustumExtractor& frustum = camera.frustum("Streamer::update()");
    eye_ = frustum.eye();
    anchor_ = frustum.anchor();
    std::copy_n(frustum.planes().begin(), sides_.size(), sides_.begin());
    levels_ = camera.levelChoice();
}

ColumnArea StreamEye::area(double blocks, int level, const StreamerDesc& desc) const {
    const glm::dvec2 first(desc.minSection.x, desc.minSection.z);
    const glm::dvec2 last(desc.maxSection.x, desc.maxSection.z);
    const glm::dvec2 eye(eye_.x, eye_.z);
    const glm::dvec2 low = glm::max(glm::floor((eye - blocks) / double{kSectionSize}), first);
    const glm::dvec2 high = glm::min(glm::floor((eye + blocks) / double{kSectionSize}), last);
    if (low.x > high.x || low.y > high.y) return {};
    return {glm::ivec2(low) >> level, glm::ivec2(high) >> level};
}

double StreamEye::distanceTo(const SectionPos& pos) const {
    const glm::dvec3 corner(pos.origin());
    return glm::distance(eye_, glm::clamp(eye_, corner, corner + static_cast<double>(pos.sizeBlocks())));
}

double StreamEye::widthsToColumn(const SectionPos& column) const {
    const glm::dvec3 corner(column.origin());
    const glm::dvec3 away = glm::clamp(eye_, corner, corner + static_cast<double>(column.sizeBlocks())) - eye_;
    return std::sqrt(away.x * away.x + away.z * away.z) / column.sizeBlocks();
}

bool StreamEye::seesColumn(const SectionPos& column, const StreamerDesc& desc) const {
    glm::dvec3 low(column.origin());
    glm::dvec3 high = low + static_cast<double>(column.sizeBlocks());
    low.y = desc.minSection.y * double{kSectionSize};
    high.y = (desc.maxSection.y + 1.0) * kSectionSize;
    return std::ranges::all_of(sides_, [&](const glm::vec4& plane) {
        const glm::dvec3 normal(plane);
        const glm::dvec3 furthestIn = glm::mix(low, high, glm::greaterThan(normal, glm::dvec3(0.0)));
        return glm::dot(normal, furthestIn - anchor_) + plane.w >= 0.0;
    });
}

bool StreamEye::wantsFiner(const SectionPos& pos, double leeway) const {
    const double reachSquared = std::min<double>(levels_.reachSquared * leeway * leeway, UINT32_MAX);
    return layout::tcWantsFiner(levels_.eye, static_cast<std::uint32_t>(reachSquared), levels_.lowestRefined,
                                pos.origin(), pos.sizeBlocks(), pos.level);
}

bool StreamEye::differsFrom(const StreamEye& other, int level) const {
    constexpr float kCosineOfTenDegrees = 0.985F;
    const auto turned = [&](int side) {
        return glm::dot(glm::vec3(sides_[side]), glm::vec3(other.sides_[side])) < kCosineOfTenDegrees;
    };
    return turned(0) || turned(2) || glm::distance(eye_, other.eye_) > 0.5 * (kSectionSize << level);
}

}  // namespace terracull::detail
