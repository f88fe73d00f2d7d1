// The vocabulary that all layers share: facings, boxes, section positions and keys.
// Threads: any.
#pragma once

#include <terracull/error.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

namespace terracull {

/// The direction of a face's normal. Unassigned geometry is drawn from every side.
enum class Facing : std::uint8_t { PosX, PosY, PosZ, NegX, NegY, NegZ, Unassigned };
inline constexpr int kFacingCount = 7;

/// Bit `f` of a facing mask stands for facing `f`.
inline constexpr std::uint32_t kAllFacings = 0x7F;
constexpr std::uint32_t facingBit(Facing facing) {
    return 1U << static_cast<unsigned>(facing);
}

/// Facing `f` of a mesh runs from post `f` to post `f + 1`.
using Posts = std::array<std::uint32_t, kFacingCount + 1>;

/// The posts of a mesh that is not grouped by facing.
constexpr Posts ungroupedPosts(std::uint32_t first, std::uint32_t count) {
    return {first, first, first, first, first, first, first, first + count};
}

/// An axis-aligned box, relative to an origin that its user names.
struct Bounds {
    glm::vec3 min{0.0F};
    glm::vec3 max{0.0F};
};

inline constexpr int kSectionSize = 16;
inline constexpr int kMaxLevel = 7;

/// A cube of 16 cells a side. A cell is 2^level blocks, so the cube starts at block (x, y, z) * (16 << level).
struct SectionPos {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;
    std::int32_t level = 0;

    friend bool operator==(const SectionPos&, const SectionPos&) = default;
};

/// Packs X (bits 0-21), Z (22-43) and Y (44-59) in two's complement, and the level (60-63).
/// Throws CoordinateOutOfRange if one does not fit, or the level is not 0 to kMaxLevel.
TERRACULL_API std::uint64_t sectionKey(const SectionPos& pos);

/// The inverse of sectionKey().
TERRACULL_API SectionPos sectionPos(std::uint64_t key) noexcept;

}  // namespace terracull
