// Written to be quick within its method: solidity is looked up once a cell, neighbours are at constant offsets, and
// quads are packed inline into reserved vectors.
#include "plain_mesher.hpp"

#include "common/quad_layout.hpp"

#include <algorithm>

namespace benchmarks {
namespace {

using namespace terracull;

constexpr std::array<int, 3> kStride{1, SectionCells::kSide* SectionCells::kSide, SectionCells::kSide};

constexpr int frontOffset(int facing) {
    return facing < 3 ? kStride[facing] : -kStride[facing - 3];
}

struct Cell {
    const BlockId* block;
    const bool* solid;
    const Material& material;
    std::uint32_t geometry;
    std::vector<Quad>& quads;
};

template <int kFacing>
inline void addFace(const Cell& cell) {
    constexpr int kFront = frontOffset(kFacing);
    constexpr int kU = kStride[(kFacing + 1) % 3];
    constexpr int kV = kStride[(kFacing + 2) % 3];
    const bool* front = cell.solid + kFront;
    if (*front || (!*cell.solid && cell.material.joins && cell.block[kFront] == *cell.block)) return;

    const auto corner = [front](int u, int v) -> std::uint32_t {
        return front[u] + front[v] + (front[u + v] | (front[u] & front[v]));
    };
    std::uint32_t geometry = cell.geometry | kFacing << layout::tcQuadFacingShift;
    if (cell.material.layer != Layer::Translucent) {
        geometry |= (corner(-kU, -kV) | corner(kU, -kV) << 2 | corner(kU, kV) << 4 | corner(-kU, kV) << 6)
                    << layout::tcQuadOcclusionShift;
    }
    cell.quads.push_back({geometry, cell.material.data[kFacing]});
}

void addShapes(const Cell& cell, std::span<const Shape> shapes) {
    for (std::uint32_t i = 0; i < cell.material.shapeCount; ++i) {
        const std::uint32_t shape = cell.material.firstShape + i;
        const Facing side = shapes[shape].hiddenBy;
        if (side != Facing::Unassigned && cell.solid[frontOffset(static_cast<int>(side))]) continue;
        cell.quads.push_back(
            {cell.geometry | shape << layout::tcQuadShapeShift | layout::tcUnassigned << layout::tcQuadFacingShift,
             cell.material.data.back()});
    }
}

}  // namespace

SectionMesh meshPerFace(const SectionCells& blocks, const Palette& palette) {
    std::array<bool, std::tuple_size_v<decltype(blocks.values)>> solid;
    std::transform(blocks.values.begin(), blocks.values.end(), solid.begin(), [&](BlockId id) {
        return palette.materials[id].form == Material::Form::Cube && palette.materials[id].layer == Layer::Solid;
    });
    std::array<std::vector<Quad>, kLayerCount> layers;
    for (std::vector<Quad>& quads : layers) quads.reserve(2048);

    for (int y = 0; y < kSectionSize; ++y) {
        for (int z = 0; z < kSectionSize; ++z) {
            for (int x = 0; x < kSectionSize; ++x) {
                const std::size_t index = SectionCells::index(x, y, z);
                const Material& material = palette.materials[blocks.values[index]];
                if (material.form == Material::Form::Empty) continue;
                const std::uint32_t geometry = x | y << layout::tcQuadCellBits | z << 2 * layout::tcQuadCellBits |
                                               std::uint32_t{material.doubleSided} << layout::tcQuadDoubleSidedShift;
                const Cell cell{&blocks.values[index], &solid[index], material, geometry,
                                layers[static_cast<std::size_t>(material.layer)]};
                if (material.form == Material::Form::Shapes) {
                    addShapes(cell, palette.shapes);
                    continue;
                }
                addFace<0>(cell);
                addFace<1>(cell);
                addFace<2>(cell);
                addFace<3>(cell);
                addFace<4>(cell);
                addFace<5>(cell);
            }
        }
    }
    return SectionMesh(std::move(layers));
}

}  // namespace benchmarks
