#include "mesh/block_masks.hpp"

#include "mesh/materials.hpp"
#include "mesh/quad_bits.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

constexpr int kSide = SectionCells::kSide;
constexpr std::uint64_t kEachValue = 0x0001000100010001;

/// What the mesher needs to know of a block, in three bits. The highest marks the cubes that are not solid; for
/// those, the middle one marks the translucent and the lowest the joining.
enum Kind : std::uint32_t { kUnknown, kEmpty, kSolid, kShapes, kCutout, kTranslucent = 6 };

std::uint32_t kindOf(const Palette& palette, BlockId id) {
    const Material& material = materialOf(palette, id);
    if (material.form > Material::Form::Fluid || material.layer > Layer::Translucent) {
        fail(ErrorCode::InvalidArgument, "block id ", id, " has form ", static_cast<int>(material.form), " and layer ",
             static_cast<int>(material.layer), "; they must be 0 to 3 and 0 to 2");
    }
    if (material.form == Material::Form::Empty || material.form == Material::Form::Fluid) return kEmpty;
    if (isSolidCube(material)) return kSolid;
    if (material.form == Material::Form::Cube) {
        return (material.layer == Layer::Cutout ? kCutout : kTranslucent) | std::uint32_t{material.joins};
    }
    const std::size_t end = std::size_t{material.firstShape} + material.shapeCount;
    const std::size_t available = std::min<std::size_t>(palette.shapes.size(), kShapeLimit);
    if (end > available) {
        fail(ErrorCode::InvalidArgument, "block id ", id, " needs ", end, " shapes; the palette has ", available);
    }
    return kShapes;
}

std::uint64_t fourValues(const BlockId* values) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, values, sizeof bits);
    return bits;
}

/// Bit i is set where a[i] equals b[i], for 16 values.
std::uint32_t equalValues(const BlockId* a, const BlockId* b) {
    constexpr std::uint64_t kLow = kEachValue * 0x7FFF;
    constexpr std::uint64_t kGather = 0x0001000200040008;
    std::uint32_t equal = 0;
    for (int first = 0; first < kSectionSize; first += 4) {
        const std::uint64_t difference = fourValues(a + first) ^ fourValues(b + first);
        const std::uint64_t zero = ~(((difference & kLow) + kLow) | difference) >> 15 & kEachValue;
        equal |= static_cast<std::uint32_t>(zero * kGather >> 48) << first;
    }
    return equal;
}

/// The kinds of a row's 18 cells: one mask for each bit of Kind.
struct RowKinds {
    std::uint32_t low;
    std::uint32_t middle;
    std::uint32_t high;
};

/// Kinds by block id, filled in as ids turn up: a palette may hold thousands, and a section uses a handful.
///
/// An entry has the three bits of its kind nine apart. Doubling and adding nine entries thus makes all three masks of
/// half a row, at one addition a cell.
class KindCache {
public:
    KindCache(const Palette& palette, std::vector<BlockId>& learnt) : palette_(palette), learnt_(learnt) {}

    RowKinds row(const BlockId* ids) {
        const std::uint64_t first = ids[0] * kEachValue;
        const auto differs = [&](int from) { return fourValues(ids + from) ^ first; };
        const std::uint64_t differences = differs(0) | differs(4) | differs(8) | differs(12) | differs(kSide - 4);
        // Most rows of air, water and rock hold one block, and it is seldom another than last time.
        if (differences == 0 && ids[0] == uniformId_) return uniformKinds_;

        if (((differences | first) & pastEntries_) != 0) learn(ids);
        RowKinds kinds{};
        for (;; learn(ids)) {
            kinds = lookUp(ids);
            if ((kinds.low | kinds.middle | kinds.high) == (1U << kSide) - 1) break;
        }
        if (differences == 0) {
            uniformId_ = ids[0];
            uniformKinds_ = kinds;
        }
        return kinds;
    }

private:
    static constexpr int kHalf = kSide / 2;
    static constexpr std::uint32_t kHalfMask = (1U << kHalf) - 1;

    [[nodiscard]] std::uint32_t half(const BlockId* ids) const {
        const auto three = [&](int i) {
            return entries_[ids[i]] + 2 * (entries_[ids[i + 1]] + 2 * entries_[ids[i + 2]]);
        };
        return three(0) + 8 * (three(3) + 8 * three(6));
    }

    [[nodiscard]] RowKinds lookUp(const BlockId* ids) const {
        const std::uint32_t left = half(ids);
        const std::uint32_t right = half(ids + kHalf);
        const auto mask = [&](int bit) {
            return (left >> bit * kHalf & kHalfMask) | (right >> bit * kHalf & kHalfMask) << kHalf;
        };
        return {mask(0), mask(1), mask(2)};
    }

    void learn(const BlockId* ids) {
        for (const BlockId id : std::span(ids, kSide)) {
            if (id >= entries_.size()) {
                entries_.resize(std::bit_ceil(id + 1U));
                pastEntries_ = ~((entries_.size() - 1) * kEachValue);
            }
            if (entries_[id] != kUnknown) continue;
            const std::uint32_t kind = kindOf(palette_, id);
            entries_[id] = (kind & 1) | (kind >> 1 & 1) << kHalf | (kind >> 2) << 2 * kHalf;
            learnt_.push_back(id);
        }
    }

    int uniformId_ = -1;
    RowKinds uniformKinds_{};
    const Palette& palette_;
    std::vector<BlockId>& learnt_;
    std::vector<std::uint32_t> entries_ = std::vector<std::uint32_t>(256);  ///< Always a power of two.
    std::uint64_t pastEntries_ = ~((entries_.size() - 1) * kEachValue);     ///< The bits that no id of `entries_` has.
};

}  // namespace

BlockMasks::BlockMasks(const SectionCells& blocks, const Palette& palette) {
    constexpr std::size_t kUsualIds = 64;
    ids.reserve(kUsualIds);
    KindCache cache(palette, ids);
    for (int row = 0; row < kSide * kSide; ++row) {
        const auto [low, middle, high] = cache.row(blocks.values.data() + row * kSide);
        solid_.setRow(row, middle & ~(low | high));
        if ((high | (low & middle)) == 0) continue;

        const int y = row / kSide - 1;
        const int z = row % kSide - 1;
        if (y < 0 || y == kSectionSize || z < 0 || z == kSectionSize) continue;
        const auto add = [&](CellBits& bits, std::uint64_t cells) {
            bits[y * 4 + z / 4] |= (cells >> 1 & 0xFFFF) << z % 4 * kSectionSize;
        };
        add(opaque, high & ~middle);
        add(translucent, high & middle);
        add(joining, high & low);
        add(shapes, ~high & middle & low);
    }
    for (int word = 0; word < kCellWords; ++word) opaque[word] |= solid(word);
}

TERRACULL_ONE_PIECE std::uint64_t sameAsNeighbour(const BlockId* blocks, int word, std::uint64_t candidates,
                                                  int valueStep) {
    const BlockId* row = blocks + valueIndexOfBit(word * 64);
    std::uint64_t same = 0;
    for (int shift = 0; shift < 64; shift += kSectionSize, row += kSide) {
        same |= std::uint64_t{equalValues(row, row + valueStep)} << shift;
    }
    return same & candidates;
}

}  // namespace terracull::detail
