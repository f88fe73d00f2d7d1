#include "mesh/vertices.hpp"

#include "render/shader_constants.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace viewer {
namespace {

using terracull::Facing;
using terracull::QuadDesc;
using terracull::Shape;

/// Where a quad lies in its cell. For a face that points down an axis, cross(edgeU, edgeV) is its back.
Shape outlineOf(const QuadDesc& quad, std::span<const Shape> shapes) {
    if (quad.facing == Facing::Unassigned) return shapes[quad.shape];
    const int axis = static_cast<int>(quad.facing) % 3;
    Shape outline;
    outline.corner[axis] = quad.facing < Facing::NegX ? 1.0F : 0.0F;
    outline.edgeU[(axis + 1) % 3] = static_cast<float>(quad.width);
    outline.edgeV[(axis + 2) % 3] = static_cast<float>(quad.height);
    return outline;
}

/// Signs are enough, since each of the viewer's shapes faces along an axis or halfway between two.
std::uint32_t packNormal(const glm::vec3& normal) {
    const glm::uvec3 signs = glm::uvec3(glm::ivec3(glm::sign(normal))) & 3U;
    return (signs.x | signs.y << 2 | signs.z << 4) << glsl::kVertexNormalShift;
}

void appendFace(std::vector<MeshVertex>& vertices, const QuadDesc& quad, const Shape& outline,
                const glm::ivec3& sectionOrigin) {
    const bool reversed = quad.facing >= Facing::NegX && quad.facing != Facing::Unassigned;
    const glm::vec3 normal = glm::cross(outline.edgeU, outline.edgeV) * (reversed ? -1.0F : 1.0F);
    const std::uint32_t word =
        (quad.data & glsl::kVertexBlockMask) | (quad.doubleSided ? glsl::kVertexDoubleSided : 0) | packNormal(normal);
    const glm::vec3 from = glm::vec3(sectionOrigin + quad.cell) + outline.corner;
    const std::array corners{from, from + outline.edgeU, from + outline.edgeU + outline.edgeV, from + outline.edgeV};

    // Counter-clockwise seen from the front, starting so that the diagonal joins the two brighter corners.
    const auto& shade = quad.ambientOcclusion;
    const std::uint32_t first = shade[0] + shade[2] > shade[1] + shade[3] ? 1 : 0;
    for (std::uint32_t turn = 0; turn < kFaceVertices; ++turn) {
        const std::uint32_t corner = (reversed ? first - turn : first + turn) % kFaceVertices;
        vertices.push_back({corners[corner], word | std::uint32_t{shade[corner]} << glsl::kVertexOcclusionShift |
                                                 corner << glsl::kVertexCornerShift});
    }
}

}  // namespace

std::uint64_t MeshWorld::Section::key() const {
    const glm::ivec3 pos = origin / terracull::kSectionSize;
    return terracull::sectionKey({pos.x, pos.y, pos.z});
}

PassVertices makeVertices(const MeshWorld& world, const MeshWorld::Section& section, const MeshPass& pass) {
    const auto& layer = section.mesh.layer(static_cast<terracull::Layer>(pass.drawnWith));
    const bool takesAll = pass.pass == terracull::Pass::Sorted;
    PassVertices made;
    for (std::size_t facing = 0; facing < terracull::kFacingCount; ++facing) {
        for (std::uint32_t i = layer.posts[facing]; i < layer.posts[facing + 1]; ++i) {
            const QuadDesc quad = terracull::unpackQuad(layer.quads[i]);
            if (takesAll || quad.doubleSided == pass.doubleSided) {
                appendFace(made.vertices, quad, outlineOf(quad, world.shapes), section.origin);
            }
        }
        made.posts[facing + 1] = static_cast<std::uint32_t>(made.vertices.size());
    }
    return made;
}

}  // namespace viewer
