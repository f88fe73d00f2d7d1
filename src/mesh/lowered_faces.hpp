// The geometry word of a lowered face, as shaders/common/quad_layout.glsl lays it out. Only isLoweredFace() checks.
#pragma once

#include "mesh/quad_bits.hpp"

namespace terracull::detail {

static_assert(kMaxLowering + 1 == layout::tcLoweredEscape);

using Lowerings = std::array<std::uint8_t, 4>;

inline constexpr std::uint32_t kUp = static_cast<std::uint32_t>(Facing::PosY);

/// The upper corners of a side: that at the low end of its horizontal axis, then that at the high end.
constexpr std::array<int, 2> upperCorners(std::uint32_t facing) {
    return {facing % 3 == 0 ? 1 : 3, 2};
}

constexpr bool isLevel(const Lowerings& corners) {
    return corners[0] == corners[1] && corners[0] == corners[2] && corners[0] == corners[3];
}

constexpr std::uint32_t loweredField(std::uint32_t geometry, std::uint32_t field) {
    return geometry >> (layout::tcQuadShapeShift + field * layout::tcQuadCellBits) & kCoordinateMask;
}

constexpr bool isLevelTop(std::uint32_t geometry) {
    return loweredField(geometry, 3) == layout::tcLoweredEscape;
}

constexpr bool isLoweredSide(std::uint32_t geometry) {
    return !isLevelTop(geometry) && loweredField(geometry, 2) == layout::tcLoweredEscape;
}

/// The way that any quad points, lowered or not.
constexpr std::uint32_t trueFacingOf(std::uint32_t geometry) {
    if (facingOf(geometry) != layout::tcLowered) return facingOf(geometry);
    return isLoweredSide(geometry) ? loweredField(geometry, 0) : kUp;
}

/// The ordinary face, with no occlusion, that a lowered face would be at full height.
constexpr std::uint32_t raisedFace(std::uint32_t geometry) {
    constexpr std::uint32_t kSize = packSize(kSectionSize, kSectionSize);
    return (geometry & (isLevelTop(geometry) ? kCellMask | kSize : kCellMask)) |
           packSides(trueFacingOf(geometry) & 7U, isDoubleSided(geometry));
}

constexpr Lowerings loweringsOf(std::uint32_t geometry) {
    const auto field = [geometry](std::uint32_t i) { return static_cast<std::uint8_t>(loweredField(geometry, i)); };
    if (isLevelTop(geometry)) return {field(2), field(2), field(2), field(2)};
    if (!isLoweredSide(geometry)) return {field(0), field(1), field(2), field(3)};
    const auto [lowEnd, highEnd] = upperCorners(field(0));
    Lowerings corners{};
    corners[lowEnd] = field(1);
    corners[highEnd] = field(3);
    return corners;
}

/// Lowers the corners of an ordinary face that has no occlusion. With nothing to lower, it stays ordinary.
constexpr std::uint32_t loweredFace(std::uint32_t face, const Lowerings& corners) {
    if (corners == Lowerings{}) return face;
    const std::uint32_t facing = facingOf(face);
    const auto with = [face](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        return face | packSides(layout::tcLowered, false) | (a | b << 4 | c << 8 | d << 12) << layout::tcQuadShapeShift;
    };
    if (facing != kUp) {
        const auto [lowEnd, highEnd] = upperCorners(facing);
        return with(facing, corners[lowEnd], layout::tcLoweredEscape, corners[highEnd]);
    }
    // A level top keeps its size where an ordinary face has it.
    static_assert(layout::tcQuadWidthShift == layout::tcQuadShapeShift);
    if (isLevel(corners)) return with(0, 0, corners[0], layout::tcLoweredEscape);
    return with(corners[0], corners[1], corners[2], corners[3]);
}

/// Whether this is a lowered face that lowers something, by no more than it may, and stays in the section.
constexpr bool isLoweredFace(std::uint32_t geometry) {
    if (facingOf(geometry) != layout::tcLowered) return false;
    const std::uint32_t facing = trueFacingOf(geometry);
    if (isLoweredSide(geometry) && (facing >= layout::tcUnassigned || facing % 3 == 1)) return false;
    const Lowerings corners = loweringsOf(geometry);
    for (const std::uint8_t lowering : corners) {
        if (lowering > kMaxLowering) return false;
    }
    return corners != Lowerings{} && isWellFormed(raisedFace(geometry));
}

}  // namespace terracull::detail
