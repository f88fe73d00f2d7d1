#include "world/block_rules.hpp"

#include "world/text.hpp"

#include <bit>

namespace viewer {
namespace {

// In the order of the enumerators.
constexpr std::string_view kKindNames = "air solid emissive leaves water glass plant slab stairs post torch flat";
constexpr std::string_view kPatternNames =
    "plain stone soil grass bark planks leaves sand bricks water glass plant flower";
constexpr std::string_view kMarkNames =
    "grass_tinted foliage_tinted water_tinted untinted scattered swaying seaweed snow lava waterlogged grounded";
// In the order of the data nibble.
constexpr std::string_view kDyes =
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black";
constexpr std::string_view kDyeMark = "{dye}";

template <typename Enum>
Enum parseName(std::string_view word, std::string_view names, const std::string& what) {
    const std::vector<std::string_view> list = split(names, " ");
    const auto found = std::find(list.begin(), list.end(), word);
    if (found == list.end()) {
        throw WorldError("'" + printable(word) + "' is not a " + what + "; use one of: " + std::string(names));
    }
    return static_cast<Enum>(found - list.begin());
}

Pattern parsePattern(std::string_view word) {
    return parseName<Pattern>(word, kPatternNames, "pattern");
}

Colour parseColour(std::string_view word) {
    const std::string_view digits = word.substr(word.starts_with('#') ? 1 : 0);
    const std::optional<std::uint32_t> value = parseNumber<std::uint32_t>(digits, 16);
    if (!value || (digits.size() != 6 && digits.size() != 8)) {
        throw WorldError("'" + printable(word) + "' is not a colour; write RRGGBB or RRGGBBAA");
    }
    const std::uint32_t rgba = digits.size() == 6 ? *value << 8 | 0xFF : *value;
    return {static_cast<std::uint8_t>(rgba >> 24), static_cast<std::uint8_t>(rgba >> 16),
            static_cast<std::uint8_t>(rgba >> 8), static_cast<std::uint8_t>(rgba)};
}

/// "both" or "top/side".
template <typename Value>
std::array<Value, 2> parsePair(std::string_view word, Value (*parse)(std::string_view)) {
    const std::size_t slash = word.find('/');
    return {parse(word.substr(0, slash)), parse(word.substr(slash + 1))};
}

/// `#` starts a comment, with or without spaces, except in a colour (`#80c0ff`) and before a name's number
/// (`ore#2`, `ore#*`).
std::vector<std::string_view> wordsBeforeComment(std::string_view line) {
    std::vector<std::string_view> words;
    for (const std::string_view word : split(line, " \t")) {
        const std::size_t mark = word.find('#');
        const bool colour = words.size() == 1 && word != "#" && words[0] != "is";
        const bool numbered = mark > 0 && mark < word.size() - 1 &&
                              word.find_first_not_of("0123456789*", mark + 1) == std::string_view::npos;
        if (mark == std::string_view::npos || colour || numbered) {
            words.push_back(word);
            continue;
        }
        if (mark > 0) words.push_back(word.substr(0, mark));
        break;
    }
    return words;
}

/// `*` stands for any run of characters.
bool matches(std::string_view glob, std::string_view name) {
    std::size_t star = glob.find('*');
    if (star == std::string_view::npos) return glob == name;
    if (!name.starts_with(glob.substr(0, star))) return false;
    name.remove_prefix(star);
    glob.remove_prefix(star + 1);
    while ((star = glob.find('*')) != std::string_view::npos) {
        const std::size_t found = name.find(glob.substr(0, star));
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + star);
        glob.remove_prefix(star + 1);
    }
    return name.ends_with(glob);
}

/// A glob without a namespace matches in every one.
class BlockName {
public:
    explicit BlockName(std::string_view name)
        : bare_(name.substr(name.find(':') + 1)),
          full_(bare_ == name ? "minecraft:" + std::string(name) : std::string(name)) {}

    [[nodiscard]] bool matchesAny(const std::vector<std::string>& globs) const {
        return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
            return matches(glob, glob.find(':') == std::string::npos ? bare_ : full_);
        });
    }

private:
    std::string_view bare_;
    std::string full_;
};

}  // namespace

void BlockRules::add(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) throw WorldError("this is not UTF-8 text; save it as UTF-8");
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    for (int line = 1; !text.empty(); ++line) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        try {
            addLine(lowerCase(text.substr(0, end)));
        } catch (const WorldError& error) {
            throw WorldError("line " + std::to_string(line) + ": " + error.what());
        }
        text.remove_prefix(end);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    }
}

void BlockRules::addLine(std::string_view line) {
    const std::vector<std::string_view> words = wordsBeforeComment(line);
    if (words.empty()) return;
    for (const std::string_view word : words) {
        // A stray quote or no-break space would otherwise make a rule that silently matches nothing.
        if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.:/*#={}") != std::string_view::npos) {
            throw WorldError("'" + printable(word) +
                             "' holds a character that no block name has; separate fields by spaces");
        }
    }

    if (words.size() >= 3 && words[1] == "=") {
        const int number = parseNumber<int>(words[0]).value_or(0);
        if (number < 1 || number > kMaxBlockNumber) {
            throw WorldError("'" + printable(words[0]) + "' is not a block number from 1 to " +
                             std::to_string(kMaxBlockNumber));
        }
        aliases_.try_emplace(number, words.begin() + 2, words.end());
        return;
    }
    if (words.size() >= 3 && words[0] == "is") {
        markRules_.push_back({{words.begin() + 2, words.end()}, parseName<Mark>(words[1], kMarkNames, "mark")});
        return;
    }
    if (words.size() < 4) {
        throw WorldError("expected 'KIND COLOUR PATTERN NAME...', 'is MARK NAME...' or 'NUMBER = NAME...'");
    }
    Rule rule{.globs = {words.begin() + 3, words.end()}};
    if (words[0] != "-") rule.traits.kind = parseName<BlockKind>(words[0], kKindNames, "kind");
    if (words[1] != "-") rule.traits.colours = parsePair(words[1], parseColour);
    if (words[2] != "-") rule.traits.patterns = parsePair(words[2], parsePattern);
    rules_.push_back(std::move(rule));
}

BlockTraits BlockRules::traitsOf(std::string_view name) const {
    const BlockName block(name);
    BlockTraits traits;
    for (const Rule& rule : rules_) {
        if (!block.matchesAny(rule.globs)) continue;
        if (!traits.kind) traits.kind = rule.traits.kind;
        if (!traits.colours) traits.colours = rule.traits.colours;
        if (!traits.patterns) traits.patterns = rule.traits.patterns;
    }
    return traits;
}

BlockMarks BlockRules::marksOf(std::string_view name) const {
    const BlockName block(name);
    BlockMarks marks;
    // Backwards, so that the first tint is the one that stays.
    for (std::size_t i = markRules_.size(); i-- > 0;) {
        const MarkRule& rule = markRules_[i];
        if (!block.matchesAny(rule.globs)) continue;
        switch (rule.mark) {
            case Mark::Grass: marks.tint = Tint::Grass; break;
            case Mark::Foliage: marks.tint = Tint::Foliage; break;
            case Mark::Water: marks.tint = Tint::Water; break;
            case Mark::Untinted: marks.tint.reset(); break;
            case Mark::Scattered: marks.scattered = marks.swaying = true; break;
            case Mark::Swaying: marks.swaying = true; break;
            case Mark::Seaweed: marks.seaweed = true; break;
            case Mark::Snow: marks.snow = true; break;
            case Mark::Lava: marks.lava = true; break;
            case Mark::Waterlogged: marks.waterlogged = true; break;
            case Mark::Grounded: marks.grounded = true; break;
        }
    }
    return marks;
}

std::string BlockRules::nameOf(int number, int data) const {
    const auto found = aliases_.find(number);
    if (found == aliases_.end()) return std::to_string(number);
    const std::vector<std::string>& names = found->second;
    // The nibble's higher bits hold other things, such as a log's axis.
    const std::size_t variant = static_cast<std::size_t>(data) % std::bit_ceil(names.size());
    std::string name = names[std::min(variant, names.size() - 1)];
    if (name.starts_with(kDyeMark)) name.replace(0, kDyeMark.size(), split(kDyes, " ")[data]);
    return name;
}

}  // namespace viewer
