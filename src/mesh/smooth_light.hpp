// Light at corners, as means of the open cells around them. "Open" is whatever is not a solid cube.
#pragma once

#include "mesh/block_masks.hpp"
#include "mesh/buried_light.hpp"
#include "mesh/channels.hpp"

namespace terracull::detail {

class SmoothLight {
public:
    SmoothLight(const SectionChannels& light, const BlockMasks& masks);

    [[nodiscard]] std::uint32_t at(int index) const { return values_[index]; }

    [[nodiscard]] const std::uint32_t* cell(int index) const { return values_ + index; }

    /// The cells of a word for which the light varies around the cell at `step`, in the plane across `axis`. For the
    /// others, a face behind that cell has the cell's own light at every corner.
    [[nodiscard]] std::uint64_t variesInPlane(int word, int axis, int step) const {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        return changesInPlane(word, step, u, v) | changesInPlane(word, step, v, u);
    }
    /// The same for all the cells that touch each one.
    [[nodiscard]] std::uint64_t variesAround(int word) const;

    /// The corners of an open cell, for what lies in it and points along `facing`. They are those of the grid's faces
    /// that point that way, on either side of the cell. For Facing::Unassigned, all the open cells around count.
    [[nodiscard]] CellCorners ofCell(int index, int facing) const;

    /// For a face on the section's side that has a solid cube in front of it, and so no light of its own.
    std::uint32_t ofBuried(int index, int facing);

private:
    [[nodiscard]] std::uint64_t changesInPlane(int word, int step, int along, int across) const {
        const RowBits& changes = changes_[along];
        const int back = step - kRowStep[along];
        const int side = kRowStep[across];
        return changes.word(word, step - side) | changes.word(word, step) | changes.word(word, step + side) |
               changes.word(word, back - side) | changes.word(word, back) | changes.word(word, back + side);
    }
    /// Sets the four corners on the low or high `side` of a cell to those of the face behind the open cell `front`.
    template <int kAxis>
    void setSide(CellCorners& corners, int side, int front) const;

    const std::uint32_t* values_;
    const BlockMasks& masks_;
    /// By axis: the open cells whose next neighbour is open too, and has another light.
    std::array<RowBits, 3> changes_{};

    std::optional<BuriedLight> buried_;
};

}  // namespace terracull::detail
