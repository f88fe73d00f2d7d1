// Small helpers for names and numbers in text.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace viewer {

inline std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return result;
}

/// The non-empty pieces between any of `separators`.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (end > 0) pieces.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

/// None unless all of `text` is one number. `base` is for integers only.
template <typename Number, typename... Base>
std::optional<Number> parseNumber(std::string_view text, Base... base) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

inline std::string_view withoutDefaultNamespace(std::string_view name) {
    constexpr std::string_view kDefaultNamespace = "minecraft:";
    return name.substr(name.starts_with(kDefaultNamespace) ? kDefaultNamespace.size() : 0);
}

/// Text from a file, made fit for one line of a terminal.
inline std::string printable(std::string_view text) {
    constexpr std::size_t kMaxLength = 100;
    std::string result(text.substr(0, kMaxLength));
    for (char& c : result) c = static_cast<unsigned char>(c) < ' ' ? '?' : c;
    return result;
}

}  // namespace viewer
