#include "terrain/section_sides.hpp"

#include "mesh/lowered_faces.hpp"
#include "mesh/mesh_builder.hpp"
#include "terrain/layouts.hpp"

#include <utility>

namespace terracull::detail {
namespace {

constexpr std::uint32_t kFromSameLevel =
    layout::tcSideCovered | layout::tcSideAgrees | layout::tcSideHasParent | layout::tcSideHasAllChildren;

bool setSideBits(SectionSides& own, int facing, std::uint32_t mask, std::uint32_t bits) {
    const std::uint32_t shift = layout::tcBitsPerSide * facing;
    const std::uint32_t word = (own.word & ~(mask << shift)) | bits << shift;
    return std::exchange(own.word, word) != word;
}

/// Null for one that a view may not draw even where it chooses its level.
const SideCells* offerOf(const SectionSides* neighbour) {
    if (neighbour == nullptr || neighbour->mayBeHidden || (neighbour->treeBits & layout::kWaiting) != 0) return nullptr;
    return neighbour->cells ? neighbour->cells.get() : openSideCells().get();
}

std::uint32_t compareSides(const SideCells::Side& own, const SideCells::Side& across) {
    std::uint32_t bare = 0;
    std::uint32_t unforeseen = 0;
    for (int row = 0; row < kSectionSize; ++row) {
        bare |= own.walled[row] & ~across.filled[row];
        unforeseen |= own.filled[row] & across.filled[row] & ~own.walled[row];
    }
    return bare != 0 ? 0 : layout::tcSideCovered | (unforeseen == 0 ? layout::tcSideAgrees : 0);
}

/// Each bit of a byte, twice.
std::uint32_t doubledBits(std::uint32_t byte) {
    byte = (byte | byte << 4) & 0x0F0F;
    byte = (byte | byte << 2) & 0x3333;
    return ((byte | byte << 1) & 0x5555) * 3;
}

bool coversQuarter(const SideBits& walled, int quarter, const SideBits& finer) {
    constexpr int kHalf = kSectionSize / 2;
    std::uint32_t bare = 0;
    for (int row = 0; row < kSectionSize; ++row) {
        bare |= doubledBits(walled[quarter / 2 * kHalf + row / 2] >> quarter % 2 * kHalf & 0xFF) & ~finer[row];
    }
    return bare == 0;
}

}  // namespace

SectionPos neighbourOf(SectionPos pos, int facing) {
    (facing % 3 == 0 ? pos.x : facing % 3 == 1 ? pos.y : pos.z) += facing < 3 ? 1 : -1;
    return pos;
}

std::array<SectionPos, 4> finerNeighboursOf(const SectionPos& pos, int facing) {
    const int axis = facing % 3;
    const int first = facing < 3 ? 0 : 1 << axis;
    const int alongRow = axis == 0 ? 4 : 1;
    const int nextRow = axis == 1 ? 4 : 2;
    const SectionPos across = neighbourOf(pos, facing);
    return {across.child(first), across.child(first + alongRow), across.child(first + nextRow),
            across.child(first + nextRow + alongRow)};
}

bool meetNeighbour(SectionSides& own, int facing, const SectionSides* neighbour) {
    const SideCells* across = offerOf(neighbour);
    std::uint32_t bits = 0;
    if (own.cells && across != nullptr) {
        const int back = (facing + 3) % 6;
        bits = compareSides(own.cells->opaque[facing], across->opaque[back]) &
               compareSides(own.cells->cubes()[facing], across->cubes()[back]);
        if ((neighbour->treeBits & layout::kHasParent) != 0) bits |= layout::tcSideHasParent;
        if ((neighbour->treeBits & layout::kHasAllChildren) != 0) bits |= layout::tcSideHasAllChildren;
    }
    return setSideBits(own, facing, kFromSameLevel, bits);
}

bool meetFinerNeighbours(SectionSides& own, int facing, const std::array<const SectionSides*, 4>& neighbours) {
    bool covered = own.cells != nullptr;
    for (int quarter = 0; covered && quarter < 4; ++quarter) {
        const SideCells* across = offerOf(neighbours[quarter]);
        covered = across != nullptr &&
                  coversQuarter(own.cells->opaque[facing].walled, quarter, across->opaque[(facing + 3) % 6].filled);
    }
    return setSideBits(own, facing, layout::tcSideCoveredByFiner, covered ? layout::tcSideCoveredByFiner : 0);
}

void markWalls(const SectionMesh& mesh, std::vector<Quad>& quads) {
    quads = mesh.layer(Layer::Solid).quads;
    for (const std::uint16_t wall : MeshBuilder::wallsOf(mesh)) {
        std::uint32_t& geometry = quads[wall].geometry;
        geometry |= facingOf(geometry) == layout::tcLowered ? layout::tcLoweredWallMark : layout::tcWallMark;
    }
}

}  // namespace terracull::detail
