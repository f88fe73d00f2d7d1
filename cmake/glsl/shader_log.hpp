// The other half of ../glsl.cmake: reads its `//line LINE path` marks, to put the real file and line into a driver's
// log. A target that embeds shaders has this folder on its include path.
#pragma once

#include <charconv>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace terracull::glsl {

inline constexpr std::string_view kMark = "//line ";

/// The path of a whole shader, which is in its first mark.
inline std::string_view pathOf(std::string_view source) {
    const std::size_t start = source.find(' ', source.find(kMark) + kMark.size()) + 1;
    return source.substr(start, source.find('\n', start) - start);
}

/// "path:line" for each line of the source, from its first.
inline std::vector<std::string> placesOfLines(const std::string& source) {
    std::vector<std::string> places;
    std::string path = "preamble";
    int number = 1;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        places.push_back(path + ":" + std::to_string(number++));
        if (line.starts_with(kMark)) std::istringstream(line.substr(kMark.size())) >> number >> path;
    }
    return places;
}

/// `source` is just what the driver was given. Each `0:LINE` or `0(LINE)` that opens a message becomes `path:line`.
inline std::string withRealPlaces(std::string_view log, const std::string& source) {
    const std::vector<std::string> places = placesOfLines(source);
    std::string traced;
    std::istringstream lines{std::string(log)};
    for (std::string line; std::getline(lines, line); traced += line + '\n') {
        const std::size_t start = line.find_first_of("0123456789");
        if (start == std::string::npos) continue;
        const bool bracketed = line.compare(start, 2, "0(") == 0;
        if (!bracketed && line.compare(start, 2, "0:") != 0) continue;

        std::size_t number = 0;
        const char* end = std::from_chars(line.data() + start + 2, line.data() + line.size(), number).ptr;
        if (number == 0 || number > places.size()) continue;
        line.replace(start, end - line.data() - start + (bracketed ? 1 : 0), places[number - 1]);
    }
    return traced;
}

}  // namespace terracull::glsl
