#include "mesh/translucent_order.hpp"

#include "mesh/quad_bits.hpp"

#include <algorithm>
#include <cmath>

namespace terracull::detail {
namespace {

constexpr int kQuarterBits = 6;

struct Keyed {
    std::uint64_t placeAndGeometry;
    std::uint32_t data;
};

Keyed keyed(Quad quad) {
    const auto facing = static_cast<int>(facingOf(quad.geometry));
    std::uint64_t place = 0;
    for (const int axis : {1, 0, 2}) {
        const int quarter = 4 * coordinateOf(quad.geometry, axis) + 2 + (facing == axis) - (facing == axis + 3);
        place = place << kQuarterBits | static_cast<std::uint64_t>(quarter);
    }
    return {place << 32 | quad.geometry, quad.data};
}

struct Pieces {
    int alongWidth;
    int alongHeight;
};

Pieces piecesOf(Quad quad) {
    const int axis = static_cast<int>(facingOf(quad.geometry)) % 3;
    const std::uint32_t reach = reachOf(quad.geometry);
    const auto along = [&](int tangent) {
        return translucentMayMerge(axis, tangent) ? 1 : coordinateOf(reach, tangent) + 1;
    };
    return {along((axis + 1) % 3), along((axis + 2) % 3)};
}

/// The nearest level to what the whole face shows at fractions `u` and `v` of its width and height.
std::uint8_t occlusionAt(const QuadDesc& whole, int u, int v, Pieces pieces) {
    const auto& corners = whole.ambientOcclusion;
    const double alongWidth = static_cast<double>(u) / pieces.alongWidth;
    const double alongHeight = static_cast<double>(v) / pieces.alongHeight;
    return static_cast<std::uint8_t>(std::lround(std::lerp(
        std::lerp(corners[0], corners[1], alongWidth), std::lerp(corners[3], corners[2], alongWidth), alongHeight)));
}

void appendPieces(const QuadDesc& whole, Pieces pieces, std::vector<Keyed>& out) {
    const int axis = static_cast<int>(whole.facing) % 3;
    for (int v = 0; v < pieces.alongHeight; ++v) {
        for (int u = 0; u < pieces.alongWidth; ++u) {
            QuadDesc piece = whole;
            piece.cell[(axis + 1) % 3] += u;
            piece.cell[(axis + 2) % 3] += v;
            piece.width /= pieces.alongWidth;
            piece.height /= pieces.alongHeight;
            piece.ambientOcclusion = {occlusionAt(whole, u, v, pieces), occlusionAt(whole, u + 1, v, pieces),
                                      occlusionAt(whole, u + 1, v + 1, pieces), occlusionAt(whole, u, v + 1, pieces)};
            out.push_back(keyed(packQuad(piece)));
        }
    }
}

}  // namespace

std::size_t countAfterSplitting(std::span<const Quad> quads) {
    std::size_t count = 0;
    for (const Quad quad : quads) {
        const Pieces pieces = piecesOf(quad);
        count += static_cast<std::size_t>(pieces.alongWidth) * pieces.alongHeight;
    }
    return count;
}

std::vector<Quad> orderTranslucent(std::span<const Quad> quads) {
    std::vector<Keyed> sorted;
    sorted.reserve(quads.size());
    for (const Quad quad : quads) {
        const Pieces pieces = piecesOf(quad);
        if (pieces.alongWidth * pieces.alongHeight == 1) {
            sorted.push_back(keyed(quad));
        } else {
            appendPieces(unpackQuad(quad), pieces, sorted);
        }
    }
    std::sort(sorted.begin(), sorted.end(), [](const Keyed& a, const Keyed& b) {
        return a.placeAndGeometry != b.placeAndGeometry ? a.placeAndGeometry < b.placeAndGeometry : a.data < b.data;
    });

    std::vector<Quad> result(sorted.size());
    std::transform(sorted.begin(), sorted.end(), result.begin(), [](const Keyed& item) {
        return Quad{static_cast<std::uint32_t>(item.placeAndGeometry), item.data};
    });
    return result;
}

}  // namespace terracull::detail
