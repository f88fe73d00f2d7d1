// The text form of the block table. docs/worlds.md describes it.
#pragma once

#include "world/biomes.hpp"
#include "world/block_table.hpp"

#include <map>
#include <optional>
#include <vector>

namespace viewer {

/// How many block numbers the game has without mods.
inline constexpr int kBlockNumbers = 4096;

/// What the rules say of a block; the first value of a pair is for its top, the second for its sides.
struct BlockTraits {
    std::optional<BlockKind> kind;
    std::optional<std::array<Colour, 2>> colours;
    std::optional<std::array<Pattern, 2>> patterns;
};

/// What the `is` lines say of a block.
struct BlockMarks {
    std::optional<Tint> tint;
    bool scattered = false;
    bool swaying = false;
    bool seaweed = false;
    bool snow = false;
    bool lava = false;
    bool waterlogged = false;
    bool grounded = false;
};

class BlockRules {
public:
    /// Rules added earlier win. Throws WorldError, naming the line.
    void add(std::string_view text);

    /// Each trait comes from the first rule that matches the name and states it.
    [[nodiscard]] BlockTraits traitsOf(std::string_view name) const;
    /// The tint comes from the first line that gives one, or `untinted`.
    [[nodiscard]] BlockMarks marksOf(std::string_view name) const;
    /// The name of a numbered block. One without an alias is named by its number.
    [[nodiscard]] std::string nameOf(int number, int data) const;

private:
    struct Rule {
        std::vector<std::string> globs;
        BlockTraits traits;
    };

    enum class Mark : std::uint8_t {
        Grass,
        Foliage,
        Water,
        Untinted,
        Scattered,
        Swaying,
        Seaweed,
        Snow,
        Lava,
        Waterlogged,
        Grounded
    };
    struct MarkRule {
        std::vector<std::string> globs;
        Mark mark;
    };

    void addLine(std::string_view line);

    std::vector<Rule> rules_;
    std::vector<MarkRule> markRules_;
    std::map<int, std::vector<std::string>> aliases_;
};

}  // namespace viewer
