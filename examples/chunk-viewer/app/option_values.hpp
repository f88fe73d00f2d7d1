// Reads the value of one option. Each function throws BadValue, which says what was expected.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace viewer {

class BadValue : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string_view> names, std::string_view separator);

int wholeValue(std::string_view text, int least, int most);
double realValue(std::string_view text, double least, double most);
/// X,Y,Z, inside what a section key holds.
glm::dvec3 positionValue(std::string_view text);
/// X,Y,Z in multiples of 16.
glm::ivec3 offsetValue(std::string_view text);
/// WxH.
glm::ivec2 sizeValue(std::string_view text);
/// The index of `text` in `names`.
std::size_t choiceValue(std::string_view text, std::span<const std::string_view> names);

/// Whether a camera may be there: a section key's range, less room for the largest radius.
bool withinWorld(const glm::dvec3& position);
inline constexpr const char* kWorldLimits = "X and Z within 33,000,000 of zero and Y within 500,000";

}  // namespace viewer
