// Arranges quads for the GPU: groups by facing, orders each group in space, and boxes the clusters.
#include <terracull/mesh.hpp>

#include "common/fail.hpp"
#include "common/tile_order.hpp"
#include "mesh/quad_bits.hpp"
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
void groupByFacing(std::span<const Quad> quads, LayerMesh& mesh) {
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
    for (const Quad quad : quads) mesh.quads[mesh.posts[groupOf(quad)] + counterOf(quad)++] = quad;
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
    const QuadDesc desc = unpackQuad(quad);
    fail(ErrorCode::FieldOverflow, "a quad has facing ", facingOf(quad.geometry), " and is ", desc.width, " by ",
         desc.height, " at cell (", desc.cell.x, ", ", desc.cell.y, ", ", desc.cell.z, "); facings end at ",
         layout::tcUnassigned, " and cells at ", kSectionSize - 1);
}

/// Fills in the clusters and bounds, and returns how many shapes the layer needs. It also checks the quads, since a
/// pass of its own would work out every quad's highest cell a second time.
std::uint32_t measure(LayerMesh& mesh) {
    const std::span<const Quad> quads = mesh.quads;
    std::array<CellBox, kFacingCount> boxByFacing{};
    std::uint32_t shapesNeeded = 0;
    mesh.clusters.reserve((quads.size() + kClusterQuads - 1) / kClusterQuads);
    for (std::size_t first = 0; first < quads.size(); first += kClusterQuads) {
        CellBox cluster = 0;
        bool hasShapes = false;
        for (const Quad quad : quads.subspan(first, std::min<std::size_t>(kClusterQuads, quads.size() - first))) {
            if (!isWellFormed(quad.geometry)) failMalformed(quad);
            const std::uint32_t facing = facingOf(quad.geometry);
            const CellBox box = boxOfCell(quad.geometry) | boxOfCell(quad.geometry + reachOf(quad.geometry));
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
    return shapesNeeded;
}

std::size_t translucentCount(std::span<const Quad> quads) {
    for (const Quad quad : quads) {
        if (!isWellFormed(quad.geometry)) failMalformed(quad);
    }
    return countAfterSplitting(quads);
}

}  // namespace

SectionMesh::SectionMesh(std::array<std::vector<Quad>, kLayerCount> quadsByLayer) {
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        // Taken out, so that each layer's input is freed before the next is arranged.
        const std::vector<Quad> quads = std::move(quadsByLayer[layer]);
        if (quads.empty()) continue;
        const bool translucent = static_cast<Layer>(layer) == Layer::Translucent;
        const std::size_t count = translucent ? translucentCount(quads) : quads.size();
        if (count > kMaxLayerQuads) {
            fail(ErrorCode::LimitExceeded, "layer ", layer, " has ", count, " quads; the limit is ", kMaxLayerQuads);
        }

        LayerMesh& mesh = layers_[layer];
        if (translucent) {
            mesh.quads = orderTranslucent(quads);
            mesh.posts = ungroupedPosts(0, static_cast<std::uint32_t>(count));
        } else {
            groupByFacing(quads, mesh);
        }
        shapesNeeded_ = std::max(shapesNeeded_, measure(mesh));
    }
}

std::size_t SectionMesh::quadCount() const noexcept {
    std::size_t count = 0;
    for (const LayerMesh& mesh : layers_) count += mesh.quads.size();
    return count;
}

}  // namespace terracull
