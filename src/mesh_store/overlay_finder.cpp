#include "mesh_store/overlay_finder.hpp"

#include <glm/geometric.hpp>

#include <bit>

namespace terracull::detail {
namespace {

constexpr std::uint32_t kPassMask = kMaxPasses - 1;
constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
// No likely face is parallel to this, so it tells a face from its reverse.
constexpr glm::dvec3 kOddDirection(1.0, 0.3819660113, 0.1415926536);

std::uint64_t stir(std::uint64_t value) {
    value = (value ^ value >> 32) * kGoldenRatio;
    return value ^ value >> 29;
}

/// The same whichever corner comes first.
std::uint64_t hashOf(const Face& face, const std::vector<glm::dvec3>& positions) {
    const auto corner = [&](std::size_t i) -> const glm::dvec3& { return positions[face.corners[i]]; };
    std::uint64_t sum = glm::dot(glm::cross(corner(2) - corner(0), corner(3) - corner(1)), kOddDirection) > 0.0 ? 1 : 0;
    for (std::size_t i = 0; i < (face.outline == Outline::Triangle ? 3U : 4U); ++i) {
        std::uint64_t hash = 1;
        for (int axis = 0; axis < 3; ++axis) hash = stir(hash + std::bit_cast<std::uint64_t>(corner(i)[axis]));
        sum += hash;
    }
    return stir(sum);
}

}  // namespace

OverlayFinder::OverlayFinder(std::size_t faces) : seen_(std::bit_ceil(2 * faces + 1)) {}

void OverlayFinder::mark(FaceSet& set, Pass pass) {
    const auto passIndex = static_cast<std::uint32_t>(pass);
    for (Face& face : set.faces) {
        const std::uint64_t hash = hashOf(face, set.positions);
        const std::uint32_t tag = (static_cast<std::uint32_t>(hash >> 32) | kMaxPasses) & ~kPassMask;
        std::size_t at = hash & (seen_.size() - 1);
        while (seen_[at] != 0 && (seen_[at] & ~kPassMask) != tag) at = (at + 1) & (seen_.size() - 1);
        if (seen_[at] == 0) {
            seen_[at] = tag | passIndex;
        } else {
            face.overlay = (seen_[at] & kPassMask) == passIndex ? Overlay::OfOwnPass : Overlay::OfLowerPass;
        }
    }
}

}  // namespace terracull::detail
