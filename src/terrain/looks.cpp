#include "terrain/looks.hpp"

#include "common/fail.hpp"
#include "mesh/quad_bits.hpp"

#include <glm/common.hpp>

#include <bit>

namespace terracull::detail {
namespace {

// No quad can name any that come after these.
std::span<const Shape> nameable(std::span<const Shape> shapes) {
    return shapes.first(std::min<std::size_t>(shapes.size(), kShapeLimit));
}

}  // namespace

Looks::Looks(Pipeline& culler, FacePages& pages, const TerrainDesc& desc)
    : padding_(desc.padding),
      movingBits_(desc.movingBits),
      overlayBits_(desc.overlayBits),
      hasLevels_(desc.maxLevel > 0),
      depthBits_(desc.depthBits),
      shapes_(desc.freeCorners || ShapeTable::anyIsFree(desc.shapes)),
      tables(culler.gl, culler.uploader, pages, addFirstShapes(nameable(desc.shapes))) {
    if (depthBits_ != 0 && (depthBits_ < 16 || depthBits_ > 32)) {
        fail(ErrorCode::InvalidArgument, "TerrainDesc::depthBits is ", depthBits_, "; it must be 0, or from 16 to 32");
    }
}

std::vector<glm::uvec4> Looks::addFirstShapes(std::span<const Shape> shapes) {
    std::vector<glm::uvec4> all;
    shapes_.add(shapes, [&](std::span<const glm::uvec4> packed) { all.assign(packed.begin(), packed.end()); });
    return all;
}

std::uint32_t Looks::addShapes(std::span<const Shape> shapes) {
    return shapes_.add(shapes, [this](std::span<const glm::uvec4> packed) { tables.addShapes(packed); });
}

void Looks::check(const SectionMesh& mesh) const {
    if (const std::uint32_t count = shapes_.size(); mesh.shapesNeeded() > count) {
        fail(ErrorCode::InvalidArgument, "the mesh uses shape ", mesh.shapesNeeded() - 1,
             "; TerrainDesc::shapes holds ", count, ", with any from addShapes()");
    }
    if (mesh.hasLoweredFaces() && !shapes_.allowsFreeCorners()) {
        fail(ErrorCode::InvalidArgument, "the mesh has lowered faces, which need TerrainDesc::freeCorners");
    }
    for (const Layer layer : {Layer::Solid, Layer::Cutout, Layer::Translucent}) {
        if (!mesh.layer(layer).shades.empty() && (movingBits_ | overlayBits_) > UINT16_MAX) {
            fail(ErrorCode::InvalidArgument, "TerrainDesc::movingBits and overlayBits come to ",
                 movingBits_ | overlayBits_, "; a shaded mesh leaves the host only the low 16 bits of its data");
        }
    }
}

Bounds Looks::measure(const SectionMesh::LayerMesh& mesh, std::vector<std::uint32_t>& clusters) const {
    constexpr std::uint32_t kLoose = 1U << layout::kClusterLooseShift;
    clusters.clear();
    for (std::uint32_t cluster = 0; cluster < mesh.clusters.size(); ++cluster) {
        clusters.push_back((mesh.clusters[cluster] & ~kLoose) | clusterFacingBits(mesh.posts, cluster));
    }
    Bounds bounds = mesh.bounds;
    if (movingBits_ == 0 && !shapes_.anyLeavesItsCell()) return bounds;
    for (std::size_t i = 0; i < mesh.quads.size(); ++i) {
        const auto [geometry, data] = mesh.quads[i];
        const bool leaves =
            facingOf(geometry) == layout::tcUnassigned && leavesItsCell(shapes_.reachOf(shapeOf(geometry)));
        if (leaves || (data & movingBits_) != 0) clusters[i / kClusterQuads] |= kLoose;
        if (!leaves) continue;
        const Bounds& reach = shapes_.reachOf(shapeOf(geometry));
        const glm::vec3 cell(coordinateOf(geometry, 0), coordinateOf(geometry, 1), coordinateOf(geometry, 2));
        bounds = {glm::min(bounds.min, cell + reach.min), glm::max(bounds.max, cell + reach.max)};
    }
    return bounds;
}

std::string Looks::quadDefines() const {
    return concat("#define TC_FREE_CORNERS ", shapes_.allowsFreeCorners(), "\n#define TC_MOVING_BITS ",
                  std::to_string(movingBits_), "u\n");
}

std::string Looks::stageDefines() const {
    return concat(quadDefines(), "#define ONLY_LOOSE_MOVE ", movingBits_ != 0, "\n#define LOOSE_CELLS ",
                  shapes_.allowsFreeCorners(), '\n');
}

// The padding goes as bits, so that the shader has the very floats that the culler has.
std::string Looks::vertexDefines() const {
    const auto bitsOf = [this](int layer) { return std::to_string(std::bit_cast<std::uint32_t>(padding_[layer])); };
    return concat(quadDefines(), "#define TC_HAS_LEVELS ", hasLevels_, "\n#define TC_OVERLAY_BITS ",
                  std::to_string(overlayBits_), "u\n#define TC_PADDING uintBitsToFloat(uvec3(", bitsOf(0), "u, ",
                  bitsOf(1), "u, ", bitsOf(2), "u))\n");
}

std::optional<int> Looks::depthBits() const {
    return overlayBits_ != 0 || hasLevels_ ? std::optional(depthBits_) : std::nullopt;
}

}  // namespace terracull::detail
