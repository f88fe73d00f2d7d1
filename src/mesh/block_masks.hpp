// A section's blocks as one bit a cell, so that the mesher works on 64 cells at a time.
#pragma once

#include <terracull/mesh.hpp>

#include "mesh/one_piece.hpp"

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

/// The step to the neighbour along an axis, for RowBits. Steps add up, to at most one cell either way on each axis.
inline constexpr std::array<int, 3> kRowStep{SectionCells::kSide * SectionCells::kSide, SectionCells::kSide, 1};

/// The step to the cell in front of a face, in RowBits and in SectionCells.
constexpr int frontStep(int facing) {
    return (facing < 3 ? 1 : -1) * kRowStep[facing % 3];
}
constexpr int frontValue(int facing) {
    return (facing < 3 ? 1 : -1) * kValueStride[facing % 3];
}

/// A bit for each cell of a section and its shell. Rows run along X, and are numbered as they lie in SectionCells.
class RowBits {
public:
    static constexpr int kRows = SectionCells::kSide * SectionCells::kSide;
    static constexpr std::uint32_t kWholeRow = (1U << SectionCells::kSide) - 1;

    void setRow(int row, std::uint32_t cells) {
        rows_[row] = static_cast<std::uint16_t>(cells);
        rows_[row + kRows] = static_cast<std::uint16_t>(cells >> 1);
        rows_[row + 2 * kRows] = static_cast<std::uint16_t>(cells >> 2);
    }
    [[nodiscard]] std::uint32_t row(int row) const { return rows_[row] | std::uint32_t{rows_[row + 2 * kRows]} << 2; }

    /// The cells of a word of CellBits whose neighbour at `step` is set.
    [[nodiscard]] std::uint64_t word(int word, int step = 0) const {
        const int row = kRowStep[0] + ((word >> 2) + 1) * kRowStep[1] + (word & 3) * 4 + 1;
        std::uint64_t bits = 0;
        std::memcpy(&bits, rows_.data() + row + step, sizeof bits);
        return bits;
    }

private:
    /// Every row three times: from x = -1, from 0 and from 1.
    std::array<std::uint16_t, std::size_t{3} * kRows> rows_;
};

class BlockMasks {
public:
    /// Throws InvalidArgument for a block that the palette does not describe in full.
    BlockMasks(const SectionCells& blocks, const Palette& palette);

    /// The cells of a word whose neighbour at `step` is a solid cube.
    [[nodiscard]] std::uint64_t solid(int word, int step = 0) const { return solid_.word(word, step); }
    /// The cells of a row that are not solid cubes, from x = -1.
    [[nodiscard]] std::uint32_t openRow(int row) const { return solid_.row(row) ^ RowBits::kWholeRow; }
    /// Whether the cell at this index of SectionCells is not a solid cube.
    [[nodiscard]] bool isOpen(int index) const {
        return (openRow(index / SectionCells::kSide) >> index % SectionCells::kSide & 1) != 0;
    }

    CellBits opaque{};       ///< Solid and cutout cubes.
    CellBits translucent{};  ///< Translucent cubes.
    CellBits joining{};      ///< Cutout and translucent cubes that hide the faces of their own kind.
    CellBits shapes{};
    std::vector<BlockId> ids;  ///< Each block of the section and its shell, once.

private:
    RowBits solid_;
};

/// The bits of `candidates`, in word `word`, whose block equals the one `valueStep` further on.
std::uint64_t sameAsNeighbour(const BlockId* blocks, int word, std::uint64_t candidates, int valueStep);

}  // namespace terracull::detail
