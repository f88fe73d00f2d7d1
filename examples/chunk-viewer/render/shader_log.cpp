#include "render/shader_log.hpp"

#include <charconv>
#include <sstream>
#include <vector>

namespace viewer {
namespace {

/// "path:line" for each line of the source, from its first.
std::vector<std::string> placesOfLines(const std::string& source) {
    std::vector<std::string> places;
    std::string path = "preamble";
    int number = 1;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        places.push_back(path + ":" + std::to_string(number++));
        if (const std::size_t comment = line.find("// "); line.starts_with("#line ") && comment != std::string::npos) {
            number = std::stoi(line.substr(line.find(' ')));
            path = line.substr(comment + 3);
        }
    }
    return places;
}

}  // namespace

std::string withoutLineMarks(std::string source) {
    for (std::size_t at = 0; (at = source.find("\n#line ", at)) != std::string::npos;) source.replace(at, 3, "\n//");
    return source;
}

std::string withRealPlaces(std::string_view log, const std::string& source) {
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

}  // namespace viewer
