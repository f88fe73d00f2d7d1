// A section's blocks as one bit a cell, so that the mesher works on 64 cells at a time.
#pragma once

#include <terracull/mesh.hpp>

#include <bit>
#include <cstring>

namespace terracull::detail {

static_assert(std::endian::native == std::endian::little, "rows are read four at a time, as one word");

/// Cell (x, y, z) is bit x + 16 * z + 256 * y. A word is thus four rows along X.
inline constexpr int kCellWords = kSectionSize * kSectionSize * kSectionSize / 64;
using CellBits = std::array<std::uint64_t, kCellWords>;

/// The step along each axis between the bits of CellBits, and between the values of SectionCells.
inline constexpr std::array<int, 3> kBitStride{1, kSectionSize* kSectionSize, kSectionSize};
inline constexpr std::array<int, 3> kValueStride{1, SectionCells::kSide* SectionCells::kSide, SectionCells::kSide};

constexpr int coordinateOfBit(int bit, int axis) {
    return static_cast<int>(static_cast<unsigned>(bit) / kBitStride[axis] % kSectionSize);
}

constexpr int valueIndexOfBit(int bit) {
    return static_cast<int>(
        SectionCells::index(coordinateOfBit(bit, 0), coordinateOfBit(bit, 1), coordinateOfBit(bit, 2)));
}

class BlockMasks {
public:
    /// Throws InvalidArgument for a block that the palette does not describe in full.
    BlockMasks(const SectionCells& blocks, const Palette& palette);

    /// The step to the neighbour along an axis, for solid(). Steps add up, to at most one cell either way on each axis.
    static constexpr std::array<int, 3> kStep{SectionCells::kSide * SectionCells::kSide, SectionCells::kSide, 1};

    /// The cells of a word whose neighbour at `step` is a solid cube.
    [[nodiscard]] std::uint64_t solid(int word, int step = 0) const {
        const int row = kStep[0] + ((word >> 2) + 1) * kStep[1] + (word & 3) * 4 + 1;
        std::uint64_t bits = 0;
        std::memcpy(&bits, solidRows_.data() + row + step, sizeof bits);
        return bits;
    }

    CellBits opaque{};       ///< Solid and cutout cubes.
    CellBits translucent{};  ///< Translucent cubes.
    CellBits joining{};      ///< Cutout and translucent cubes that hide the faces of their own kind.
    CellBits shapes{};

private:
    /// Every row, the shell's included, three times: from x = -1, from 0 and from 1.
    std::array<std::uint16_t, std::size_t{3} * SectionCells::kSide * SectionCells::kSide> solidRows_;
};

/// The bits of `candidates`, in word `word`, whose block equals the one `valueStep` further on.
std::uint64_t sameAsNeighbour(const BlockId* blocks, int word, std::uint64_t candidates, int valueStep);

}  // namespace terracull::detail
