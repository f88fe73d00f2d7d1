#include "bench/connectivity.hpp"

namespace viewer {
namespace {

constexpr int kSide = terracull::kSectionSize;
constexpr int kCells = kSide * kSide * kSide;
constexpr std::array<int, 3> kStrides{1, kSide, kSide* kSide};

/// For each axis across which a line of this heading leaves, a bit for every axis across which it can have entered.
std::array<std::uint8_t, 3> flood(const SolidCells& solid, int heading) {
    // Mirrored, every step is up an axis, and so a cell comes after all that lead to it.
    int mirror = 0;
    for (int axis = 0; axis < 3; ++axis) mirror |= (heading >> axis & 1) * (kSide - 1) * kStrides[axis];

    std::array<std::uint8_t, kCells> entries{};
    std::array<std::uint8_t, 3> byExit{};
    for (int cell = 0; cell < kCells; ++cell) {
        if (solid[cell ^ mirror]) continue;
        const std::array place{cell % kSide, cell / kSide % kSide, cell / (kSide * kSide)};
        for (int axis = 0; axis < 3; ++axis)
            entries[cell] |= place[axis] == 0 ? 1 << axis : entries[cell - kStrides[axis]];
        for (int axis = 0; axis < 3; ++axis) byExit[axis] |= place[axis] == kSide - 1 ? entries[cell] : 0;
    }
    return byExit;
}

}  // namespace

SolidCells findSolidCells(const terracull::SectionCells& cells, const terracull::Palette& palette) {
    SolidCells solid;
    for (int cell = 0; cell < kCells; ++cell) {
        const terracull::Material& material = palette.materials[cells.at(cell & 15, cell >> 4 & 15, cell >> 8)];
        solid[cell] = material.form == terracull::Material::Form::Cube && material.layer == terracull::Layer::Solid;
    }
    return solid;
}

Connectivity findConnectivity(const SolidCells& solid) {
    Connectivity joined{};
    if (solid.all()) return joined;
    for (int heading = 0; heading < kHeadings / 2; ++heading) {
        // Walked backward, a path has the opposite heading, and its exit is its entry.
        const std::array<std::uint8_t, 3> byExit = flood(solid, heading);
        joined[kHeadings - 1 - heading] = byExit;
        for (int entry = 0; entry < 3; ++entry) {
            for (int exit = 0; exit < 3; ++exit) joined[heading][entry] |= (byExit[exit] >> entry & 1) << exit;
        }
    }
    return joined;
}

}  // namespace viewer
