#include "world/visible_blocks.hpp"

#include "world/ray_step.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace viewer {
namespace {

using terracull::kSectionSize;

struct NearestBlock {
    glm::ivec3 from;
    std::optional<glm::ivec3> block = {};
    double squareDistance = std::numeric_limits<double>::infinity();

    void searchColumn(const World& world, int sectionX, int sectionZ) {
        const std::optional<World::Span> span = world.columnSpan(sectionX, sectionZ);
        if (!span) return;
        terracull::SectionCells cells;
        for (int sectionY = span->min; sectionY <= span->max; ++sectionY) {
            if (world.fill({sectionX, sectionY, sectionZ}, cells) < Content::Buried) continue;
            const std::span<const Appearance> appearances = world.blocks().appearances();
            for (int i = 0; i < kSectionSize * kSectionSize * kSectionSize; ++i) {
                const glm::ivec3 cell(i & 15, i >> 8, i >> 4 & 15);
                if (appearances[cells.at(cell.x, cell.y, cell.z)].kind == BlockKind::Air) continue;
                offer(glm::ivec3(sectionX, sectionY, sectionZ) * kSectionSize + cell);
            }
        }
    }

    void offer(const glm::ivec3& candidate) {
        const glm::dvec3 away(candidate - from);
        if (glm::dot(away, away) >= squareDistance) return;
        squareDistance = glm::dot(away, away);
        block = candidate;
    }
};

}  // namespace

bool ViewRange::holds(const glm::dvec3& eye, const glm::ivec3& block) const {
    const glm::ivec3 columns = glm::abs((block >> 4) - (glm::ivec3(glm::floor(eye)) >> 4));
    const glm::dvec2 away(block.x + 0.5 - eye.x, block.z + 0.5 - eye.z);
    return std::max(columns.x, columns.z) <= radiusChunks && glm::length(away) <= clearBlocks;
}

bool isVisible(const BlockTable& table, BlockId id) {
    return id != kAir && table.appearances()[id].kind != BlockKind::Air;
}

std::optional<glm::ivec3> nearestVisibleBlock(const World& world, const glm::ivec3& from, int radiusChunks) {
    const glm::ivec3 centre = from >> 4;
    const Extent extent = world.extent();
    const glm::ivec3 low = extent.min - centre;
    const glm::ivec3 high = extent.max - centre;
    const int lastRing = std::min(radiusChunks, std::max({-low.x, -low.z, high.x, high.z}));
    NearestBlock nearest{from};
    for (int ring = 0; ring <= lastRing && !nearest.block; ++ring) {
        for (int z = std::max(-ring, low.z); z <= std::min(ring, high.z); ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring) {
                if (x >= low.x && x <= high.x) nearest.searchColumn(world, centre.x + x, centre.z + z);
            }
        }
    }
    return nearest.block;
}

std::optional<glm::ivec3> firstVisibleBlock(const World& world, const glm::dvec3& start, const glm::dvec3& direction,
                                            const ViewRange& range) {
    constexpr double kRayBlocks = 384.0;
    for (glm::ivec3 block = glm::floor(start); range.holds(start, block);) {
        if (isVisible(world.blocks(), world.blockAt(block))) return block;
        if (!stepAlongRay(start, direction, kRayBlocks, block)) break;
    }
    return std::nullopt;
}

Glance glanceAt(const World& world, const Viewpoint& view, const ViewRange& range) {
    constexpr int kRaysEachWay = 5;
    constexpr double kTangentOf30Degrees = 0.577;
    if (isVisible(world.blocks(), world.blockAt(glm::floor(view.eye)))) return {};
    const glm::dvec3 forward = glm::normalize(view.lookAt - view.eye);
    const bool vertical = forward.x == 0.0 && forward.z == 0.0;
    const glm::dvec3 right = vertical ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(-forward.z, 0.0, forward.x));
    const glm::dvec3 up = glm::cross(right, forward);

    Glance glance;
    int leastOffCentre = std::numeric_limits<int>::max();
    for (int y = -kRaysEachWay; y <= kRaysEachWay; ++y) {
        for (int x = -kRaysEachWay; x <= kRaysEachWay; ++x) {
            const glm::dvec3 aside = (right * (1.0 * x) + up * (1.0 * y)) * (kTangentOf30Degrees / kRaysEachWay);
            const auto block = firstVisibleBlock(world, view.eye, glm::normalize(forward + aside), range);
            if (!block) continue;
            glance.share += 1.0 / ((2 * kRaysEachWay + 1) * (2 * kRaysEachWay + 1));
            if (x * x + y * y < leastOffCentre) glance.central = block;
            leastOffCentre = std::min(leastOffCentre, x * x + y * y);
        }
    }
    return glance;
}

}  // namespace viewer
