#include "app/option_values.hpp"

#include "world/world.hpp"

#include <charconv>
#include <cmath>
#include <sstream>

namespace viewer {
namespace {

template <typename Number>
std::optional<Number> number(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
        parts.push_back(text.substr(0, end));
    }
    parts.push_back(text);
    return parts;
}

std::string joined(std::span<const std::string_view> names, std::string_view separator) {
    std::string text;
    for (const std::string_view name : names) text.append(text.empty() ? "" : separator).append(name);
    return text;
}

int wholeValue(std::string_view text, int least, int most) {
    const std::optional<int> value = number<int>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw BadValue("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

double realValue(std::string_view text, double least, double most) {
    const std::optional<double> value = number<double>(text);
    if (value && *value >= least && *value <= most) return *value;
    std::ostringstream expected;
    expected << "a number from " << least << " to " << most;
    throw BadValue(expected.str());
}

bool withinWorld(const glm::dvec3& position) {
    return std::abs(position.x) <= 33e6 && std::abs(position.y) <= 5e5 && std::abs(position.z) <= 33e6;
}

glm::dvec3 positionValue(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ',');
    glm::dvec3 position(NAN);
    for (int axis = 0; axis < 3 && parts.size() == 3; ++axis) {
        position[axis] = number<double>(parts[axis]).value_or(NAN);
    }
    if (!withinWorld(position)) throw BadValue(std::string("three numbers X,Y,Z, with ") + kWorldLimits);
    return position;
}

glm::ivec3 offsetValue(std::string_view text) {
    const glm::dvec3 offset = positionValue(text);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::fmod(offset[axis], terracull::kSectionSize) != 0.0 || std::abs(offset[axis]) > kMaxOffsetBlocks) {
            throw BadValue("multiples of 16 within 30,000,000 of zero");
        }
    }
    return offset;
}

glm::ivec2 sizeValue(std::string_view text) {
    constexpr int kMostPixels = 16384;  // What every GL 4.5 driver allows along one side.
    const std::vector<std::string_view> parts = split(text, 'x');
    glm::ivec2 size(0);
    if (parts.size() == 2) size = {number<int>(parts[0]).value_or(0), number<int>(parts[1]).value_or(0)};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kMostPixels) {
        throw BadValue("WxH such as 1280x720, each from 1 to " + std::to_string(kMostPixels));
    }
    return size;
}

std::size_t choiceValue(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) throw BadValue("one of " + joined(names, ", "));
    return found - names.begin();
}

}  // namespace viewer
