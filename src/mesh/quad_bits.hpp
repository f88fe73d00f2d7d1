// Reads and writes the fields of a quad's geometry word, unchecked.
#pragma once

#include <terracull/mesh.hpp>

#include "common/quad_layout.hpp"

namespace terracull::detail {

static_assert(sizeof(Quad) == 8);
static_assert(layout::kFacesPerCluster == kClusterQuads);
static_assert(layout::tcUnassigned == static_cast<unsigned>(Facing::Unassigned));
static_assert(1 << layout::tcQuadCellBits == kSectionSize);

inline constexpr std::uint32_t kCoordinateMask = kSectionSize - 1;
inline constexpr std::uint32_t kCellMask = (1U << 3 * layout::tcQuadCellBits) - 1;
inline constexpr std::uint32_t kOcclusionBits = 2;
inline constexpr std::uint32_t kMaxOcclusion = 3;
inline constexpr std::uint32_t kShapeLimit = 1U << 16;

constexpr std::uint32_t packCell(int x, int y, int z) {
    return static_cast<std::uint32_t>(x | y << layout::tcQuadCellBits | z << 2 * layout::tcQuadCellBits);
}

constexpr int coordinateOf(std::uint32_t cell, int axis) {
    return static_cast<int>(cell >> axis * layout::tcQuadCellBits & kCoordinateMask);
}

constexpr std::uint32_t packSize(int width, int height) {
    return static_cast<std::uint32_t>((width - 1) << layout::tcQuadWidthShift | (height - 1)
                                                                                    << layout::tcQuadHeightShift);
}

constexpr std::uint32_t packSides(std::uint32_t facing, bool doubleSided) {
    return facing << layout::tcQuadFacingShift | static_cast<std::uint32_t>(doubleSided)
                                                     << layout::tcQuadDoubleSidedShift;
}

constexpr std::uint32_t facingOf(std::uint32_t geometry) {
    return geometry >> layout::tcQuadFacingShift & 7U;
}

constexpr bool isDoubleSided(std::uint32_t geometry) {
    return (geometry >> layout::tcQuadDoubleSidedShift) != 0;
}

constexpr std::uint32_t shapeOf(std::uint32_t geometry) {
    return geometry >> layout::tcQuadShapeShift & (kShapeLimit - 1);
}

// Width and height are adjacent fields, and go to adjacent axes with wrap-around. Multiplying lays two copies
// side by side, so that one shift does the rotation; shapes have no size, and multiply by 0.
inline constexpr std::array<std::uint32_t, 8> kSizeToReach{0x10010, 0x100100, 0x1001, 0x10010, 0x100100, 0x1001, 0, 0};
static_assert(layout::tcQuadHeightShift == layout::tcQuadWidthShift + layout::tcQuadCellBits);

/// How many cells a quad reaches past its lowest along each axis, packed as a cell is.
constexpr std::uint32_t reachOf(std::uint32_t geometry) {
    const std::uint32_t size = geometry >> layout::tcQuadWidthShift & 0xFFU;
    return size * kSizeToReach[facingOf(geometry)] >> 3 * layout::tcQuadCellBits & kCellMask;
}

/// False for lowered faces, and for a face that leaves the section: its highest cell then carries out of a coordinate.
constexpr bool isWellFormed(std::uint32_t geometry) {
    constexpr std::uint32_t kCarries = packCell(1, 1, 1) << layout::tcQuadCellBits;
    const std::uint32_t reach = reachOf(geometry);
    return facingOf(geometry) <= layout::tcUnassigned && (((geometry + reach) ^ geometry ^ reach) & kCarries) == 0;
}

}  // namespace terracull::detail
