// A plane of the grid parts the world in two, and nothing on its far side can cover anything on the eye's side. So
// slabs along Y are drawn from both ends toward the eye's, within each the rows along X, and within each the cells.
#include "mesh/translucent_order.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace viewer {
namespace {

using Rank = std::array<std::pair<bool, int>, 3>;

/// Ascending ranks go back to front. `place` and `eye` are in the same units.
Rank rankOf(const glm::ivec3& place, const glm::ivec3& eye) {
    const auto along = [&](int axis) {
        return place[axis] < eye[axis] ? std::pair(false, place[axis]) : std::pair(true, -place[axis]);
    };
    return {along(1), along(0), along(2)};
}

/// In quarters of a block. A face counts as just inside its block, which orders two that lie in one plane.
glm::ivec3 quarterPlace(const terracull::QuadDesc& quad, const glm::ivec3& sectionOrigin) {
    glm::ivec3 place = 4 * (sectionOrigin + quad.cell) + 2;
    if (quad.facing != terracull::Facing::Unassigned) {
        place[static_cast<int>(quad.facing) % 3] += quad.facing < terracull::Facing::NegX ? 1 : -1;
    }
    return place;
}

glm::ivec3 eyeBlockOf(const glm::vec4& viewer) {
    constexpr int kBeyondAnyWorld = 1 << 28;
    const glm::vec3 toward(viewer);
    return viewer.w != 0.0F ? glm::ivec3(glm::floor(toward)) : glm::ivec3(glm::sign(toward)) * kBeyondAnyWorld;
}

}  // namespace

std::vector<std::uint32_t> backToFront(std::span<const VertexBuffers::Range> ranges, const glm::vec4& viewer,
                                       TranslucentOrder order) {
    const glm::ivec3 eye = eyeBlockOf(viewer);
    std::vector<VertexBuffers::Range> sections(ranges.begin(), ranges.end());
    std::ranges::sort(sections, {}, [&](const VertexBuffers::Range& range) {
        return rankOf(range.section->origin, eye & -terracull::kSectionSize);
    });

    std::vector<std::uint32_t> indices;
    std::vector<std::pair<Rank, std::uint32_t>> faces;
    for (const VertexBuffers::Range& range : sections) {
        faces.clear();
        std::uint32_t firstVertex = range.base;
        for (const terracull::Quad& quad : range.section->mesh.layer(terracull::Layer::Translucent).quads) {
            const glm::ivec3 place = quarterPlace(terracull::unpackQuad(quad), range.section->origin);
            faces.emplace_back(rankOf(place, 4 * eye + 2), firstVertex);
            firstVertex += kFaceVertices;
        }
        if (order == TranslucentOrder::Faces) std::ranges::sort(faces);
        for (const auto& face : faces) appendFaceIndices(indices, face.second);
    }
    return indices;
}

}  // namespace viewer
