#include "mesh/translucent_order.hpp"

#include "mesh/lowered_faces.hpp"
#include "mesh/shade_table.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace terracull::detail {
namespace {

constexpr int kQuarterBits = 6;

struct Keyed {
    std::uint64_t placeAndGeometry;
    std::uint32_t data;
};

Keyed keyed(Quad quad) {
    const auto facing = static_cast<int>(trueFacingOf(quad.geometry));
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
std::uint8_t levelAt(const std::array<std::uint8_t, 4>& corners, int u, int v, Pieces pieces) {
    const double alongWidth = static_cast<double>(u) / pieces.alongWidth;
    const double alongHeight = static_cast<double>(v) / pieces.alongHeight;
    return static_cast<std::uint8_t>(std::lround(std::lerp(
        std::lerp(corners[0], corners[1], alongWidth), std::lerp(corners[3], corners[2], alongWidth), alongHeight)));
}

Shade shadeAt(const QuadShades& whole, int u, int v, Pieces pieces) {
    const auto bytes = std::bit_cast<std::array<std::array<std::uint8_t, sizeof(Shade)>, 4>>(whole);
    std::array<std::uint8_t, sizeof(Shade)> channels{};
    for (std::size_t i = 0; i < channels.size(); ++i) {
        channels[i] = levelAt({bytes[0][i], bytes[1][i], bytes[2][i], bytes[3][i]}, u, v, pieces);
    }
    return std::bit_cast<Shade>(channels);
}

/// Calls `take` with each piece, and its place along the width and the height.
template <typename Take>
void forEachPiece(const QuadDesc& whole, Pieces pieces, const Take& take) {
    const auto occlusionAt = [&](int u, int v) { return levelAt(whole.ambientOcclusion, u, v, pieces); };
    const int axis = static_cast<int>(whole.facing) % 3;
    for (int v = 0; v < pieces.alongHeight; ++v) {
        for (int u = 0; u < pieces.alongWidth; ++u) {
            QuadDesc piece = whole;
            piece.cell[(axis + 1) % 3] += u;
            piece.cell[(axis + 2) % 3] += v;
            piece.width /= pieces.alongWidth;
            piece.height /= pieces.alongHeight;
            piece.ambientOcclusion = {occlusionAt(u, v), occlusionAt(u + 1, v), occlusionAt(u + 1, v + 1),
                                      occlusionAt(u, v + 1)};
            take(packQuad(piece), u, v);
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

std::vector<Quad> orderTranslucent(std::span<const Quad> quads, bool shaded) {
    std::vector<Keyed> sorted;
    sorted.reserve(quads.size());
    for (const Quad quad : quads) {
        const Pieces pieces = piecesOf(quad);
        if (pieces.alongWidth * pieces.alongHeight == 1) {
            sorted.push_back(keyed(quad));
        } else {
            forEachPiece(unpackQuad(quad), pieces, [&](Quad piece, int, int) { sorted.push_back(keyed(piece)); });
        }
    }
    std::sort(sorted.begin(), sorted.end(), [turn = shaded ? kLightShift : 0](const Keyed& a, const Keyed& b) {
        if (a.placeAndGeometry != b.placeAndGeometry) return a.placeAndGeometry < b.placeAndGeometry;
        return std::rotl(a.data, turn) < std::rotl(b.data, turn);
    });

    std::vector<Quad> result(sorted.size());
    std::transform(sorted.begin(), sorted.end(), result.begin(), [](const Keyed& item) {
        return Quad{static_cast<std::uint32_t>(item.placeAndGeometry), item.data};
    });
    return result;
}

std::vector<ShadedQuad> splitShaded(std::span<const Quad> quads, std::span<const QuadShades> shades) {
    std::vector<ShadedQuad> result;
    result.reserve(quads.size());
    for (std::size_t i = 0; i < quads.size(); ++i) {
        const Pieces pieces = piecesOf(quads[i]);
        if (pieces.alongWidth * pieces.alongHeight == 1) {
            result.push_back({quads[i], shades[i]});
            continue;
        }
        const auto at = [&](int u, int v) { return shadeAt(shades[i], u, v, pieces); };
        forEachPiece(unpackQuad(quads[i]), pieces, [&](Quad piece, int u, int v) {
            result.push_back({piece, {at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)}});
        });
    }
    std::ranges::sort(result, {}, [](const ShadedQuad& item) {
        return std::tuple(item.quad.geometry, item.quad.data, std::bit_cast<std::array<std::uint64_t, 4>>(item.shades));
    });
    return result;
}

}  // namespace terracull::detail
