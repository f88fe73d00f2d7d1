#include "scene/area.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

namespace viewer {

Area Area::around(const glm::dvec3& eye, int radiusChunks, const Extent& extent) {
    const glm::ivec2 centre = glm::floor(glm::dvec2(eye.x, eye.z) / double{terracull::kSectionSize});
    const Area area{glm::max(centre - radiusChunks, {extent.min.x, extent.min.z}),
                    glm::min(centre + radiusChunks, {extent.max.x, extent.max.z})};
    return area.min.x <= area.max.x && area.min.y <= area.max.y ? area : Area{};
}

bool Area::holds(const glm::dvec2& column) const {
    return column.x >= min.x && column.x <= max.x && column.y >= min.y && column.y <= max.y;
}

std::size_t Area::columns(int level) const {
    const glm::ivec2 size = (max >> level) - (min >> level) + 1;
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

int levelForRadius(int radiusChunks) {
    const int bits = static_cast<int>(std::bit_width(static_cast<unsigned>(radiusChunks)));
    return std::clamp(bits - 4, 1, terracull::kMaxLevel);
}

}  // namespace viewer
