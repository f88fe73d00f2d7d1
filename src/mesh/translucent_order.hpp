// The stored order of the translucent layer, from which the GPU derives an exact back-to-front order by splitting at
// the eye along Y, then X, then Z.
#pragma once

#include <terracull/mesh.hpp>

namespace terracull::detail {

/// Whether the order survives merging faces on `faceAxis` along `axis`. A quad may only span the axes that are split
/// after its own, for then no split passes through it before it has been placed.
constexpr bool translucentMayMerge(int faceAxis, int axis) {
    constexpr std::array<int, 3> kSplitRank{1, 0, 2};
    return kSplitRank[axis] > kSplitRank[faceAxis];
}

/// How many quads orderTranslucent() makes of these.
std::size_t countAfterSplitting(std::span<const Quad> quads);

/// Splits the faces that are merged too far, and sorts. The quads must be well formed. Where `shaded` quads coincide,
/// the host's half of their data decides, so that light does not change their order.
std::vector<Quad> orderTranslucent(std::span<const Quad> quads, bool shaded);

struct ShadedQuad {
    Quad quad;
    QuadShades shades;
};

/// Splits as orderTranslucent() would, and gives each piece the shades that the whole shows at its corners. The result
/// does not depend on the order of the input.
std::vector<ShadedQuad> splitShaded(std::span<const Quad> quads, std::span<const QuadShades> shades);

}  // namespace terracull::detail
