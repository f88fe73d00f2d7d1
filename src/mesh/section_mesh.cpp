// Arranges quads for the GPU: groups by facing, orders each group in space, and boxes the clusters.
#include <terracull/mesh.hpp>

#include "common/fail.hpp"
#include "common/tile_order.hpp"
#include "mesh/lowered_faces.hpp"
#include "mesh/mesh_builder.hpp"
#include "mesh/translucent_order.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace terracull {
namespace {

using namespace detail;
using LayerMesh = SectionMesh::LayerMesh;

constexpr auto kPlaceOfCell = [] {
    std::array<std::uint8_t, kCellMask + 1> places{};
    for (std::uint32_t cell = 0; cell <= kCellMask; ++cell) {
        places[cell] = hilbertPlace(
            {coordinateOf(cell, 0) / kTileSide, coordinateOf(cell, 1) / kTileSide, coordinateOf(cell, 2) / kTileSide});
    }
    return places;
}();

std::uint32_t groupOf(Quad quad) {
    // The double-sided bit lies just above the facing, so such faces read as a facing past the last.
    static_assert(layout::tcQuadDoubleSidedShift == layout::tcQuadFacingShift + 3);
    return std::min(quad.geometry >> layout::tcQuadFacingShift, layout::tcUnassigned);
}

/// A counting sort. Its counters are laid out so that one vector addition sums all the groups of a tile.
/// `placesOfLast` is filled with where the last quads went.
void groupByFacing(std::span<const Quad> quads, LayerMesh& mesh, std::span<std::uint16_t> placesOfLast) {
    std::array<Posts, kTiles> next{};
    const auto counterOf = [&next](Quad quad) -> std::uint32_t& {
        return next[kPlaceOfCell[quad.geometry & kCellMask]][groupOf(quad)];
    };
    for (const Quad quad : quads) ++counterOf(quad);
    Posts totals{};
    for (Posts& tile : next) {
        const Posts counts = tile;
        tile = totals;
        for (std::size_t group = 0; group < totals.size(); ++group) totals[group] += counts[group];
    }
    std::exclusive_scan(totals.begin(), totals.end(), mesh.posts.begin(), 0U);

    mesh.quads.assign(quads.begin(), quads.end());
    const auto place = [&](Quad quad) {
        const std::uint32_t at = mesh.posts[groupOf(quad)] + counterOf(quad)++;
        mesh.quads[at] = quad;
        return static_cast<std::uint16_t>(at);
    };
    auto quad = quads.begin();
    for (const auto last = quads.end() - std::ssize(placesOfLast); quad != last; ++quad) place(*quad);
    for (std::uint16_t& at : placesOfLast) at = place(*quad++);
}

/// A box of cells as 16 bits an axis, with a bit for each coordinate in use. The union of two boxes is then an OR.
using CellBox = std::uint64_t;

// Two small tables, for X with Y and for Z, are quicker than three variable shifts.
constexpr auto kBoxOfXY = [] {
    std::array<CellBox, 256> boxes{};
    for (std::uint32_t cell = 0; cell < boxes.size(); ++cell) {
        boxes[cell] = 1U << coordinateOf(cell, 0) | 1U << (kSectionSize + coordinateOf(cell, 1));
    }
    return boxes;
}();
constexpr auto kBoxOfZ = [] {
    std::array<CellBox, kSectionSize> boxes{};
    for (int z = 0; z < kSectionSize; ++z) boxes[z] = CellBox{1} << (2 * kSectionSize + z);
    return boxes;
}();

CellBox boxOfCell(std::uint32_t cell) {
    return kBoxOfXY[cell % kBoxOfXY.size()] | kBoxOfZ[coordinateOf(cell, 2)];
}

glm::ivec3 lowestCell(CellBox box) {
    return {std::countr_zero(box), std::countr_zero(box >> kSectionSize), std::countr_zero(box >> 2 * kSectionSize)};
}

inline glm::ivec3 highestCell(CellBox box) {
    const auto highest = [box](int axis) {
        return kSectionSize - 1 - std::countl_zero(static_cast<std::uint16_t>(box >> axis * kSectionSize));
    };
    return {highest(0), highest(1), highest(2)};
}

std::uint32_t packCluster(CellBox box, bool hasShapes) {
    const glm::ivec3 low = lowestCell(box);
    const glm::ivec3 high = highestCell(box);
    return packCell(low.x, low.y, low.z) | packCell(high.x, high.y, high.z) << layout::kClusterMaxShift |
           static_cast<std::uint32_t>(hasShapes) << layout::kClusterHasShapesShift;
}

Bounds boundsOf(const std::array<CellBox, kFacingCount>& boxByFacing) {
    glm::ivec3 min(kSectionSize);
    glm::ivec3 max(0);
    for (int facing = 0; facing < kFacingCount; ++facing) {
        if (boxByFacing[facing] == 0) continue;
        glm::ivec3 low = lowestCell(boxByFacing[facing]);
        glm::ivec3 high = highestCell(boxByFacing[facing]) + 1;
        // A face is flat: it lies on one side of its cell.
        if (facing < 3) {
            ++low[facing];
        } else if (facing < 6) {
            --high[facing - 3];
        }
        min = glm::min(min, low);
        max = glm::max(max, high);
    }
    return {glm::vec3(min), glm::vec3(max)};
}

[[noreturn]] void failMalformed(Quad quad) {
    if (facingOf(quad.geometry) == layout::tcLowered) {
        fail(ErrorCode::FieldOverflow, "a quad has facing ", layout::tcLowered, ", but its geometry, 0x", std::hex,
             quad.geometry, ", is not that of a lowered face; packQuad() makes those");
    }
    const QuadDesc desc = unpackQuad(quad);
    fail(ErrorCode::FieldOverflow, "a quad has facing ", facingOf(quad.geometry), " and is ", desc.width, " by ",
         desc.height, " at cell (", desc.cell.x, ", ", desc.cell.y, ", ", desc.cell.z, "); facings end at ",
         layout::tcUnassigned, " and cells at ", kSectionSize - 1);
}

inline CellBox boxOfFace(std::uint32_t geometry) {
    return boxOfCell(geometry) | boxOfCell(geometry + reachOf(geometry));
}

/// For a quad that is not an ordinary face or a shape.
CellBox boxOfLowered(Quad quad) {
    if (!isLoweredFace(quad.geometry)) failMalformed(quad);
    return boxOfFace(raisedFace(quad.geometry));
}

/// What a Terrain must have to draw a mesh.
struct Needs {
    std::uint32_t shapes = 0;
    bool loweredFaces = false;
};

/// Fills in the clusters and bounds, and adds to `needs`. It also checks the quads, since a
/// pass of its own would work out every quad's highest cell a second time.
void measure(LayerMesh& mesh, Needs& needs) {
    const std::span<const Quad> quads = mesh.quads;
    std::array<CellBox, kFacingCount> boxByFacing{};
    std::uint32_t shapesNeeded = needs.shapes;
    mesh.clusters.reserve((quads.size() + kClusterQuads - 1) / kClusterQuads);
    for (std::size_t first = 0; first < quads.size(); first += kClusterQuads) {
        CellBox cluster = 0;
        bool hasShapes = false;
        for (const Quad quad : quads.subspan(first, std::min<std::size_t>(kClusterQuads, quads.size() - first))) {
            if (!isWellFormed(quad.geometry)) [[unlikely]] {
                const CellBox box = boxOfLowered(quad);
                cluster |= box;
                boxByFacing[layout::tcUnassigned] |= box;
                hasShapes = needs.loweredFaces = true;
                continue;
            }
            const std::uint32_t facing = facingOf(quad.geometry);
            const CellBox box = boxOfFace(quad.geometry);
            cluster |= box;
            boxByFacing[facing] |= box;
            if (facing == layout::tcUnassigned) {
                hasShapes = true;
                shapesNeeded = std::max(shapesNeeded, shapeOf(quad.geometry) + 1);
            }
        }
        mesh.clusters.push_back(packCluster(cluster, hasShapes));
    }
    mesh.bounds = boundsOf(boxByFacing);
    needs.shapes = shapesNeeded;
}

std::size_t translucentCount(std::span<const Quad> quads) {
    for (const Quad quad : quads) {
        if (!isWellFormed(quad.geometry) && !isLoweredFace(quad.geometry)) failMalformed(quad);
    }
    return countAfterSplitting(quads);
}

bool isTranslucent(std::size_t layer) {
    return static_cast<Layer>(layer) == Layer::Translucent;
}

void requireFewEnough(std::size_t layer, std::span<const Quad> quads) {
    const std::size_t count = isTranslucent(layer) ? translucentCount(quads) : quads.size();
    if (count > kMaxLayerQuads) {
        fail(ErrorCode::LimitExceeded, "layer ", layer, " has ", count, " quads; the limit is ", kMaxLayerQuads);
    }
}

/// Enters a layer's shades in `table`, and gives each quad its index.
void indexShades(std::size_t layer, std::vector<Quad>& quads, std::span<const QuadShades> shades, ShadeTable& table) {
    if (shades.size() != quads.size()) {
        fail(ErrorCode::InvalidArgument, "layer ", layer, " has ", quads.size(), " quads and shades for ",
             shades.size(), "; it needs them for each or for none");
    }
    for (const Quad quad : quads) {
        if (quad.data >> kLightShift != 0) {
            fail(ErrorCode::InvalidArgument, "a shaded quad's data is ", quad.data, "; it must fit 16 bits");
        }
    }
    requireFewEnough(layer, quads);
    const auto indexed = [&table](Quad quad, const QuadShades& corners) {
        return Quad{quad.geometry, quad.data | std::uint32_t{table.indexOf(corners)} << kLightShift};
    };
    if (!isTranslucent(layer)) {
        std::ranges::transform(quads, shades, quads.begin(), indexed);
        return;
    }
    const std::vector<ShadedQuad> pieces = splitShaded(quads, shades);
    quads.clear();
    for (const ShadedQuad& piece : pieces) quads.push_back(indexed(piece.quad, piece.shades));
}

}  // namespace

void MeshBuilder::arrange(SectionMesh& section, std::array<std::vector<Quad>, kLayerCount>& quadsByLayer,
                          const ShadeTables* tables, std::size_t walls) {
    Needs needs;
    section.walls_.resize(walls);
    for (std::size_t layer = 0; layer < quadsByLayer.size(); ++layer) {
        // Taken out, so that each layer's input is freed before the next is arranged.
        const std::vector<Quad> quads = std::move(quadsByLayer[layer]);
        if (quads.empty()) continue;
        requireFewEnough(layer, quads);

        LayerMesh& mesh = section.layers_[layer];
        if (tables != nullptr) (*tables)[layer].copyTo(mesh);
        if (isTranslucent(layer)) {
            mesh.quads = orderTranslucent(quads, !mesh.shades.empty());
            mesh.posts = ungroupedPosts(0, static_cast<std::uint32_t>(mesh.quads.size()));
        } else {
            groupByFacing(quads, mesh,
                          static_cast<Layer>(layer) == Layer::Solid ? section.walls_ : std::span<std::uint16_t>());
        }
        measure(mesh, needs);
    }
    section.shapesNeeded_ = needs.shapes;
    section.hasLoweredFaces_ = needs.loweredFaces;
}

SectionMesh::SectionMesh(std::array<std::vector<Quad>, kLayerCount> quadsByLayer) {
    MeshBuilder::arrange(*this, quadsByLayer, nullptr);
}

SectionMesh::SectionMesh(std::array<std::vector<Quad>, kLayerCount> quadsByLayer,
                         const std::array<std::vector<QuadShades>, kLayerCount>& shadesByLayer) {
    ShadeTables tables;
    for (std::size_t layer = 0; layer < tables.size(); ++layer) {
        if (!shadesByLayer[layer].empty()) indexShades(layer, quadsByLayer[layer], shadesByLayer[layer], tables[layer]);
    }
    MeshBuilder::arrange(*this, quadsByLayer, &tables);
}

std::size_t SectionMesh::quadCount() const noexcept {
    std::size_t count = 0;
    for (const LayerMesh& mesh : layers_) count += mesh.quads.size();
    return count;
}

}  // namespace terracull
