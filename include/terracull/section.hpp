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
inline constexpr int kSectionChildren = 8;

/// A cube of 16 cells a side. A cell is 2^level blocks, so the cube starts at block (x, y, z) * (16 << level).
struct SectionPos {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;
    std::int32_t level = 0;

    [[nodiscard]] constexpr int sizeBlocks() const { return kSectionSize << level; }
    /// Its lowest block.
    [[nodiscard]] glm::ivec3 origin() const { return glm::ivec3(x, y, z) * sizeBlocks(); }
    [[nodiscard]] constexpr SectionPos parent() const { return {x >> 1, y >> 1, z >> 1, level + 1}; }
    /// Child (x, y, z) has index x + 2 * y + 4 * z.
    [[nodiscard]] constexpr SectionPos child(int index) const {
        return {2 * x + (index & 1), 2 * y + (index >> 1 & 1), 2 * z + (index >> 2), level - 1};
    }
    [[nodiscard]] constexpr int indexInParent() const { return (x & 1) | (y & 1) << 1 | (z & 1) << 2; }

    friend bool operator==(const SectionPos&, const SectionPos&) = default;
};

/// Sections of one level. Both corners are included.
struct SectionRange {
    glm::ivec3 low{0};
    glm::ivec3 high{-1};
};

/// The sections whose meshes can change when the blocks from `lowBlock` to `highBlock` do: those that have them in
/// their cells or their shell. Above level 0 a cell also takes its look from what lies over and under it. Throws
/// CoordinateOutOfRange for a level that is not 0 to kMaxLevel.
TERRACULL_API SectionRange sectionsTouching(const glm::ivec3& lowBlock, const glm::ivec3& highBlock, int level = 0);

/// Packs X (bits 0-21), Z (22-43) and Y (44-59) in two's complement, and the level (60-63).
/// Throws CoordinateOutOfRange if one does not fit, or the level is not 0 to kMaxLevel.
TERRACULL_API std::uint64_t sectionKey(const SectionPos& pos);

/// The inverse of sectionKey().
TERRACULL_API SectionPos sectionPos(std::uint64_t key) noexcept;

}  // namespace terracull
