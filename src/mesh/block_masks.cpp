#include "mesh/block_masks.hpp"

#include "mesh/materials.hpp"
#include "mesh/quad_bits.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

constexpr int kSide = SectionCells::kSide;
constexpr std::uint64_t kEachByte = 0x0101010101010101;
constexpr std::uint64_t kEachValue = 0x0001000100010001;

/// The bits of a block's traits: the byte that stands for its material.
enum Trait : int { kSolid, kCutout, kTranslucent, kJoining, kShapes, kKnown };

std::uint8_t traitsOf(const Palette& palette, BlockId id) {
    const Material& material = palette.materials[id];
    if (material.form > Material::Form::Shapes || material.layer > Layer::Translucent) {
        fail(ErrorCode::InvalidArgument, "block id ", id, " has form ", static_cast<int>(material.form), " and layer ",
             static_cast<int>(material.layer), "; each must be 0 to 2");
    }
    int traits = 1 << kKnown;
    if (isSolidCube(material)) {
        traits |= 1 << kSolid;
    } else if (material.form == Material::Form::Cube) {
        traits |= 1 << (material.layer == Layer::Cutout ? kCutout : kTranslucent) | int{material.joins} << kJoining;
    } else if (material.form == Material::Form::Shapes) {
        const std::size_t end = std::size_t{material.firstShape} + material.shapeCount;
        const std::size_t available = std::min<std::size_t>(palette.shapes.size(), kShapeLimit);
        if (end > available) {
            fail(ErrorCode::InvalidArgument, "block id ", id, " needs ", end, " shapes; the palette has ", available);
        }
        traits |= 1 << kShapes;
    }
    return static_cast<std::uint8_t>(traits);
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

/// The traits of a row's 18 cells.
struct RowTraits {
    std::uint64_t before;
    std::uint64_t low;   ///< x = 0 to 7, a byte each.
    std::uint64_t high;  ///< x = 8 to 15.
    std::uint64_t after;

    [[nodiscard]] bool allKnown() const {
        return (low & high & kEachByte << kKnown) == kEachByte << kKnown && (before & after & 1U << kKnown) != 0;
    }

    /// One bit for each of x = 0 to 15.
    [[nodiscard]] std::uint64_t gather(Trait trait) const {
        constexpr std::uint64_t kGather = 0x0102040810204080;
        return (low >> trait & kEachByte) * kGather >> 56 | (high >> trait & kEachByte) * kGather >> 56 << 8;
    }
};

/// Traits by block id, filled in as ids turn up: a palette may hold thousands, and a section uses a handful.
class TraitCache {
public:
    TraitCache(const SectionCells& blocks, const Palette& palette) : palette_(palette) {
        BlockId highest = 0;
        for (const BlockId id : blocks.values) highest = std::max(highest, id);
        materialOf(palette, highest);
        traits_.resize(std::size_t{highest} + 1);
    }

    RowTraits row(const BlockId* ids) {
        for (;;) {
            const RowTraits traits{traits_[ids[0]], eight(ids + 1), eight(ids + 9), traits_[ids[kSide - 1]]};
            if (traits.allKnown()) return traits;
            for (const BlockId id : std::span(ids, kSide)) {
                if (traits_[id] == 0) traits_[id] = traitsOf(palette_, id);
            }
        }
    }

private:
    [[nodiscard]] std::uint64_t eight(const BlockId* ids) const {
        const auto at = [&](int i) { return std::uint64_t{traits_[ids[i]]} << 8 * i; };
        return at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7);
    }

    const Palette& palette_;
    std::vector<std::uint8_t> traits_;
};

}  // namespace

BlockMasks::BlockMasks(const SectionCells& blocks, const Palette& palette) {
    constexpr std::uint64_t kUncommon = kEachByte * (1 << kCutout | 1 << kTranslucent | 1 << kShapes);
    TraitCache cache(blocks, palette);
    for (int y = -1; y <= kSectionSize; ++y) {
        for (int z = -1; z <= kSectionSize; ++z) {
            const RowTraits traits = cache.row(&blocks.values[SectionCells::index(-1, y, z)]);
            const std::uint64_t solidRow = (traits.before >> kSolid & 1) | traits.gather(kSolid) << 1 |
                                           (traits.after >> kSolid & 1) << (kSide - 1);
            const int row = (y + 1) * kStep[1] + z + 1;
            solidRows_[row] = static_cast<std::uint16_t>(solidRow);
            solidRows_[row + kStep[0]] = static_cast<std::uint16_t>(solidRow >> 1);
            solidRows_[row + 2 * kStep[0]] = static_cast<std::uint16_t>(solidRow >> 2);

            const bool inShell = y < 0 || y == kSectionSize || z < 0 || z == kSectionSize;
            if (inShell || ((traits.low | traits.high) & kUncommon) == 0) continue;
            const int word = y * 4 + z / 4;
            const int shift = z % 4 * kSectionSize;
            cutout[word] |= traits.gather(kCutout) << shift;
            translucent[word] |= traits.gather(kTranslucent) << shift;
            joining[word] |= traits.gather(kJoining) << shift;
            shapes[word] |= traits.gather(kShapes) << shift;
        }
    }
}

std::uint64_t sameAsNeighbour(const SectionCells& blocks, int word, std::uint64_t candidates, int valueStep) {
    const BlockId* row = blocks.values.data() + valueIndexOfBit(word * 64);
    std::uint64_t same = 0;
    for (int shift = 0; shift < 64; shift += kSectionSize, row += kSide) {
        same |= std::uint64_t{equalValues(row, row + valueStep)} << shift;
    }
    return same & candidates;
}

}  // namespace terracull::detail
