// Eight children read as one grid, for downsampling. Fine coordinates run from -1 to 32.
#pragma once

#include <terracull/mesh.hpp>

#include <algorithm>

namespace terracull::detail {

inline constexpr int kFineSize = 2 * kSectionSize;

/// The two fine coordinates of a coarse one. The shell is one cell thick at both levels, so there they are the same.
constexpr std::array<int, 2> fineCoordinates(int coarse) {
    return {std::max(2 * coarse, -1), std::min(2 * coarse + 1, kFineSize)};
}

/// A value for each of the four columns of a coarse cell, with X running fastest.
template <typename Value>
using FineLayer = std::array<Value, 4>;

/// The layer at `fineY` of the coarse cells at (x, z). `missing` is the value throughout a null child.
template <typename Cells, typename Value>
FineLayer<Value> fineLayer(const std::array<const Cells*, 8>& children, int x, int fineY, int z, Value missing) {
    const glm::ivec3 half(2 * x >= kSectionSize, fineY >= kSectionSize, 2 * z >= kSectionSize);
    const Cells* child = children[half.x + 2 * half.y + 4 * half.z];
    if (child == nullptr) return {missing, missing, missing, missing};
    const auto at = [&](int i, int k) {
        return child->at(fineCoordinates(x)[i] - half.x * kSectionSize, fineY - half.y * kSectionSize,
                         fineCoordinates(z)[k] - half.z * kSectionSize);
    };
    return {at(0, 0), at(1, 0), at(0, 1), at(1, 1)};
}

template <typename Value>
constexpr bool allAre(const FineLayer<Value>& layer, Value value) {
    return layer[0] == value && layer[1] == value && layer[2] == value && layer[3] == value;
}

/// Gives each cell of a section and its shell the value of `cellAt(x, y, z)`.
template <typename Cells, typename CellAt>
Cells coarseCells(const CellAt& cellAt) {
    Cells result;
    for (int y = -1; y <= kSectionSize; ++y) {
        for (int z = -1; z <= kSectionSize; ++z) {
            for (int x = -1; x <= kSectionSize; ++x) result.at(x, y, z) = cellAt(x, y, z);
        }
    }
    return result;
}

}  // namespace terracull::detail
