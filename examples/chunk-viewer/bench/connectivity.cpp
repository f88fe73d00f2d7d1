#include "bench/connectivity.hpp"

namespace viewer {
namespace {

using terracull::kSectionSize;
constexpr int kCells = kSectionSize * kSectionSize * kSectionSize;

/// Closes the cells that are joined to `start`, and returns the sides that they touch.
std::uint8_t fill(std::array<bool, kCells>& open, int start) {
    std::array<std::uint16_t, kCells> stack;
    std::size_t size = 0;
    std::uint8_t sides = 0;
    stack[size++] = start;
    open[start] = false;
    while (size > 0) {
        const int cell = stack[--size];
        for (int side = 0; side < 6; ++side) {
            const int shift = 4 * (side % 3);
            const int next = cell + (side < 3 ? 1 : -1) * (1 << shift);
            if ((cell >> shift & 15) == (side < 3 ? 15 : 0)) {
                sides |= 1U << side;
            } else if (open[next]) {
                open[next] = false;
                stack[size++] = next;
            }
        }
    }
    return sides;
}

}  // namespace

Connectivity findConnectivity(const terracull::SectionCells& cells, const terracull::Palette& palette) {
    std::array<bool, kCells> open;
    for (int cell = 0; cell < kCells; ++cell) {
        const terracull::Material& material = palette.materials[cells.at(cell & 15, cell >> 4 & 15, cell >> 8)];
        open[cell] = material.form != terracull::Material::Form::Cube || material.layer != terracull::Layer::Solid;
    }
    Connectivity joined{};
    for (int cell = 0; cell < kCells; ++cell) {
        if (!open[cell]) continue;
        const std::uint8_t sides = fill(open, cell);
        for (int side = 0; side < 6; ++side) joined[side] |= (sides >> side & 1) != 0 ? sides : 0;
    }
    return joined;
}

}  // namespace viewer
