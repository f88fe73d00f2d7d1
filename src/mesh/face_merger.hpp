// Greedy meshing and per-corner ambient occlusion, as in M. Lysenko's "Meshing in a Minecraft Game" and "Ambient
// occlusion for Minecraft-like worlds". Visibility, occlusion and which faces may merge are found 64 cells at a time;
// only the faces that exist are visited one by one.
#pragma once

#include "mesh/block_masks.hpp"
#include "mesh/quad_bits.hpp"
#include "mesh/translucent_order.hpp"

#include <utility>

namespace terracull::detail {

inline constexpr std::uint64_t kEachRow = 0x0001000100010001;

/// Where a cell is, as a quad's field and in SectionCells. Both are sums of a word's part and a bit's part.
struct Place {
    std::uint32_t cell;
    int index;
};

constexpr std::array<Place, 64> placesEvery(int bits, int origin) {
    std::array<Place, 64> places{};
    for (int i = 0, bit = 0; i < 64; ++i, bit += bits) {
        places[i] = {packCell(coordinateOfBit(bit, 0), coordinateOfBit(bit, 1), coordinateOfBit(bit, 2)),
                     valueIndexOfBit(bit) - origin};
    }
    return places;
}
inline constexpr auto kPlaceOfWord = placesEvery(64, 0);
inline constexpr auto kPlaceInWord = placesEvery(1, valueIndexOfBit(0));

inline Place placeOf(int word, int bit) {
    return {kPlaceOfWord[word].cell + kPlaceInWord[bit].cell, kPlaceOfWord[word].index + kPlaceInWord[bit].index};
}

/// Those of `words`, a bit for each word of a CellBits, for which `bitsOf` is not 0.
template <typename BitsOf>
std::uint64_t wordsWhere(std::uint64_t words, const BitsOf& bitsOf) {
    std::uint64_t kept = 0;
    for (; words != 0; words &= words - 1) {
        kept |= words & (0 - words) & (0 - static_cast<std::uint64_t>(bitsOf(std::countr_zero(words)) != 0));
    }
    return kept;
}

/// Bit `i` of the result is the cell's bit in plane `i`.
inline std::uint32_t byteOfCell(const std::array<std::uint64_t, 8>& planes, int bit) {
    // Constant rotations and one variable one: on baseline x86-64 a variable shift costs three operations.
    const std::uint64_t cell = std::uint64_t{1} << bit;
    const auto at = [&](int i) { return std::rotl(planes[i] & cell, i); };
    return static_cast<std::uint32_t>(std::rotr(at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7), bit));
}

/// The occlusion of 64 faces: plane `i` holds bit `i` of each one's occlusion field.
struct OcclusionPlanes {
    std::array<std::uint64_t, 8> planes;

    /// A corner counts its solid neighbours, and is enclosed once both sides are solid.
    void setCorner(int corner, std::uint64_t sideA, std::uint64_t sideB, std::uint64_t diagonal) {
        const std::uint64_t enclosed = sideA & sideB;
        planes[2 * corner] = enclosed | (sideA ^ sideB ^ diagonal);
        planes[2 * corner + 1] = enclosed | (diagonal & (sideA | sideB));
    }
    [[nodiscard]] std::uint64_t differ(int a, int b) const {
        return (planes[2 * a] ^ planes[2 * b]) | (planes[2 * a + 1] ^ planes[2 * b + 1]);
    }
    [[nodiscard]] std::uint32_t fieldOf(int bit) const { return byteOfCell(planes, bit); }
};

/// The cells of `word` whose next neighbour along `axis` is inside the section and set in `bits`.
inline std::uint64_t nextIsSet(const CellBits& bits, int word, int axis) {
    if (axis == 0) return bits[word] >> 1 & kEachRow * 0x7FFF;
    if (axis == 1) return word + 4 < kCellWords ? bits[word + 4] : 0;
    const std::uint64_t nextRow = bits[(word + 1) % kCellWords] << 3 * kSectionSize;
    return bits[word] >> kSectionSize | nextRow * static_cast<std::uint64_t>(word % 4 != 3);
}

/// How many cells a face may cover along `axis`: up to the section's side if it is in `even`, or else its own.
inline int roomAlong(int axis, const CellBits& even, int bit) {
    return 1 + static_cast<int>(even[bit >> 6] >> (bit & 63) & 1) * (kSectionSize - 1 - coordinateOfBit(bit, axis));
}

/// Buried faces are those that only `closed` keeps. They show where the neighbour that buries them is not drawn, so it
/// must not darken them.
enum class Shading { Occluded, Flat, Translucent, Buried };

/// The cell that owns a face, as a bit of CellBits and in SectionCells.
struct Owner {
    int bit;
    int index;
};

/// Turns a set of faces of one facing into quads.
///
/// Two faces side by side share two corners, and with nothing solid in front of either they agree on them. So if the
/// occlusion varies in neither along the way from one to the other, it is equal in both, and needs no comparing.
///
/// `Looks` knows all else about a face. Its prepare() may take faces out of those that can merge either way, its
/// alike() compares two that can, and its emit() finishes a quad.
template <int kFacing, typename Looks>
class FaceMerger {
public:
    static constexpr int kAxis = kFacing % 3;
    static constexpr int kFrontStep = frontStep(kFacing);

    FaceMerger(Looks& looks, const BlockMasks& masks) : looks_(looks), masks_(masks) {}

    /// Uses up `faces`. `words` has a bit for each of its words that is not 0.
    TERRACULL_ONE_PIECE void run(CellBits& faces, std::uint64_t words, Shading shading) {
        const bool translucent = shading == Shading::Translucent;
        evenAlongU_ = !translucent || translucentMayMerge(kAxis, kU) ? faces : CellBits{};
        evenAlongV_ = !translucent || translucentMayMerge(kAxis, kV) ? faces : CellBits{};
        for (std::uint64_t rest = words; rest != 0; rest &= rest - 1) {
            const int word = std::countr_zero(rest);
            if (shading == Shading::Occluded) {
                occlude(word);
            } else {
                occlusion_[word] = {};
            }
            looks_.template prepare<kFacing>(word, faces[word], evenAlongU_[word], evenAlongV_[word]);
        }
        emitGrown(faces, words);
        emitSingles(faces, words);
    }

private:
    static constexpr int kU = (kAxis + 1) % 3;
    static constexpr int kV = (kAxis + 2) % 3;

    void occlude(int word) {
        const auto solid = [&](int u, int v) {
            return masks_.solid(word, kFrontStep + u * kRowStep[kU] + v * kRowStep[kV]);
        };
        OcclusionPlanes& occlusion = occlusion_[word];
        occlusion.setCorner(0, solid(-1, 0), solid(0, -1), solid(-1, -1));
        occlusion.setCorner(1, solid(1, 0), solid(0, -1), solid(1, -1));
        occlusion.setCorner(2, solid(1, 0), solid(0, 1), solid(1, 1));
        occlusion.setCorner(3, solid(-1, 0), solid(0, 1), solid(-1, 1));
        evenAlongU_[word] &= ~(occlusion.differ(0, 1) | occlusion.differ(3, 2));
        evenAlongV_[word] &= ~(occlusion.differ(0, 3) | occlusion.differ(1, 2));
    }

    // Most faces of rough terrain cannot grow, and a word holds an unpredictable few of either sort. So each sort has
    // its own loop, which runs over all the words and moves on to the next without a branch.
    void emitGrown(CellBits& faces, std::uint64_t words) {
        CellBits mayGrow;
        words = wordsWhere(words, [&](int word) {
            return mayGrow[word] = (evenAlongU_[word] & nextIsSet(evenAlongU_, word, kU)) |
                                   (evenAlongV_[word] & nextIsSet(evenAlongV_, word, kV));
        });
        while (words != 0) {
            const int word = std::countr_zero(words);
            if (const std::uint64_t seeds = faces[word] & mayGrow[word]) {
                const int bit = std::countr_zero(seeds);
                emit(word, bit, grow(faces, word * 64 + bit, placeOf(word, bit).index));
            }
            words &= words - static_cast<std::uint64_t>((faces[word] & mayGrow[word]) == 0);
        }
    }

    void emitSingles(CellBits& faces, std::uint64_t words) {
        words = wordsWhere(words, [&](int word) { return faces[word]; });
        while (words != 0) {
            const int word = std::countr_zero(words);
            const std::uint64_t bits = faces[word];
            const std::uint64_t rest = bits & (bits - 1);
            faces[word] = rest;
            words &= words - static_cast<std::uint64_t>(rest == 0);
            emit(word, std::countr_zero(bits), packSize(1, 1));
        }
    }

    void emit(int word, int bit, std::uint32_t size) {
        const auto [cell, index] = placeOf(word, bit);
        const std::uint32_t occlusion = occlusion_[word].fieldOf(bit) << layout::tcQuadOcclusionShift;
        looks_.template emit<kFacing>({word * 64 + bit, index}, cell | size | occlusion | packSides(kFacing, false));
    }

    /// Takes from `faces` the widest, then highest, rectangle that starts at `seed`, and returns its packed size.
    std::uint32_t grow(CellBits& faces, int seed, int seedIndex) const {
        const auto bitAt = [seed](int u, int v) { return seed + u * kBitStride[kU] + v * kBitStride[kV]; };
        const auto joins = [&](const CellBits& even, int u, int v) {
            const int bit = bitAt(u, v);
            return ((even[bit >> 6] & faces[bit >> 6]) >> (bit & 63) & 1) != 0 &&
                   looks_.template alike<kFacing>({seed, seedIndex},
                                                  {bit, seedIndex + u * kValueStride[kU] + v * kValueStride[kV]});
        };
        const auto take = [&](int u, int v) { faces[bitAt(u, v) >> 6] &= ~(std::uint64_t{1} << (bitAt(u, v) & 63)); };

        take(0, 0);
        int width = 1;
        const int maxWidth = roomAlong(kU, evenAlongU_, seed);
        for (; width < maxWidth && joins(evenAlongU_, width, 0); ++width) take(width, 0);

        int height = 1;
        const int maxHeight = roomAlong(kV, evenAlongV_, seed);
        for (; height < maxHeight; ++height) {
            for (int u = 0; u < width; ++u) {
                if (!joins(evenAlongV_, u, height)) return packSize(width, height);
            }
            for (int u = 0; u < width; ++u) take(u, height);
        }
        return packSize(width, height);
    }

    Looks& looks_;
    const BlockMasks& masks_;
    CellBits evenAlongU_;  ///< The faces whose occlusion lets them merge along the width.
    CellBits evenAlongV_;
    std::array<OcclusionPlanes, kCellWords> occlusion_;
};

/// Calls `visit` with each facing of a cube, as a constant.
template <typename Visit>
void forEachFacing(const Visit& visit) {
    [&]<int... kFacings>(std::integer_sequence<int, kFacings...>) {
        (visit(std::integral_constant<int, kFacings>{}), ...);
    }
    (std::make_integer_sequence<int, 6>{});
}

}  // namespace terracull::detail
