// The blocks of one 16 by 16 column, which is what every kind of world is made of.
#pragma once

#include "world/column_look.hpp"
#include "world/world.hpp"

#include <glm/vec2.hpp>

#include <utility>
#include <vector>

namespace viewer {

/// The sections that a file may use along Y. Minecraft's own limit is one less at each end.
inline constexpr int kMinSectionY = -128;
inline constexpr int kMaxSectionY = 127;
/// Sections along X and Z: the range of a section key.
inline constexpr int kMaxSectionXz = (1 << 21) - 1;
inline constexpr std::size_t kSectionBlocks = 4096;
/// At this level a section is one cell.
inline constexpr int kMaxColumnLevel = 4;

/// Two blocks, one on the other, that have their cell of level 1 to themselves: part of a trunk, or of a fall of lava.
struct PillarPiece {
    std::int16_t y = 0;  ///< Of the lower block.
    std::uint8_t x = 0;
    std::uint8_t z = 0;
    BlockId plain = kAir;
};

/// Holds the sections from the lowest to the highest that has a block; at level L each is 16 >> L cells a side.
struct Column {
    int level = 0;
    int firstSection = 0;
    int sectionCount = 0;
    std::optional<int> floorSection;  ///< The bottom of the world, if it is never seen from below.
    bool complete = false;            ///< The game has finished generating it.
    /// X runs fastest, then Z, then Y. At level 0 a page is a section: allocations of one size keep the heap from
    /// fragmenting as a cache turns over.
    std::vector<std::vector<BlockId>> pages;
    std::shared_ptr<const ColumnLook> look;  ///< At level 0, with WorldOptions::looks, if the source has one.
    DistantLook distant;
    std::vector<Light> light;          ///< By cell, above level 0 and with Ids::Look.
    std::vector<PillarPiece> pillars;  ///< What paredColumn() took out, for each level above it to put back.

    [[nodiscard]] int side() const { return terracull::kSectionSize >> level; }
    [[nodiscard]] int bottom() const { return firstSection * side(); }
    [[nodiscard]] int top() const { return (firstSection + sectionCount) * side(); }  ///< Exclusive.
    [[nodiscard]] std::size_t bytes() const {
        return sizeof(Column) + index(0, top(), 0) * sizeof(BlockId) + light.size() +
               pillars.size() * sizeof(PillarPiece) + (look ? look->bytes() : 0);
    }

    /// For Y from bottom() up to top(). A row along X is contiguous.
    [[nodiscard]] const BlockId& cell(int x, int y, int z) const {
        const std::size_t i = index(x, y, z);
        return pages[i / kSectionBlocks][i % kSectionBlocks];
    }
    BlockId& cell(int x, int y, int z) { return const_cast<BlockId&>(std::as_const(*this).cell(x, y, z)); }
    /// For any Y.
    [[nodiscard]] BlockId at(int x, int y, int z) const { return y < bottom() || y >= top() ? kAir : cell(x, y, z); }

    /// For any Y. Under the lowest section its bottom layer goes on.
    [[nodiscard]] Light coarseLight(int x, int y, int z) const {
        return light.empty() || y >= top() ? distant.light : light[index(x, std::max(y, bottom()), z)];
    }
    void setCoarseLight(int x, int y, int z, Light value) { light[index(x, y, z)] = value; }
    void allocateLight() { light.resize(index(0, top(), 0)); }

    /// Makes room for sections `first` to `last`, all air.
    void allocate(int first, int last);
    /// Drops the sections of air at both ends. For level 0.
    void trim();

private:
    [[nodiscard]] std::size_t index(int x, int y, int z) const {
        const int position = ((y - bottom()) * side() + z) * side() + x;
        return static_cast<std::size_t>(position);
    }
};

/// Whose ids a level of detail has: those of BlockTable::palette(), or those of lookPalette() with light beside them.
enum class Ids : std::uint8_t { Plain, Look };

/// Inclusive, in columns; `y` is the world's Z.
struct ColumnRect {
    glm::ivec2 min{0};
    glm::ivec2 max{0};
};

inline std::uint64_t columnKey(glm::ivec2 pos) {
    return std::uint64_t{static_cast<std::uint32_t>(pos.x)} << 32 | static_cast<std::uint32_t>(pos.y);
}

/// Where level 0 columns come from, in the coordinates of the file. Threads: any.
class ColumnSource {
public:
    virtual ~ColumnSource() = default;

    /// An empty column where there is none, or a damaged one.
    [[nodiscard]] virtual Column load(glm::ivec2 pos) const = 0;
    [[nodiscard]] virtual Extent extent() const = 0;
    /// False only if no column of `rect` exists. It decodes nothing.
    [[nodiscard]] virtual bool mayHold(const ColumnRect& rect) const = 0;
    /// Every column that exists; none for an endless source.
    [[nodiscard]] virtual std::vector<glm::ivec2> positions() const = 0;
    /// A view that the source knows to be good.
    [[nodiscard]] virtual std::optional<Viewpoint> viewpoint() const { return std::nullopt; }
    [[nodiscard]] virtual std::uint64_t damagedChunks() const { return 0; }
};

}  // namespace viewer
