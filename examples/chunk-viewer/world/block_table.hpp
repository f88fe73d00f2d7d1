// Gives every block a small id, a form for the mesher and a look for the renderer. See docs/worlds.md.
// Threads: any. Ids are handed out while worlds load; an id's entries never change or move afterwards.
#pragma once

#include "world/world_error.hpp"

#include <terracull/mesh.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace viewer {

using terracull::BlockId;

inline constexpr BlockId kAir = 0;
inline constexpr BlockId kWater = 1;  ///< Every state of water, and the plants that only grow in it.
inline constexpr BlockId kStone = 2;
inline constexpr BlockId kWaterStandIn = 3;  ///< Solid; for a coarse cell that holds both water and ground.
/// In a level of detail water is a fluid, which can end within its cell. This one fills it, and the ids that follow
/// each fill a sixteenth less.
inline constexpr BlockId kDistantWater = 4;
inline constexpr std::size_t kMaxBlockIds = 65536;
inline constexpr int kMaxBlockNumber = (1 << 27) - 1;  ///< With its data nibble, it fills an int.

/// The parts of Material::data in BlockTable::lookPalette().
inline constexpr std::uint32_t kAppearanceMask = 0x3FFF;  ///< An index into BlockTable::appearances().
inline constexpr std::uint32_t kOverlayBit = 0x4000;      ///< The fringe of grass blocks, and water.
/// Plants, whose upper corners may move. In a stack of plants only the highest has it, so they never come apart.
inline constexpr std::uint32_t kSwayBit = 0x8000;

enum class BlockKind : std::uint8_t {
    Air,
    Solid,
    Emissive,  ///< A solid cube that shines by itself.
    Leaves,    ///< A cutout cube.
    Water,
    Glass,  ///< A translucent cube.
    Plant,  ///< Two crossed cutout shapes.
    Slab,
    Stairs,
    Post,   ///< Fences, walls, panes, rods and other thin uprights.
    Torch,  ///< A small post that shines by itself.
    Flat,   ///< Carpets, rails and snow: a sheet just above the floor. Deep snow is a box.
};

/// The greyscale texture that a block's colour tints. Leaves, Plant, Flower and Fringe have holes.
enum class Pattern : std::uint8_t {
    Plain,
    Stone,
    Soil,
    Grass,
    Bark,
    Planks,
    Leaves,
    Sand,
    Bricks,
    Water,
    Glass,
    Plant,
    Flower,
    Fringe,  ///< The grass that hangs over the top of a block's side; the rest is a hole.
};
inline constexpr int kPatternCount = 14;

using Colour = std::array<std::uint8_t, 4>;  ///< sRGB red, green and blue, then opacity.

struct Appearance {
    Colour top{};   ///< Faces that point up.
    Colour side{};  ///< All other faces.
    Pattern topPattern = Pattern::Plain;
    Pattern sidePattern = Pattern::Plain;
    BlockKind kind = BlockKind::Air;
    /// Only lookPalette() uses such an entry. Its colours are factors: multiplied by the corner's tint, in linear
    /// light, they give the block's usual colour on the plains. Every other face has a white tint.
    bool tinted = false;

    [[nodiscard]] bool emissive() const { return kind == BlockKind::Emissive || kind == BlockKind::Torch; }
};

inline constexpr int kSnowLayers = 8;

/// The block-state properties that change a block's form, with the game's defaults.
struct BlockState {
    enum class Half : std::uint8_t { Bottom, Top, Both };
    enum class Heading : std::uint8_t { East, West, South, North };

    Half half = Half::Bottom;          ///< Slabs and stairs.
    Heading heading = Heading::North;  ///< Stairs: the side of the high step.
    /// Turns plants, torches and flat blocks into water. Its default depends on the block.
    std::optional<bool> waterlogged = std::nullopt;
    std::uint8_t level = 0;   ///< Fluids in fillLook(): 0 is a source, 1 to 7 flow ever lower, and 8 to 15 fall.
    std::uint8_t layers = 1;  ///< Snow: 1 to kSnowLayers.
};

inline bool isSolidCube(const terracull::Material& material) {
    return material.form == terracull::Material::Form::Cube && material.layer == terracull::Layer::Solid;
}

/// Distant water that fills so many sixteenths of its cell, or the least that can be drawn.
constexpr BlockId distantWaterAtHeight(int sixteenths) {
    return static_cast<BlockId>(kDistantWater + std::clamp(16 - sixteenths, 0, terracull::kMaxLowering));
}

constexpr int sixteenthsOfDistantWater(BlockId water) {
    return 16 - (water - kDistantWater);
}

/// Takes one line of log. It may be called from several threads at once.
using LogSink = std::function<void(const std::string&)>;

class LookTable;
struct ShapeRun;

class BlockTable {
public:
    /// The built-in rules, overridden by `userRules`. Throws WorldError, naming the line, for a malformed rule.
    explicit BlockTable(std::string_view userRules = {}, LogSink log = {});
    ~BlockTable();

    /// The id of a name such as "minecraft:oak_log" or "oak_log". Throws WorldError past kMaxBlockIds.
    BlockId named(std::string_view name, BlockState state = {});
    /// The id of a block from before Minecraft 1.13: a number up to kMaxBlockNumber, and its data nibble.
    BlockId numbered(int number, int data);
    /// The id of a plain cube of one colour; `kind` is Solid, Emissive or Glass.
    BlockId coloured(Colour colour, BlockKind kind);
    /// For a level of detail: these of palette()'s shapes, with the name and look of block `of`, standing in
    /// `water`, which is from distantWaterAtHeight(). If no id is left, `of`.
    BlockId shaped(BlockId of, const ShapeRun& run, std::optional<BlockId> water = std::nullopt) const;

    /// Covers the ids handed out so far, so ask after filling the cells to mesh. It costs nothing.
    /// Each Material::data is the block's id. The shapes are the same from the start.
    [[nodiscard]] terracull::Palette palette() const;
    /// The same for World::fillLook(), whose ids are its own. Its shapes include free ones, and are the same from the
    /// start. A face takes Appearance::top if it points up, and Appearance::side otherwise.
    [[nodiscard]] terracull::Palette lookPalette() const;
    /// By id. It only grows: upload the new tail whenever size() has changed.
    [[nodiscard]] std::span<const Appearance> appearances() const;
    [[nodiscard]] std::string name(BlockId id) const;
    /// The ids of lookPalette().
    [[nodiscard]] LookTable& looks() const;

private:
    friend class LookTable;
    /// An entry of appearances() that no block has, under the name of block `of`.
    BlockId addAppearance(BlockId of, const Appearance& look);
    /// Whether a block in this state stands in water.
    bool isWaterlogged(std::string_view name, BlockState state);

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace viewer
