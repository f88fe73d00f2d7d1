// A command line of chunk-viewer's, as words.
#pragma once

#include <algorithm>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace viewer {

struct CommandWords {
    std::vector<std::string> words;

    [[nodiscard]] bool has(const std::string& option) const { return std::ranges::count(words, option) > 0; }
    /// The word after `option`.
    [[nodiscard]] std::optional<std::string> value(const std::string& option) const {
        const auto found = std::ranges::find(words, option);
        return words.end() - found > 1 ? std::optional(found[1]) : std::nullopt;
    }

    /// Splits at spaces.
    void add(std::string_view more) {
        std::istringstream stream{std::string(more)};
        for (std::string word; stream >> word;) words.push_back(word);
    }
    void addUnlessGiven(const std::string& option, std::string_view text = {}) {
        if (!has(option)) add(option + " " + std::string(text));
    }

    /// To be typed again. Double quotes mean the same to most shells, Windows' included.
    [[nodiscard]] std::string text() const {
        std::string line = "chunk-viewer";
        for (const std::string& word : words) {
            const bool plain = word.find_first_of(" \t'&|;()<>*?[]#") == std::string::npos;
            line += plain ? " " + word : " \"" + word + "\"";
        }
        return line;
    }
};

}  // namespace viewer
