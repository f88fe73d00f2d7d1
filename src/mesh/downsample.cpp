// Halves sections for level of detail. Each of a coarse cell's four columns votes for what it shows from above.
#include <terracull/mesh.hpp>

#include "mesh/materials.hpp"
#include "mesh/one_piece.hpp"

#include <algorithm>

namespace terracull {
namespace {

using detail::isSolidCube;
using detail::materialOf;
using Children = std::array<const SectionCells*, 8>;

constexpr int kFineSize = 2 * kSectionSize;

/// Coordinates run from -1 to 32 over all eight children.
BlockId fineBlock(const Children& children, int x, int y, int z) {
    const glm::ivec3 half(x >= kSectionSize, y >= kSectionSize, z >= kSectionSize);
    const SectionCells* child = children[half.x + 2 * half.y + 4 * half.z];
    if (child == nullptr) return 0;
    return child->at(x - half.x * kSectionSize, y - half.y * kSectionSize, z - half.z * kSectionSize);
}

/// The two fine coordinates of a coarse one. The shell is one cell thick at both levels, so there they are the same.
std::array<int, 2> fineCoordinates(int coarse) {
    return {std::max(2 * coarse, -1), std::min(2 * coarse + 1, kFineSize)};
}

struct Column {
    BlockId lower;
    BlockId upper;
    BlockId above;  ///< The block over the coarse cell.
};

struct Vote {
    BlockId block = 0;
    int weight = 0;
};

// One column that is open to the sky outweighs three buried ones, so that slopes keep their grass. At a tie, real
// ground beats a stand-in, so that a wall through water stays a wall.
constexpr int kBuriedWeight = 2;
constexpr int kStandInWeight = 7;
constexpr int kOpenWeight = 8;

bool fillsCell(const Material& material) {
    return material.form == Material::Form::Cube || material.form == Material::Form::Fluid;
}

/// Shapes vanish, and leave the fluid that they stand in.
BlockId seenFromAfar(const Palette& palette, BlockId id) {
    const Material& material = materialOf(palette, id);
    if (!material.fluid || fillsCell(material)) return id;
    detail::checkedFluidOf(palette, id);
    return *material.fluid;
}

/// A fluid counts as a cube of its layer, so lava is as solid as rock.
bool countsAsSolid(const Material& material) {
    return fillsCell(material) && material.layer == Layer::Solid;
}

BlockId standInFor(const Palette& palette, BlockId id, BlockId standIn) {
    if (!isSolidCube(materialOf(palette, standIn))) {
        detail::fail(ErrorCode::InvalidArgument, "the stand-in of block id ", id, " is block id ", standIn,
                     ", which is not a solid cube");
    }
    return standIn;
}

Vote voteForSolid(const Palette& palette, const Column& column) {
    const bool buried = countsAsSolid(materialOf(palette, column.above));
    for (const BlockId id : {column.upper, column.lower}) {
        const Material& material = materialOf(palette, id);
        if (countsAsSolid(material)) return {id, buried && id == column.upper ? kBuriedWeight : kOpenWeight};
        // Where the water goes on above this cell, it is drawn there, and the bed shows through it.
        const Material& above = materialOf(palette, column.above);
        const bool submerged = fillsCell(above) && above.layer == Layer::Translucent;
        const bool seeThrough = material.form != Material::Form::Empty && material.layer != Layer::Solid;
        if (seeThrough && material.solidStandIn && !submerged) {
            return {standInFor(palette, id, *material.solidStandIn), kStandInWeight};
        }
    }
    return {};
}

Vote voteForCube(const Palette& palette, const Column& column) {
    for (const BlockId id : {column.upper, column.lower}) {
        if (fillsCell(materialOf(palette, id))) return {id, kOpenWeight};
    }
    return {};
}

BlockId winnerOf(const std::array<Vote, 4>& votes) {
    Vote best;
    for (const Vote& candidate : votes) {
        int total = 0;
        for (const Vote& vote : votes) total += vote.block == candidate.block ? vote.weight : 0;
        if (total > best.weight) best = {candidate.block, total};
    }
    return best.block;
}

TERRACULL_ONE_PIECE BlockId coarseBlock(const Children& children, const Palette& palette, int x, int y, int z) {
    const auto [lowerY, upperY] = fineCoordinates(y);
    std::array<Column, 4> columns{};
    std::size_t count = 0;
    bool uniform = true;
    for (const int fineZ : fineCoordinates(z)) {
        for (const int fineX : fineCoordinates(x)) {
            Column& column = columns[count++];
            column = {fineBlock(children, fineX, lowerY, fineZ), fineBlock(children, fineX, upperY, fineZ),
                      fineBlock(children, fineX, std::min(upperY + 1, kFineSize), fineZ)};
            uniform &= column.lower == columns[0].lower && column.upper == column.lower;
        }
    }
    if (uniform) {
        const BlockId id = seenFromAfar(palette, columns[0].lower);
        return fillsCell(materialOf(palette, id)) ? id : 0;
    }

    bool anySolid = false;
    for (Column& column : columns) {
        column = {seenFromAfar(palette, column.lower), seenFromAfar(palette, column.upper),
                  seenFromAfar(palette, column.above)};
        anySolid |= countsAsSolid(materialOf(palette, column.lower));
        anySolid |= countsAsSolid(materialOf(palette, column.upper));
    }
    std::array<Vote, 4> votes;
    std::transform(columns.begin(), columns.end(), votes.begin(), [&](const Column& column) {
        return anySolid ? voteForSolid(palette, column) : voteForCube(palette, column);
    });
    return winnerOf(votes);
}

}  // namespace

SectionCells downsample(const std::array<const SectionCells*, 8>& children, const Palette& palette) {
    if (const Material::Form form = materialOf(palette, 0).form; form != Material::Form::Empty) {
        detail::fail(ErrorCode::InvalidArgument, "block id 0 has form ", static_cast<int>(form),
                     "; downsampling needs it to be empty");
    }
    SectionCells result;
    for (int y = -1; y <= kSectionSize; ++y) {
        for (int z = -1; z <= kSectionSize; ++z) {
            for (int x = -1; x <= kSectionSize; ++x) result.at(x, y, z) = coarseBlock(children, palette, x, y, z);
        }
    }
    return result;
}

}  // namespace terracull
