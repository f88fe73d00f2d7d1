// Halves sections for level of detail. Each of a coarse cell's four columns votes for what it shows from above.
//
// Rays from the eye pass from finer levels to coarser ones. So a see-through surface may never stand higher than it
// does one level down, unless it has sides: rays would slip under it where the two meet, and show the sea bed dry.
#include <terracull/mesh.hpp>

#include "mesh/distant_blocks.hpp"
#include "mesh/fine_cells.hpp"
#include "mesh/one_piece.hpp"

namespace terracull {
namespace {

using detail::allAre;
using detail::DistantBlock;
using detail::kFluidSteps;
using detail::kLeastFluidSteps;
using Children = std::array<const SectionCells*, 8>;
using BlockLayer = detail::FineLayer<BlockId>;

struct Column {
    DistantBlock lower;
    DistantBlock upper;
    DistantBlock above;  ///< The block over the coarse cell.
};
using Columns = std::array<Column, 4>;

struct Vote {
    BlockId block = 0;
    int weight = 0;
};

// One column that is open to the sky outweighs three buried ones, so that slopes keep their grass. At a tie, real
// ground beats a stand-in, so that a wall through water stays a wall.
constexpr int kBuriedWeight = 2;
constexpr int kStandInWeight = 7;
constexpr int kOpenWeight = 8;

BlockId winnerOf(const std::array<Vote, 4>& votes) {
    Vote best;
    for (const Vote& candidate : votes) {
        int total = 0;
        for (const Vote& vote : votes) total += vote.block == candidate.block ? vote.weight : 0;
        if (total > best.weight) best = {candidate.block, total};
    }
    return best.block;
}

/// Whether `top` is the surface of deeper fluid, and too thin to draw in a cell twice as tall. It is then left out,
/// and the cell beneath is filled to the brim.
bool isFilm(const DistantBlock& top, const DistantBlock& beneath) {
    return top.fluid && top.fluid == beneath.fluid && top.fluidSteps < 2 * kLeastFluidSteps;
}

class Halver {
public:
    Halver(const Children& children, const Palette& palette) : children_(children), blocks_(palette) {}

    TERRACULL_ONE_PIECE BlockId blockAt(int x, int y, int z) {
        const BlockId id = uncoveredAt(x, y, z);
        return y == kSectionSize - 1 && blocks_[id].fills && !blocks_[id].fluid ? coveredTopAt(x, z, id) : id;
    }

private:
    BlockId uncoveredAt(int x, int y, int z) {
        const auto [lowerY, upperY] = detail::fineCoordinates(y);
        const BlockLayer lower = layer(x, lowerY, z);
        const BlockLayer upper = layer(x, upperY, z);
        const bool uniform = allAre(lower, lower[0]) && allAre(upper, lower[0]);
        if (uniform && lower[0] == 0) return coverAt(x, y, z, lower, upper);
        if (uniform && blocks_[lower[0]].fills && !blocks_[lower[0]].fluid) return lower[0];

        const BlockLayer above = layer(x, upperY + 1, z);
        Columns columns{};
        bool anySolid = false;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            columns[i] = {blocks_[lower[i]], blocks_[upper[i]], blocks_[above[i]]};
            anySolid |= columns[i].lower.solid || columns[i].upper.solid;
        }
        std::array<Vote, 4> votes;
        std::ranges::transform(columns, votes.begin(), [&](const Column& column) {
            return anySolid ? voteForSolid(column) : voteForCube(column);
        });
        const BlockId winner = winnerOf(votes);
        if (blocks_[winner].fluid) return fluidAt(x, y, z, winner, columns);
        if (anySolid) return winner;
        if (const std::optional<BlockId> lid = lidOfShapes(columns)) return *lid;
        const bool halfFull = std::ranges::none_of(columns, [](const Column& column) { return column.upper.fills; });
        const bool sea = winner != 0 && halfFull && blocks_.material(winner).layer == Layer::Translucent;
        const BlockId cube = sea ? tooHighAt(x, y, z, winner) : winner;
        return cube != 0 ? cube : coverAt(x, y, z, lower, upper);
    }

    [[nodiscard]] bool holdsCube(const BlockLayer& ids) {
        return std::ranges::any_of(ids, [&](BlockId id) { return blocks_[id].fills; });
    }

    /// Past the shell, the shell goes on.
    [[nodiscard]] BlockLayer layer(int x, int fineY, int z) const {
        return detail::fineLayer(children_, x, std::clamp(fineY, -1, detail::kFineSize), z, BlockId{0});
    }

    [[nodiscard]] Vote voteForSolid(const Column& column) const {
        // Where the water goes on above this cell, it is drawn there, and the bed shows through it.
        const bool submerged = column.above.fills && blocks_.material(column.above.id).layer == Layer::Translucent &&
                               !isFilm(column.above, column.upper);
        for (const DistantBlock& block : {column.upper, column.lower}) {
            const bool buried = column.above.solid && block.id == column.upper.id;
            if (block.solid) return {block.id, buried ? kBuriedWeight : kOpenWeight};
            if (submerged || blocks_.material(block.id).layer == Layer::Solid) continue;
            if (const std::optional<BlockId> standIn = blocks_.standIn(block.id)) return {*standIn, kStandInWeight};
        }
        return {};
    }

    static Vote voteForCube(const Column& column) {
        for (const DistantBlock& block : {column.upper, column.lower}) {
            if (block.fills) return {block.id, kOpenWeight};
        }
        return {};
    }

    /// Water made of shapes has no height to keep. Its stand-in has sides, which close the step.
    [[nodiscard]] std::optional<BlockId> lidOfShapes(const Columns& columns) const {
        const auto isTranslucent = [&](const DistantBlock& block) {
            const Material& material = blocks_.material(block.id);
            return material.form != Material::Form::Empty && material.layer == Layer::Translucent;
        };
        for (const auto& [lower, upper, above] : columns) {
            if (lower.fills || !isTranslucent(lower) || isTranslucent(upper) || upper.fills) continue;
            if (const std::optional<BlockId> standIn = blocks_.standIn(lower.id)) return standIn;
        }
        return std::nullopt;
    }

    /// For a cell in which see-through block `id` would stand higher than it does one level down.
    BlockId tooHighAt(int x, int y, int z, BlockId id) {
        const auto beneath = [&](int depth, const auto& test) {
            return std::ranges::any_of(layer(x, 2 * y - depth, z), [&](BlockId other) { return test(blocks_[other]); });
        };
        const auto isSolid = [](const DistantBlock& block) { return block.solid; };
        const auto isSame = [&](const DistantBlock& block) {
            return block.id == id || (block.fluid && block.fluid == blocks_[id].fluid);
        };
        // Left out of the shell, it gets sides where the section ends.
        const bool inShell = std::min(x, z) < 0 || std::max(x, z) == kSectionSize;
        const BlockId withSides = inShell ? BlockId{0} : id;
        if (beneath(1, isSolid) || beneath(2, isSolid)) return blocks_.standIn(id).value_or(withSides);
        if (!beneath(1, isSame)) return id;  // Ice, or a roof of glass.
        // The sea sinks to the cell beneath, but not into another section, which would not know to give it a surface.
        // There it gets a lid, whose walls do not depend on a shell that the host may replace.
        return y > 0 ? BlockId{0} : blocks_.standIn(id).value_or(withSides);
    }

    /// The id that gives fluid `winner` the height that it has in the cell's fullest column.
    BlockId fluidAt(int x, int y, int z, BlockId winner, const Columns& columns) {
        const std::optional<BlockId> fluid = blocks_[winner].fluid;
        const BlockLayer below = layer(x, 2 * y - 1, z);
        int halfSteps = 0;
        bool onlyFilm = true;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const auto& [lower, upper, above] = columns[i];
            // The shell's upper layer is not known, and is a copy of its lower.
            const bool upperWet = upper.fluid == fluid && y < kSectionSize;
            if (upperWet && above.fluid == fluid && !isFilm(above, upper)) return winner;
            if (upperWet || (upper.fills && upper.fluid != fluid)) {
                const bool surface = upperWet && above.fluid != fluid;
                halfSteps = std::max(halfSteps, kFluidSteps + (surface ? upper.fluidSteps : kFluidSteps));
                onlyFilm = false;
            } else if (lower.fills) {
                halfSteps = std::max(halfSteps, lower.fluid == fluid ? lower.fluidSteps : kFluidSteps);
                onlyFilm &= isFilm(lower, blocks_[below[i]]);
            }
        }
        if (onlyFilm) return 0;
        if (y == kSectionSize) return winner;
        const BlockId id = blocks_.fluidAtHeight(winner, halfSteps / 2);
        const bool tooHigh = blocks_[id].fluidSteps > halfSteps / 2 + kLeastFluidSteps;
        return tooHigh && !blocks_[id].solid ? tooHighAt(x, y, z, id) : id;
    }

    /// For a cell without cubes: the shapes that most of its columns show from above. Those that share the cell
    /// beneath with a cube have no room there, and move up into this one, unless they come from another section.
    BlockId coverAt(int x, int y, int z, const BlockLayer& lower, const BlockLayer& upper) {
        const std::array layers{upper, lower, layer(x, 2 * y - 1, z), layer(x, 2 * y - 2, z)};
        if (std::ranges::all_of(layers, [](const BlockLayer& ids) { return allAre(ids, BlockId{0}); })) return 0;
        const bool onCube = holdsCube(layers[2]) || holdsCube(layers[3]);

        std::array<Vote, 4> votes{};
        int covered = 0;
        int bare = 0;
        for (std::size_t i = 0; i < votes.size(); ++i) {
            for (std::size_t depth = 0; depth < (onCube ? 4U : 2U); ++depth) {
                const DistantBlock block = blocks_[layers[depth][i]];
                const bool counts = block.covers && (y > 0 || depth < 2);
                if (counts) votes[i] = {block.id, kOpenWeight};
                covered += counts ? 1 : 0;
                bare += block.fills ? 1 : 0;
                if (block.covers || block.fills) break;
            }
        }
        // A line of rails or a lone slab would otherwise grow with every level.
        return covered > bare && (onCube || covered >= 2) ? winnerOf(votes) : BlockId{0};
    }

    /// A cover in the top layer cannot move up, since the next section may be drawn at a level that does not have it.
    /// So the cube becomes its stand-in, or else gives way to it, if that loses no floor and nothing stands on it.
    BlockId coveredTopAt(int x, int z, BlockId cube) {
        const BlockId cover = coverAt(x, kSectionSize, z, {}, {});
        if (cover == 0) return cube;
        const auto holdsSolid = [&](int fineY) {
            return std::ranges::any_of(layer(x, fineY, z), [&](BlockId id) { return blocks_[id].solid; });
        };
        const int bottom = detail::kFineSize - 2;
        const bool isFloor = blocks_[cube].solid && !holdsSolid(bottom - 1) && !holdsSolid(bottom - 2);
        return blocks_.standIn(cover).value_or(isFloor || holdsCube(layer(x, detail::kFineSize, z)) ? cube : cover);
    }

    const Children& children_;
    detail::DistantBlocks blocks_;
};

}  // namespace

SectionCells downsample(const std::array<const SectionCells*, 8>& children, const Palette& palette) {
    if (const Material::Form form = detail::materialOf(palette, 0).form; form != Material::Form::Empty) {
        detail::fail(ErrorCode::InvalidArgument, "block id 0 has form ", static_cast<int>(form),
                     "; downsampling needs it to be empty");
    }
    Halver halver(children, palette);
    return detail::coarseCells<SectionCells>([&](int x, int y, int z) { return halver.blockAt(x, y, z); });
}

}  // namespace terracull
